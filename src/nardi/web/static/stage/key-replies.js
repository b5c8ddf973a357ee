// The opponent's rolls that tell the play that was made from the best one, shown on the board.
import { readStep } from "../app/actions.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { diceName, signed } from "../app/words.js";
import { afterSteps, checkersOf, sceneOf } from "../board/scene.js";

/** @import { MomentView, PlayView, StoredPlay, StoredReply } from "../app/schema.js" */

/**
 * A table of the rolls. Pressing a reply puts the play and then that reply on the board.
 * @param {import("../board/board.js").Board} board
 * @param {MomentView} moment
 * @param {StoredReply[]} replies
 * @param {{made: PlayView, best: PlayView, back: () => void}} plays `back` shows the moment again.
 */
export function keyReplies(board, moment, replies, { made, best, back }) {
  /**
   * @param {HTMLElement} pressed
   * @param {PlayView} play
   * @param {number[]} thrown
   * @param {StoredPlay} reply
   */
  function show(pressed, play, thrown, reply) {
    if (pressed.ariaPressed === "true") return back();
    const player = 1 - moment.player;
    board.update({
      ...checkersOf(afterSteps(sceneOf(moment), moment.player, play.steps.map(readStep))),
      dice: thrown.map((value) => ({ value, player })),
      arrows: [{ player, steps: (reply.action.steps ?? []).map(readStep), kind: "last" }],
    });
    const shown = new AbortController();
    const { signal } = shown;
    /** @param {boolean} isShown */
    function mark(isShown) {
      pressed.ariaPressed = `${isShown}`;
      board.element.classList.toggle("previewing", isShown);
    }
    mark(true);
    board.element.scrollIntoView({ block: "nearest" });
    const { arrows } = board.scene;
    const end = () => board.scene.arrows !== arrows && (mark(false), shown.abort());
    board.addEventListener("draw", end, { signal });
    board.surface.addEventListener("pointerdown", back, { signal, capture: true });
  }
  /** @type {(play: PlayView, dice: number[], reply: StoredPlay | null) => HTMLElement} */
  function cell(play, dice, reply) {
    if (!reply) return h("td", {}, "–");
    const onclick = () => show(press, play, dice, reply);
    /** @type {HTMLElement} */
    const press = h(
      "button",
      { type: "button", "aria-pressed": false, onclick },
      reply.text || t("No legal move"),
    );
    return h("td", {}, press);
  }
  const headings = [
    h("th", { scope: "col" }, t("Dice")),
    h("th", { scope: "col", class: "blunder" }, t("After {play}", { play: made.play })),
    h("th", { scope: "col", class: "good" }, t("After {play}", { play: best.play })),
    h("th", { scope: "col" }, t("Cost")),
  ];
  const rows = replies.map(({ dice, swing, to_played, to_best }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, diceName(dice)),
      cell(made, dice, to_played),
      cell(best, dice, to_best),
      h("td", {}, signed(-swing)),
    ),
  );
  return h(
    "table",
    { class: "key-replies" },
    h("caption", {}, t("The replies that matter most. Press one to see it.")),
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, rows),
  );
}
