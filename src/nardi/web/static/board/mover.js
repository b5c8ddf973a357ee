import { playAction } from "../app/actions.js";
import { api } from "../app/api.js";
import { fill } from "../app/dom.js";
import { attempt, toast } from "../app/notices.js";
import { pace, settings, wait } from "../app/settings.js";
import { playSound } from "../app/sounds.js";
import { OFF } from "./geometry.js";
import { followKeyboard, followPointer } from "./gestures.js";
import { numbering } from "./labels.js";
import { landing, ring, spot } from "./marks.js";
import { PartialPlay } from "./partial-play.js";
import { afterSteps } from "./scene.js";

/** @import { Edge, Step } from "../app/actions.js" */
/** @import { MomentView } from "../app/schema.js" */
/**
 * @typedef {object} MoverOptions
 * @property {AbortSignal} signal Ends the moving, and leaves the board as it stands.
 * @property {(mover: Mover) => void} [onChange] After every step and every undo.
 * @property {() => void} [onConfirm] The player picked up the dice of a complete play.
 * @property {(reason: string) => void} [onIllegal] A toast, unless given.
 */

/** Lets a person make the play that is due on a board that already shows the moment. */
export class Mover {
  #board;
  #moment;
  #options;
  #play;
  #start;
  /** @type {number | undefined} The checker that has been picked up. */
  #picked;
  /** @type {number | undefined} The checker under the pointer or the focus. */
  #previewed;

  /**
   * @param {import("./board.js").Board} board
   * @param {MomentView} moment
   * @param {MoverOptions} options
   */
  constructor(board, moment, options) {
    this.#board = board;
    this.#moment = moment;
    this.#options = options;
    this.#play = new PartialPlay(moment.moves ?? [[]]);
    this.#start = board.scene;
    this.player = moment.player;
    const { signal } = options;
    followPointer(board, this, signal);
    followKeyboard(board, this, signal);
    board.addEventListener("draw", () => this.#drawSpots(), { signal });
    signal.addEventListener("abort", () => this.#leave());
    board.element.classList.add("playable");
    this.#drawSpots();
  }

  get steps() {
    return this.#play.steps;
  }

  get isComplete() {
    return this.#play.isComplete;
  }

  get #order() {
    return this.#start.dice.map(({ value }) => value);
  }

  undo() {
    this.#play.undo();
    this.#changed();
  }

  /** @param {Step[]} steps Put these on the board in place of the steps made so far. */
  follow(steps) {
    this.#play.follow(steps);
    this.#changed();
  }

  /** Make a forced play, a step at a time. */
  async playOut() {
    while (!this.isComplete && !this.#options.signal.aborted) {
      this.#play.advance();
      playSound("checker");
      this.#changed();
      await wait(pace().move);
    }
  }

  focus() {
    /** @type {SVGElement | null} */ (this.#board.spots.querySelector("[tabindex='0']"))?.focus({
      preventScroll: true,
    });
  }

  /** @param {number} point Whether the player has a checker there to take hold of. */
  holds(point) {
    return point !== OFF && this.#board.scene.sides[this.player][point] > 0;
  }

  /** @param {number | undefined} point */
  preview(point) {
    if (point === this.#previewed) return;
    this.#previewed = point;
    this.#drawMarks();
  }

  /** @param {number} point */
  tap(point) {
    if (this.#picked !== undefined || (settings.tap === "select" && this.holds(point)))
      this.pick(point);
    else if (this.holds(point)) this.#move(this.#play.stepFrom(point, this.#order), point);
    else this.#move(this.#play.routeTo(point, this.#order));
  }

  /** @param {number} point Pick a checker up, or put down the one that is held. */
  pick(point) {
    const held = this.#picked;
    const routes = this.#routesFrom(held ?? point);
    if (point === held) this.putBack();
    else if (held !== undefined && (routes.has(point) || !this.holds(point)))
      this.drop(held, point);
    else if (!this.#play.sources.includes(point)) this.#move(undefined, point);
    else {
      this.#picked = point;
      this.#drawSpots();
    }
  }

  /**
   * @param {number} source
   * @param {number | undefined} target
   */
  drop(source, target) {
    if (target === undefined) this.putBack();
    else if (target === source) this.tap(source);
    else this.#move(this.#routesFrom(source).get(target), source, target);
    if (target === source && this.#picked === source) this.#board.update({});
  }

  /**
   * @param {number} point
   * @param {number} die
   */
  playDie(point, die) {
    const source = this.#picked ?? point;
    this.#move(this.#play.stepFrom(source, [die]), source, Math.max(source - die, OFF));
  }

  putBack() {
    this.#picked = undefined;
    this.#board.update({});
  }

  tapDice() {
    if (this.isComplete) return this.#options.onConfirm?.();
    this.#start = { ...this.#start, dice: this.#start.dice.toReversed() };
    this.#changed();
  }

  /** @param {number} source */
  #routesFrom(source) {
    return this.#play.routesFrom(source, this.#order);
  }

  /**
   * Take a route, or without one say why the attempted move is not allowed.
   * @param {Edge[] | undefined} route
   * @param {number} [source]
   * @param {number} [target]
   */
  #move(route, source, target) {
    if (route) {
      this.#play.take(route);
      playSound("checker");
      return this.#changed();
    }
    this.putBack();
    if (source === undefined) return;
    /** @type {import("../app/schema.js").WhyRequest} */
    const question = {
      position: this.#moment.id,
      steps: playAction(this.steps).steps,
      source,
      target,
      numbering: numbering(),
    };
    attempt(async () => {
      const { text } = await api.post("/position/why", question);
      if (!this.#options.signal.aborted) (this.#options.onIllegal ?? toast)(text);
    });
  }

  #changed() {
    this.#picked = undefined;
    const { viewer, numbered } = this.#board.scene;
    const { sides, pinned, dice } = afterSteps(this.#start, this.player, this.steps);
    const spent = this.isComplete ? dice.map((die) => ({ ...die, used: true })) : dice;
    this.#board.draw({ ...this.#start, viewer, numbered, sides, pinned, dice: spent, arrows: [] });
    this.#options.onChange?.(this);
  }

  #drawMarks() {
    const shown = this.#picked ?? this.#previewed;
    const targets = shown === undefined ? [] : [...this.#routesFrom(shown).keys()];
    const look = (/** @type {number} */ point) => (point === this.#picked ? "picked" : "movable");
    fill(
      this.#board.marks,
      this.#play.sources.map((point) => ring(this.#board, this.player, point, look(point))),
      targets.map((point) => landing(this.#board, this.player, point)),
    );
  }

  #drawSpots() {
    const board = this.#board;
    const focused = board.spots.querySelector(":focus")?.getAttribute("data-point");
    const held = this.#picked;
    const points = held === undefined ? this.#play.sources : [...this.#routesFrom(held).keys()];
    const spots = points.map((point) =>
      spot(board, this.player, point, held === undefined ? "source" : "target"),
    );
    if (focused) board.element.focus({ preventScroll: true });
    fill(board.spots, spots);
    spots[Math.max(points.indexOf(Number(focused ?? -1)), 0)]?.setAttribute("tabindex", "0");
    if (focused) this.focus();
    this.#drawMarks();
  }

  #leave() {
    const { element, marks, spots } = this.#board;
    if (spots.querySelector(":focus")) element.focus({ preventScroll: true });
    element.classList.remove("playable");
    fill(marks);
    fill(spots);
  }
}
