// The checkers keep their elements from one scene to the next, so a change is seen as a move.
import { classes, s } from "../app/dom.js";
import { BAR, OFF, RADIUS } from "./geometry.js";

/** @import { Geometry, Spot } from "./geometry.js" */
/** @typedef {{element: SVGGElement, at: Spot | null, motion?: Animation}} Checker */

const COUNTED_FROM = 6;
const PADLOCK = "M-11-4h22v17h-22zM-8-4v-4a8 8 0 0 1 16 0v4h-4v-4a4 4 0 0 0-8 0v4z";

export class Checkers {
  element = s("g");
  /** @type {Checker[][][]} By player, then by point. */
  #stacks = [0, 1].map(() => Array.from({ length: BAR + 1 }, () => []));

  /**
   * @param {Geometry} geometry
   * @param {import("./scene.js").Scene} scene
   * @param {number} duration
   */
  draw(geometry, scene, duration) {
    this.#stacks.forEach((stacks, player) => {
      const arrived = restack(stacks, scene.sides[player]);
      const shade = player === scene.light ? "light" : "dark";
      stacks.forEach((stack, point) => {
        stack.forEach((checker, index) => {
          const counted =
            point !== OFF && index === stack.length - 1 && stack.length >= COUNTED_FROM;
          const upright = geometry.layout.upright;
          const pinned = scene.pinned[player].includes(point);
          dress(
            checker,
            classes({ checker: true, [shade]: true, off: point === OFF, upright, pinned }),
            counted ? stack.length : "",
          );
          if (pinned) this.element.prepend(checker.element);
          else if (arrived.has(checker)) this.element.append(checker.element);
          slide(checker, geometry.checker(player, point, index, stack.length), duration);
        });
      });
    });
  }

  /**
   * Hold the top checker of a point under the pointer, until the next scene is drawn.
   * @param {number} player
   * @param {number} point
   * @param {Spot} spot
   */
  carry(player, point, spot) {
    const checker = this.#stacks[player][point].at(-1);
    if (!checker) return;
    if (this.element.lastChild !== checker.element) this.element.append(checker.element);
    dress(checker, checker.element.classList.value, "");
    checker.element.classList.add("carried");
    slide(checker, spot, 0);
  }
}

/**
 * Move checkers between stacks until each has its count, and say which ones moved.
 * @param {Checker[][]} stacks
 * @param {number[]} counts
 */
function restack(stacks, counts) {
  const spare = stacks.flatMap((stack, point) => stack.splice(counts[point]));
  const arrived = new Set();
  stacks.forEach((stack, point) => {
    while (stack.length < counts[point]) {
      const checker = spare.shift() ?? newChecker();
      stack.push(checker);
      arrived.add(checker);
    }
  });
  for (const { element } of spare) element.remove();
  return arrived;
}

/** @returns {Checker} */
function newChecker() {
  const face = s(
    "g",
    { class: "face" },
    s("circle", { class: "shadow", r: RADIUS + 1, cx: 1, cy: 2.5 }),
    s("circle", { class: "rim", r: RADIUS }),
    s("circle", { class: "groove", r: RADIUS - 6 }),
    s("circle", { class: "hollow", r: RADIUS - 11 }),
    s("path", { class: "padlock", d: PADLOCK }),
  );
  const edge = s("rect", { class: "edge", x: -27, y: -8.5, width: 54, height: 17, rx: 4 });
  return { element: s("g", {}, face, edge, s("text")), at: null };
}

/**
 * @param {Checker} checker
 * @param {string} look
 * @param {number | string} count
 */
function dress({ element }, look, count) {
  if (element.classList.value !== look) element.classList.value = look;
  const label = /** @type {SVGTextElement} */ (element.lastChild);
  if (label.textContent !== `${count}`) label.textContent = `${count}`;
}

/**
 * @param {Checker} checker
 * @param {Spot} to
 * @param {number} duration
 */
function slide(checker, to, duration) {
  const { element, at } = checker;
  if (at?.x === to.x && at.y === to.y) return;
  const frames = [at ?? to, to].map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` }));
  checker.motion?.cancel();
  element.style.transform = frames[1].transform;
  if (at && duration)
    checker.motion = element.animate(frames, { duration, easing: "cubic-bezier(.3, 0, .2, 1)" });
  checker.at = to;
}
