import { fill, h, s } from "../app/dom.js";
import { refill } from "../app/live.js";
import { onSettingsChange, pace, settings, wait } from "../app/settings.js";
import { playSound } from "../app/sounds.js";
import { drawArrows } from "./arrows.js";
import { backdrop } from "./backdrop.js";
import { Checkers } from "./checkers.js";
import { drawCube, drawDice, tumble } from "./dice.js";
import { Geometry } from "./geometry.js";
import { provideGradients } from "./gradients.js";
import { describeScene, drawNumbers } from "./labels.js";
import { afterSteps, sceneOf } from "./scene.js";

/** @import { Step } from "../app/actions.js" */
/** @import { MomentView } from "../app/schema.js" */
/** @import { Scene } from "./scene.js" */

const UPRIGHT = matchMedia("(max-width: 700px) and (orientation: portrait)");
const HIDDEN = { "aria-hidden": true };

/** @type {Scene} */
const EMPTY = {
  sides: [0, 1].map(() => Array(26).fill(0)),
  pinned: [[], []],
  pinning: false,
  direction: "opposite",
  light: 0,
  viewer: 0,
  numbered: 0,
  dice: [],
  cube: null,
  arrows: [],
};

/** Draws scenes, and fires "draw" after each. A Mover makes it playable. */
export class Board extends EventTarget {
  scene = EMPTY;
  geometry = geometryFor(EMPTY);
  checkers = new Checkers();
  /** Layers for whoever handles input: what is seen, and what takes the focus. */
  marks = s("g", { class: "marks", ...HIDDEN });
  spots = s("g", { class: "spots" });

  #frame = s("svg", { class: "case", ...HIDDEN });
  #numbers = s("g", { class: "numbers" });
  #cube = s("g");
  #dice = s("g");
  #arrows = s("g");
  #pieces = s(
    "g",
    HIDDEN,
    this.#numbers,
    this.#cube,
    this.#dice,
    this.checkers.element,
    this.#arrows,
  );

  surface = s("svg", { class: "surface" }, this.#pieces, this.marks, this.spots);
  element = h("div", { class: "board", role: "group", tabindex: -1 }, this.#frame, this.surface);

  /** @param {AbortSignal} signal Ends the board's listening to settings and the window. */
  constructor(signal) {
    super();
    provideGradients();
    const redraw = () => this.draw(this.scene, 0);
    onSettingsChange(redraw, signal);
    UPRIGHT.addEventListener("change", redraw, { signal });
    redraw();
  }

  /**
   * @param {MomentView} moment
   * @param {Partial<Scene>} [changes]
   */
  show(moment, changes) {
    this.draw(sceneOf(moment, changes));
  }

  /**
   * @param {Scene} scene
   * @param {number} [duration] How long checkers take to reach their new places.
   */
  draw(scene, duration = pace().move * 0.7) {
    this.scene = scene;
    const geometry = (this.geometry = geometryFor(scene));
    const view = [geometry.layout, scene.light];
    this.#fitFrame();
    refill(this.#numbers, [view, scene.numbered, scene.alwaysNumbered, settings.numbers], () =>
      drawNumbers(geometry, scene),
    );
    refill(this.#cube, [view, scene.cube], () => drawCube(geometry, scene));
    refill(this.#dice, [view, scene.dice], () => drawDice(geometry, scene));
    fill(this.#arrows, drawArrows(geometry, scene));
    this.checkers.draw(geometry, scene, duration);
    this.element.ariaLabel = describeScene(scene);
    this.dispatchEvent(new Event("draw"));
  }

  /** @param {Partial<Scene>} changes */
  update(changes) {
    this.draw({ ...this.scene, ...changes });
  }

  /** Let the dice now shown tumble into place. */
  async throwDice() {
    const duration = pace().move * 1.4;
    playSound("dice");
    if (duration) tumble(this.#dice, duration);
    await wait(duration);
  }

  /**
   * Make steps one at a time, slowly enough to follow.
   * @param {number} player
   * @param {Step[]} steps
   */
  async walk(player, steps) {
    for (const step of steps) {
      this.draw({ ...afterSteps(this.scene, player, [step]), arrows: [] }, pace().move);
      await wait(pace().move * 1.15);
      playSound("checker");
    }
  }

  /**
   * Where a pointer is, in the board's own units.
   * @param {MouseEvent} event
   */
  locate({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.surface.getScreenCTM()?.inverse());
  }

  #fitFrame() {
    const { layout, width, height } = this.geometry;
    refill(this.#frame, [layout.upright, layout.mirrored], () => {
      for (const layer of [this.#frame, this.surface])
        layer.setAttribute("viewBox", `0 0 ${width} ${height}`);
      return backdrop(this.geometry);
    });
  }
}

/** @param {Scene} scene */
function geometryFor({ direction, viewer, pinned }) {
  const layout = { upright: UPRIGHT.matches, mirrored: settings.mirrored, direction, viewer };
  return new Geometry(layout, pinned);
}
