import { fill, h } from "../app/dom.js";
import { plural, t } from "../app/i18n.js";
import { focusFollowsPlay, onKeys } from "../app/keys.js";
import { settings } from "../app/settings.js";
import { colourNames } from "../app/words.js";
import { Board } from "../board/board.js";
import { pipCount } from "../board/scene.js";
import { occasionOf, turnNotice } from "./turn-notice.js";

/** @import { Child } from "../app/dom.js" */
/** @import { MomentView } from "../app/schema.js" */

const LOW_WINDOW = matchMedia("(max-height: 500px)");

/** A board between its two players, with a prompt and a side panel: the frame of most pages. */
export class Stage {
  /** @type {string[] | null} The players' names, or null to call them by colour. */
  names = null;
  /** @type {(string | null)[] | null} Words beside the scores, or null to mark only Crawford. */
  labels = null;
  /** @type {MomentView | null} */
  moment = null;
  /** For each player, room beside the name: a clock, a sign of absence. */
  badges = [h("span", { class: "badges" }), h("span", { class: "badges" })];
  heading = h("div", { class: "stage-heading" });
  panel = h("div", { class: "panel" });
  advice = h("div", { class: "advice" });
  notes = h("div", { class: "notes", hidden: true });

  #strips = [h("div", { class: "strip far" }), h("div", { class: "strip near" })];
  #series = h("p", { class: "series small", hidden: true });
  #words = h("div", { class: "words", role: "status" });
  #remark = h("p", { class: "remark notice", role: "alert" });
  #actions = h("div", { class: "actions" });
  #prompt = h(
    "div",
    { class: "prompt", tabindex: -1 },
    this.#words,
    this.#remark,
    this.#actions,
    this.notes,
  );
  #lastPressed = "";

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  constructor(root, signal) {
    this.board = new Board(signal);
    this.board.addEventListener("draw", () => this.#drawStrips());
    const field = h(
      "div",
      { class: "stage-board" },
      this.#series,
      this.#strips[0],
      this.board.element,
      this.#strips[1],
    );
    const side = h(
      "div",
      { class: "stage-side" },
      this.heading,
      this.panel,
      this.advice,
      this.#prompt,
    );
    this.element = h("div", { class: "stage" }, field, side);
    fill(root, this.element);
    const makeRoom = () => LOW_WINDOW.matches && this.element.scrollIntoView();
    LOW_WINDOW.addEventListener("change", makeRoom, { signal });
    requestAnimationFrame(makeRoom);
    const sizes = new ResizeObserver(() => this.#measure());
    for (const part of [this.#prompt, this.advice]) sizes.observe(part);
    signal.addEventListener("abort", () => sizes.disconnect());
    this.#prompt.addEventListener("click", (event) => this.#dropStrayClick(event), true);
    const press = (/** @type {string} */ key) => () => this.press(key);
    const [main, undo] = [press("main"), press("undo")];
    onKeys({ " ": main, Enter: main, Backspace: undo, KeyU: undo, KeyH: press("hint") }, signal);
  }

  /**
   * @param {MomentView} moment
   * @param {Partial<import("../board/scene.js").Scene>} [changes]
   */
  show(moment, changes) {
    this.moment = moment;
    this.#drawSeries(moment);
    this.board.show(moment, {
      viewer: this.board.scene.viewer,
      numbered: moment.player,
      ...changes,
    });
  }

  flip() {
    this.board.update({ viewer: 1 - this.board.scene.viewer });
  }

  /** @param {number} player */
  name(player) {
    return (this.names ?? colourNames(this.board.scene.light))[player];
  }

  /**
   * Say what is happening, and offer actions. An unusual turn gets a notice above the text.
   * @param {Child} text
   * @param {...Child} actions
   */
  prompt(text, ...actions) {
    this.say(text);
    this.offer(...actions);
  }

  /**
   * Change the words, and leave the actions as they are.
   * @param {Child} text
   * @param {Child} [notice] In place of the one for the moment.
   */
  say(text, notice = this.moment && turnNotice(occasionOf(this.moment))) {
    fill(this.#words, notice, h("div", { class: "headline" }, text));
  }

  /** @param {...Child} actions Buttons; a `data-key` of main, undo or hint gives one its key. */
  offer(...actions) {
    const follow = focusFollowsPlay() && !this.board.spots.querySelector(":focus");
    this.remark("");
    fill(this.#actions, ...actions);
    this.#measure();
    if (follow) (this.#button("main") ?? this.#prompt).focus({ preventScroll: true });
  }

  /** @param {number} milliseconds For how long the buttons on offer ignore presses. */
  holdButtons(milliseconds) {
    if (milliseconds <= 0) return;
    const buttons = [...this.#actions.querySelectorAll(".button")];
    for (const button of buttons) button.ariaDisabled = "true";
    setTimeout(() => buttons.forEach((button) => (button.ariaDisabled = null)), milliseconds);
  }

  /** Scroll the opponent's name, the board and whatever is due into view, if they are not. */
  reveal() {
    this.#measure();
    for (const part of [
      this.#series,
      this.#strips[0],
      this.board.element,
      this.advice,
      this.#prompt,
    ])
      part.scrollIntoView({ block: "nearest" });
  }

  /** On a phone the board takes the height that the prompt and the advice leave. */
  #measure() {
    this.element.style.setProperty("--prompt", `${this.#prompt.offsetHeight}px`);
    this.element.style.setProperty("--advice", `${this.advice.offsetHeight}px`);
  }

  /**
   * The second half of a double click must not press a new button that has appeared under it.
   * @param {MouseEvent} event
   */
  #dropStrayClick(event) {
    const button = event.target instanceof Element && event.target.closest(".button");
    if (!button) return;
    const name = button.ariaLabel ?? button.textContent ?? "";
    const stray = button.ariaDisabled || (event.detail === 2 && name !== this.#lastPressed);
    this.#lastPressed = name;
    if (!stray) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {string} text A passing note, such as why a move is not allowed. */
  remark(text) {
    fill(this.#remark, text);
  }

  /** @param {string} key */
  press(key) {
    this.#button(key)?.click();
  }

  /** @param {string} key */
  #button(key) {
    return /** @type {HTMLElement | null} */ (
      this.#actions.querySelector(`[data-key=${key}]:enabled`)
    );
  }

  /** @param {MomentView} moment In a mixed match, say which game is on and which comes next. */
  #drawSeries({ mixed, rules }) {
    this.#series.hidden = !mixed;
    this.element.classList.toggle("mixed", Boolean(mixed));
    if (!mixed) return;
    const { name, next } = mixed;
    fill(
      this.#series,
      h("span", {}, h("span", { class: "muted" }, `${name}: `), h("strong", {}, rules.name)),
      next && h("span", { class: "muted next" }, t("Next: {game}", { game: next })),
    );
  }

  #drawStrips() {
    const { viewer, light, sides } = this.board.scene;
    const moment = this.moment;
    const scored =
      moment && moment.match_length !== 1 && (moment.match_length || moment.score.some(Boolean));
    [1 - viewer, viewer].forEach((player, near) => {
      const pips = plural("{count} pip", "{count} pips", pipCount(sides[player]));
      this.#strips[near].classList.toggle(
        "due",
        moment?.due.kind !== "opening_roll" && moment?.due.player === player,
      );
      fill(
        this.#strips[near],
        chip(player === light),
        h("span", { class: "name" }, this.name(player)),
        settings.pips && h("span", { class: "pips muted small" }, pips),
        this.badges[player],
        Boolean(scored) && moment && score(moment, player, this.labels),
      );
    });
  }
}

/** @param {boolean} light A little checker that stands for a side. */
export function chip(light) {
  return h("span", {
    class: light ? "chip light" : "chip dark",
    role: "img",
    "aria-label": light ? t("White") : t("Black"),
  });
}

/**
 * @param {MomentView} moment
 * @param {number} player
 * @param {Stage["labels"]} labels
 */
function score({ score, match_length, crawford, result }, player, labels) {
  const target = match_length > 0 && h("small", {}, ` / ${match_length}`);
  const leads = crawford && !result && score[player] >= match_length - 1;
  const label = labels ? labels[player] : leads && t("Crawford");
  const data = { "data-player": player, "data-score": score[player] };
  const note = label && h("small", {}, `${label} · `);
  return h("span", { class: "score", title: t("Score"), ...data }, note, score[player], target);
}
