// The point numbers, and the same board in words for a screen reader.
import { s } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { settings } from "../app/settings.js";
import { BAR, OFF, opposingPoint, POINT_NUMBERS } from "./geometry.js";

/** @import { Scene } from "./scene.js" */

/**
 * Whose point numbers the server should use in what it writes for this visitor.
 * @returns {"own" | "white"}
 */
export function numbering() {
  return settings.numbers === "white" ? "white" : "own";
}

/**
 * @param {import("./geometry.js").Geometry} geometry
 * @param {Scene} scene
 */
export function drawNumbers(geometry, scene) {
  if (settings.numbers === "none" && !scene.alwaysNumbered) return [];
  const player = settings.numbers === "white" ? scene.light : scene.numbered;
  return POINT_NUMBERS.map((point) => {
    const { x, y, inward } = geometry.base(geometry.slot(player, point));
    return s("text", { x, y: y - inward * 15 }, point);
  });
}

/**
 * @param {Scene} scene
 * @param {number} player
 * @param {number} point
 */
export function pointName(scene, player, point) {
  if (point === BAR) return t("bar");
  if (point === OFF) return t("off");
  const converted = settings.numbers === "white" && player !== scene.light;
  return `${converted ? opposingPoint(scene.direction, point) : point}`;
}

/**
 * @param {Scene} scene
 * @param {number} player
 * @param {number} point
 */
function describeStack(scene, player, point) {
  const fields = { point: pointName(scene, player, point), count: scene.sides[player][point] };
  if (scene.pinned[player].includes(point)) return t("{point}: 1 (pinned)", fields);
  if (scene.pinned[1 - player].includes(opposingPoint(scene.direction, point)))
    return t("{point}: {count} (pinning)", fields);
  return `${fields.point}: ${fields.count}`;
}

/** @param {Scene} scene */
export function describeScene(scene) {
  const [white, black] = [scene.light, 1 - scene.light].map((player) =>
    scene.sides[player]
      .map((count, point) => count && describeStack(scene, player, point))
      .filter(Boolean)
      .reverse()
      .join(", "),
  );
  return t("Board. White: {white}. Black: {black}.", { white, black });
}
