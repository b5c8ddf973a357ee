import { s } from "../app/dom.js";

/** @import { Geometry, Spot } from "./geometry.js" */
/** @import { Scene } from "./scene.js" */

/**
 * Arrows run from checker to checker: each is drawn on the stacks that the earlier ones left.
 * @param {Geometry} geometry
 * @param {Scene} scene
 */
export function drawArrows(geometry, scene) {
  return scene.arrows.map(({ player, steps, kind, made }, order) => {
    const counts = [...scene.sides[player]];
    for (const { source, target } of made ? steps : []) {
      counts[source] += 1;
      counts[target] -= 1;
    }
    /** @type {(point: number, index: number) => Spot} */
    const place = (point, index) =>
      geometry.checker(
        player,
        point,
        Math.max(index, 0),
        Math.max(index + 1, scene.sides[player][point]),
      );
    const arrows = steps.map(({ source, target }) =>
      arrow(place(source, --counts[source]), place(target, counts[target]++), order % 2 ? -1 : 1),
    );
    return s("g", { class: `arrows ${kind}` }, arrows);
  });
}

/**
 * A bowed arrow, as one outline, so that its shaft and head do not darken where they meet.
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} side Which way it bows: two plays that share a step stay apart.
 */
function arrow(from, to, side) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const neck = length - 30;
  const bow = side * Math.min(length / 9, 30);
  const lean = (bow * 30) / length;
  const outline = [
    `M0 -3Q${neck / 2} ${bow - 5} ${neck} ${lean - 6}`,
    `V${lean - 17}L${length} 0L${neck} ${lean + 17}V${lean + 6}`,
    `Q${neck / 2} ${bow + 5} 0 3a3 3 0 0 1 0-6z`,
  ];
  return s("path", {
    d: outline.join(""),
    transform: `translate(${from.x} ${from.y}) rotate(${angle})`,
  });
}
