// A scene is all that the board draws. It is plain data, and holds no rules.
import { BAR, opposingPoint } from "./geometry.js";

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
 * The player with the light checkers. In long nardi the opening throw decides who is White.
 * In backgammon players keep their colours through a match.
 * @param {MomentView} moment
 */
export function lightPlayer(moment) {
  return moment.rules.direction === "same" ? moment.white : 0;
}

/**
 * @param {MomentView} moment
 * @param {Partial<Scene>} [changes]
 * @returns {Scene}
 */
export function sceneOf(moment, changes = {}) {
  const viewer = changes.viewer ?? 0;
  return {
    sides: moment.sides,
    direction: moment.rules.direction,
    light: lightPlayer(moment),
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
  const sides = scene.sides.map((side) => [...side]);
  const dice = scene.dice.map((die) => ({ ...die }));
  for (const { source, target, die, hit } of steps) {
    sides[player][source] -= 1;
    sides[player][target] += 1;
    if (hit) {
      sides[1 - player][opposingPoint(scene.direction, target)] -= 1;
      sides[1 - player][BAR] += 1;
    }
    const spent = dice.find(({ value, used }) => value === die && !used);
    if (spent) spent.used = true;
  }
  return { ...scene, sides, dice };
}

/** @param {number[]} side */
export function pipCount(side) {
  return side.reduce((pips, count, point) => pips + count * point, 0);
}
