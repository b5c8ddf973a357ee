// What shows a player where checkers can go, and the spots that a keyboard walks along.
import { s } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { OFF, RADIUS } from "./geometry.js";
import { pointName } from "./labels.js";

/** @import { Board } from "./board.js" */

/**
 * A ring round the top checker of a point.
 * @param {Board} board
 * @param {number} player
 * @param {number} point
 * @param {string} look
 */
export function ring({ geometry, scene }, player, point, look) {
  const count = Math.max(scene.sides[player][point], 1);
  const { x, y } = geometry.checker(player, point, count - 1, count);
  return s("circle", { class: look, cx: x, cy: y, r: RADIUS });
}

/**
 * The place where a checker would land.
 * @param {Board} board
 * @param {number} player
 * @param {number} point
 */
export function landing({ geometry, scene }, player, point) {
  if (point === OFF) return s("rect", { class: "landing", ...geometry.box(player, OFF), rx: 5 });
  const count = scene.sides[player][point];
  const { x, y } = geometry.checker(player, point, count, count + 1);
  return s("circle", { class: "landing", cx: x, cy: y, r: RADIUS - 5 });
}

/**
 * @param {Board} board
 * @param {number} player
 * @param {number} point
 * @param {"source" | "target"} role
 */
export function spot({ geometry, scene }, player, point, role) {
  const fields = { point: pointName(scene, player, point), count: scene.sides[player][point] };
  const label =
    role === "source"
      ? t("Move from {point}, checkers: {count}", fields)
      : t("Move to {point}", fields);
  const attributes = { role: "button", tabindex: -1, "aria-label": label, "data-point": point };
  return s("rect", { class: role, ...geometry.box(player, point), rx: 8, ...attributes });
}
