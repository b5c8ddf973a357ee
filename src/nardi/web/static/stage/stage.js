import { fill, h } from "../app/dom.js";
import { plural, t } from "../app/i18n.js";
import { focusFollowsPlay, onKeys } from "../app/keys.js";
import { settings } from "../app/settings.js";
import { colourNames } from "../app/words.js";
import { Board } from "../board/board.js";
import { pipCount } from "../board/scene.js";
import { turnNotice } from "./turn-notice.js";

/** @import { Child } from "../app/dom.js" */
/** @import { MomentView } from "../app/schema.js" */

const LOW_WINDOW = matchMedia("(max-height: 500px)");

/** A board between its two players, with a prompt and a side panel: the frame of most pages. */
export class Stage {
  /** @type {string[] | null} The players' names, or null to call them by colour. */
  names = null;
  /** @type {MomentView | null} */
  moment = null;
  /** For each player, room beside the name: a clock, a sign of absence. */
  badges = [h("span", { class: "badges" }), h("span", { class: "badges" })];
  heading = h("div", { class: "stage-heading" });
  panel = h("div", { class: "panel" });
  advice = h("div", { class: "advice" });

  #strips = [h("div", { class: "strip far" }), h("div", { class: "strip near" })];
  #words = h("div", { class: "words", role: "status" });
  #remark = h("p", { class: "remark notice", role: "alert" });
  #actions = h("div", { class: "actions" });
  #prompt = h("div", { class: "prompt", tabindex: -1 }, this.#words, this.#remark, this.#actions);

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
    fill(
      this.#words,
      this.moment && turnNotice(this.moment),
      h("div", { class: "headline" }, text),
    );
    this.offer(...actions);
  }

  /** @param {...Child} actions Buttons; a `data-key` of main, undo or hint gives one its key. */
  offer(...actions) {
    const follow = focusFollowsPlay() && !this.board.spots.querySelector(":focus");
    this.remark("");
    fill(this.#actions, ...actions);
    if (follow) (this.#button("main") ?? this.#prompt).focus({ preventScroll: true });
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
        Boolean(scored) && moment && score(moment, player),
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
 */
function score({ score, match_length, crawford }, player) {
  const target = match_length > 0 && h("small", {}, ` / ${match_length}`);
  const note =
    crawford && score[player] >= match_length - 1 && h("small", {}, `${t("Crawford")} · `);
  return h("span", { class: "score", title: t("Score") }, note, score[player], target);
}
