// A board at the size of a thumbnail: no grain, no numbers, and dice that are large enough to read.
import { classes, s } from "../app/dom.js";
import { face } from "./dice.js";
import { Geometry, POINT_NUMBERS, RADIUS } from "./geometry.js";

/** @import { PictureView } from "../app/schema.js" */

const DIE_SCALE = 3.2;
const DIE_SPACING = 70;

/** @param {PictureView} picture */
export function boardPicture(picture) {
  const { direction, pinned } = picture;
  const geometry = new Geometry({ upright: false, mirrored: false, direction, viewer: 0 }, pinned);
  const { width, height, centre } = geometry;
  const emblem = `translate(${centre.x} ${centre.y}) scale(${DIE_SCALE})`;
  return s(
    "svg",
    { class: "board-picture case", viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    s("rect", { class: "frame", width, height, rx: 50 }),
    geometry.halves().map((half) => s("rect", { class: "field-wood", ...half })),
    s("path", { class: "odd", d: points(geometry, 1) }),
    s("path", { class: "even", d: points(geometry, 0) }),
    checkers(geometry, picture),
    s("g", { transform: emblem }, picture.dice.length ? dice(picture) : picture.cube && cube()),
  );
}

/**
 * @param {Geometry} geometry
 * @param {number} parity
 */
function points(geometry, parity) {
  const triangles = POINT_NUMBERS.filter((slot) => slot % 2 === parity).map((slot) => {
    const { x, y, inward } = geometry.base(slot);
    return `M${x - RADIUS} ${y}l${RADIUS} ${inward * geometry.reach}L${x + RADIUS} ${y}z`;
  });
  return triangles.join("");
}

/**
 * @param {Geometry} geometry
 * @param {PictureView} picture
 */
function checkers(geometry, { sides, pinned }) {
  const all = sides.flatMap((side, player) =>
    POINT_NUMBERS.flatMap((point) =>
      Array.from({ length: side[point] }, (_, index) => ({
        ...geometry.checker(player, point, index, side[point]),
        look: { light: player === 0, dark: player === 1, pinned: pinned[player].includes(point) },
      })),
    ),
  );
  return all
    .toSorted((a, b) => Number(b.look.pinned) - Number(a.look.pinned))
    .map(({ x, y, look }) => s("circle", { class: classes(look), cx: x, cy: y, r: RADIUS + 2 }));
}

/** @param {PictureView} picture */
function dice({ dice }) {
  return dice.map((value, index) => {
    const x = (index - (dice.length - 1) / 2) * DIE_SPACING;
    return s("g", { transform: `translate(${x})` }, face(value, "light"));
  });
}

function cube() {
  const square = s("rect", { x: -25, y: -25, width: 50, height: 50, rx: 8 });
  return s("g", { class: "cube" }, square, s("text", {}, 64));
}
