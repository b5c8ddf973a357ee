import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";

/**
 * @param {import("./stage.js").Stage} stage
 * @param {import("../app/protocol.js").Moment} moment
 */
export function gameResult(stage, { result }) {
  if (!result) return null;
  const { winner, points, text } = result;
  if (winner === null) return announce(t("The game is drawn"), "");
  return announce(
    t("{name} wins the game", { name: stage.name(winner) }),
    `${t("Points: {points}", { points })} (${text})`,
  );
}

/**
 * @param {string} title
 * @param {string} detail
 */
export function announce(title, detail) {
  return h("div", { class: "result" }, h("h2", {}, title), h("p", { class: "muted" }, detail));
}
