// A scene is all that the board draws. It is plain data, and holds no rules.
import { BAR, OFF, opposingPoint } from "./geometry.js";

/** @import { Step } from "../app/actions.js" */
/** @import { MomentView } from "../app/schema.js" */
/** @typedef {{value: number, player: number, thrower?: number, used?: boolean}} Die */
/**
 * @typedef {object} Arrows
 * @property {number} player
 * @property {Step[]} steps
 * @property {"best" | "played" | "last"} kind
 * @property {boolean} [made] The scene already shows the position after these steps.
 */
/**
 * @typedef {object} Scene
 * @property {number[][]} sides Each player's 26 counts.
 * @property {number[][]} pinned Each player's points on which their checker lies under others.
 * @property {boolean} pinning Whether a checker that is landed on stays there.
 * @property {string} direction
 * @property {number} light The player with the light checkers.
 * @property {number} viewer The player at the near side.
 * @property {number} numbered The player whose point numbers are shown.
 * @property {boolean} [alwaysNumbered] Show them even if they are hidden in the settings.
 * @property {Die[]} dice
 * @property {{value: number, owner: number | null, offeredTo?: number} | null} cube
 * @property {Arrows[]} arrows
 */

/**
 * @param {MomentView} moment
 * @param {Partial<Scene>} [changes]
 * @returns {Scene}
 */
export function sceneOf(moment, changes = {}) {
  const viewer = changes.viewer ?? 0;
  return {
    sides: moment.sides,
    pinned: moment.pinned,
    pinning: moment.rules.pinning,
    direction: moment.rules.direction,
    light: moment.light,
    viewer,
    numbered: viewer,
    dice: diceOf(moment),
    cube: cubeOf(moment),
    arrows: [],
    ...changes,
  };
}

/**
 * Handed-over dice lie before the receiver, in the colour of the player who threw them.
 * @param {MomentView} moment
 * @returns {Die[]}
 */
function diceOf({ due, player }) {
  const thrower = due.why === "handed_over" ? 1 - player : player;
  const values = due.kind === "play" ? due.dice.toSorted((a, b) => b - a) : [];
  return values.map((value) => ({ value, player, thrower }));
}

/** @param {MomentView} moment */
function cubeOf({ rules, cube, crawford, match_length, due, offered }) {
  if (rules.cube === "none" || crawford || match_length === 1) return null;
  if (due.kind === "take") return { ...cube, value: offered ?? 2, offeredTo: due.player ?? 0 };
  return cube.value === 1 ? { ...cube, value: rules.cube === "geometric" ? 64 : 1 } : cube;
}

/**
 * The scene after some steps, with their dice used up.
 * @param {Scene} scene
 * @param {number} player
 * @param {Step[]} steps
 * @returns {Scene}
 */
export function afterSteps(scene, player, steps) {
  const { sides, pinned } = checkersOf(scene);
  const [theirs, other] = [sides[1 - player], 1 - player];
  const dice = scene.dice.map((die) => ({ ...die }));
  for (const { source, target, die, hit } of steps) {
    sides[player][source] -= 1;
    sides[player][target] += 1;
    const [left, reached] = [source, target].map((point) => opposingPoint(scene.direction, point));
    if (scene.pinning) {
      // A play marks only the pins that stand at its end, so one in passing has no `hit`.
      if (!sides[player][source]) pinned[other] = pinned[other].filter((point) => point !== left);
      const isFirst = target !== OFF && sides[player][target] === 1;
      if (isFirst && theirs[reached]) pinned[other].push(reached);
    } else if (hit) {
      theirs[reached] -= 1;
      theirs[BAR] += 1;
    }
    const spent = dice.find(({ value, used }) => value === die && !used);
    if (spent) spent.used = true;
  }
  return { ...scene, sides, pinned, dice };
}

/**
 * A copy of where the checkers stand.
 * @param {{sides: number[][], pinned: number[][]}} board
 */
export function checkersOf({ sides, pinned }) {
  return { sides: sides.map((side) => [...side]), pinned: pinned.map((points) => [...points]) };
}

/** @param {number[]} side */
export function pipCount(side) {
  return side.reduce((pips, count, point) => pips + count * point, 0);
}
