// A notice for turns that are not a plain roll and play: ladders, handed-over dice, the matador.
import { classes, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { dieIcon } from "../board/dice.js";

/** @import { MomentView } from "../app/schema.js" */

/** @type {Record<string, string>} */
const TITLES = {
  extra_roll: t("Another roll"),
  ladder: t("Ladder"),
  handed_over: t("Dice handed over"),
  matador: t("Matador"),
  last_roll: t("Last roll"),
};

/** @param {MomentView} moment */
export function turnNotice({ due }) {
  const title = TITLES[due.why ?? ""] ?? (due.rungs && TITLES.ladder);
  if (!title) return null;
  return h(
    "div",
    { class: "turn-notice notice" },
    h(
      "div",
      { class: "row spread" },
      h("strong", {}, title),
      due.rungs && ladder(due.dice[0], due.rungs),
    ),
    due.text && h("p", { class: "small" }, due.text),
  );
}

/**
 * @param {number} current
 * @param {number[]} toCome
 */
function ladder(current, toCome) {
  const rungs = [current, ...toCome].map((die) => {
    const now = die === current;
    const attributes = { class: classes({ now }), "aria-current": now ? "step" : null };
    return h("li", attributes, dieIcon(die), h("span", { class: "unseen" }, `${die}-${die}`));
  });
  return h("ol", { class: "ladder" }, rungs);
}
