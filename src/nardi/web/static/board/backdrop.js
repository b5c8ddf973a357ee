// The wooden frame. It is drawn in a layer of its own, so that moving checkers never repaint it.
import { s } from "../app/dom.js";
import { middleOf, POINT_NUMBERS } from "./geometry.js";

/** @import { Box, Geometry } from "./geometry.js" */

/** @param {Geometry} geometry */
export function backdrop(geometry) {
  const { width, height, centre } = geometry;
  const trays = [true, false].flatMap((near) =>
    [true, false].map((right) => geometry.trayAt(near, right)),
  );
  return [
    s("rect", { class: "frame", width, height, rx: 16 }),
    geometry.halves().map((half) => s("rect", { class: "field-wood", ...half })),
    geometry.halves().map(rosette),
    POINT_NUMBERS.map((slot) => point(geometry, slot)),
    trays.map((tray) => s("rect", { class: "tray", ...tray, rx: 5 })),
    s("rect", { class: "grain", width, height, rx: 16, filter: "url(#grain)" }),
    [...geometry.halves(), ...trays].flatMap(recess),
    s("path", { class: "seam", d: `M${centre.x} 0V${height}` }),
    [-1, 1].map((side) => hinge(centre.x, centre.y + side * geometry.depth * 0.3)),
    s("rect", { class: "bevel", x: 2, y: 2, width: width - 4, height: height - 4, rx: 14 }),
  ];
}

/**
 * @param {Geometry} geometry
 * @param {number} slot
 */
function point(geometry, slot) {
  const { x, y, inward } = geometry.base(slot);
  const tip = y + inward * (geometry.reach - 12);
  return s(
    "g",
    { class: slot % 2 ? "point odd" : "point even" },
    s("path", { d: `M${x - 30} ${y}L${x} ${tip}L${x + 30} ${y}z` }),
    s("path", { class: "facet", d: `M${x} ${y}V${tip}L${x + 30} ${y}z` }),
  );
}

/**
 * The inlaid star in the middle of each half.
 * @param {Box} half
 */
function rosette(half) {
  const { x, y } = middleOf(half);
  const rays = [0, 1, 2, 3, 4, 5, 6, 7].map((eighth) =>
    s("path", { d: "M0 0 8-19 0-38-8-19z", transform: `rotate(${45 * eighth})` }),
  );
  return s(
    "g",
    { class: "rosette", transform: `translate(${x} ${y})` },
    s("circle", { r: 44 }),
    s("path", { d: "M54 0 68-5 150 0 68 5zM-54 0-68-5-150 0-68 5z" }),
    rays,
  );
}

/**
 * Shade the edges of a box, as if it were sunk into the case.
 * @param {Box} box
 */
function recess({ x, y, width, height }) {
  return [1, 3, 6, 10].map((depth) =>
    s("rect", {
      class: "recess",
      x: x + depth / 2,
      y: y + depth / 2,
      width: width - depth,
      height: height - depth,
      "stroke-width": depth,
    }),
  );
}

/**
 * @param {number} x
 * @param {number} y
 */
function hinge(x, y) {
  return s(
    "g",
    { class: "hinge", transform: `translate(${x} ${y})` },
    s("rect", { x: -15, y: -26, width: 30, height: 52, rx: 3 }),
    s("rect", { x: -3.5, y: -29, width: 7, height: 58, rx: 3 }),
    [-9.5, 9.5].flatMap((cx) => [-16, 16].map((cy) => s("circle", { cx, cy, r: 2 }))),
  );
}
