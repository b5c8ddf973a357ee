import { h } from "../app/dom.js";
import { plural, t } from "../app/i18n.js";

/** @import { MomentView } from "../app/schema.js" */

/**
 * @param {import("./stage.js").Stage} stage
 * @param {MomentView} moment
 */
export function gameResult(stage, { result }) {
  if (!result) return null;
  const { winner, points, text } = result;
  if (winner === null) return announce(t("The game is drawn"), "");
  return announce(
    t("{name} wins the game", { name: stage.name(winner) }),
    `${plural("{count} point", "{count} points", points)} (${text})`,
  );
}

/**
 * @param {string} title
 * @param {string} detail
 */
export function announce(title, detail) {
  return h("div", { class: "result" }, h("h2", {}, title), h("p", { class: "muted" }, detail));
}
