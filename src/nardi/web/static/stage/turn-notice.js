// A notice for turns that are not a plain roll and play: ladders, handed-over dice, the matador.
import { classes, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { dieIcon } from "../board/dice.js";

/** @import { MomentView, Occasion } from "../app/schema.js" */

/** @type {Record<string, string>} */
const TITLES = {
  extra_roll: t("Another roll"),
  ladder: t("Ladder"),
  handed_over: t("Dice handed over"),
  matador: t("Matador"),
  last_roll: t("Last roll"),
};

/**
 * The notice for a position under study. At a table the server words it for each viewer.
 * @param {MomentView} moment
 * @returns {Occasion | null}
 */
export function occasionOf({ due }) {
  const title = TITLES[due.why ?? ""] ?? (due.rungs && TITLES.ladder);
  const rungs = due.rungs ? [due.dice[0], ...due.rungs] : [];
  return title ? { title, text: due.text ?? "", rungs } : null;
}

/** @param {Occasion | null} occasion */
export function turnNotice(occasion) {
  if (!occasion) return null;
  const { title, text, rungs } = occasion;
  return h(
    "div",
    { class: "turn-notice notice" },
    h("div", { class: "row spread" }, h("strong", {}, title), rungs.length > 0 && ladder(rungs)),
    text && h("p", { class: "small" }, text),
  );
}

/** @param {number[]} dice The current rung first. */
function ladder(dice) {
  const rungs = dice.map((die, index) => {
    const now = index === 0;
    const attributes = { class: classes({ now }), "aria-current": now ? "step" : null };
    return h("li", attributes, dieIcon(die), h("span", { class: "unseen" }, `${die}-${die}`));
  });
  return h("ol", { class: "ladder" }, rungs);
}
