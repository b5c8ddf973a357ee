import { classes, s } from "../app/dom.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Scene } from "./scene.js" */

/** The pips of each face on a grid of three by three, row by row. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const TILTS = [-6, 5, -3, 7];
const SPACING = 76;

/**
 * One die, centred on the origin.
 * @param {number} value
 * @param {string} look
 */
export function face(value, look) {
  const pips = PIPS[value].map((cell) =>
    s("circle", { cx: ((cell % 3) - 1) * 15, cy: (Math.floor(cell / 3) - 1) * 15, r: 5.5 }),
  );
  const square = { x: -29, y: -29, width: 58, height: 58, rx: 11 };
  const shadow = s("rect", { class: "shadow", ...square, x: -27, y: -25 });
  return s("g", { class: `die ${look}` }, shadow, s("rect", square), pips);
}

/**
 * A small die for buttons and lists. It is decoration: say the number beside it or in a label.
 * @param {number} value
 * @param {"light" | "dark"} [shade]
 */
export function dieIcon(value, shade = "light") {
  const attributes = { class: "die-icon", viewBox: "-32 -32 64 64", "aria-hidden": true };
  return s("svg", attributes, face(value, shade));
}

/**
 * @param {Geometry} geometry
 * @param {Scene} scene
 */
export function drawDice(geometry, { dice, light }) {
  return dice.map((die, index) => {
    const beside = dice.filter(({ player }) => player === die.player);
    const { x, y } = geometry.throwingPlace(die.player);
    const offset = (beside.indexOf(die) - (beside.length - 1) / 2) * SPACING;
    const shade = (die.thrower ?? die.player) === light ? "light" : "dark";
    const transform = `translate(${x + offset} ${y}) rotate(${TILTS[index % TILTS.length]})`;
    return s("g", { transform }, face(die.value, classes({ [shade]: true, used: die.used })));
  });
}

/**
 * Let the dice in a layer tumble to where they lie.
 * @param {Element} layer
 * @param {number} duration
 */
export function tumble(layer, duration) {
  layer.querySelectorAll(".die").forEach((die, index) => {
    const start = `translate(${70 + 20 * index}px, ${index % 2 ? 46 : -38}px) rotate(${260 + 70 * index}deg) scale(1.3)`;
    const frames = [
      { transform: start, opacity: 0 },
      { opacity: 1, offset: 0.25 },
      { transform: "none" },
    ];
    die.animate(frames, { duration, easing: "cubic-bezier(.15, .7, .3, 1)" });
  });
}

/**
 * @param {Geometry} geometry
 * @param {Scene} scene
 */
export function drawCube(geometry, { cube }) {
  if (!cube) return null;
  const offered = cube.offeredTo !== undefined;
  const { x, y } = offered
    ? geometry.throwingPlace(cube.offeredTo ?? 0)
    : geometry.cubePlace(cube.owner);
  return s(
    "g",
    {
      class: classes({ cube: true, long: cube.value > 99 }),
      transform: `translate(${x} ${y}) scale(${offered ? 1.4 : 1})`,
    },
    s("rect", { x: -25, y: -25, width: 50, height: 50, rx: 8 }),
    s("text", {}, cube.value),
  );
}
