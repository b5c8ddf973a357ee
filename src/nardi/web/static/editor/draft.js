// A position being edited. It may be illegal for a while, and the server checks it after each edit.
import { BAR, OFF, opposingPoint } from "../board/geometry.js";
import { lightPlayer } from "../board/scene.js";

/** @import { MomentView, PositionRequest } from "../app/schema.js" */
/** @typedef {ReturnType<typeof draftOf>} Draft */

/** @param {MomentView} moment */
export function draftOf(moment) {
  const { dice } = moment.due;
  return {
    variant: moment.variant ?? moment.rules.id,
    options: moment.options,
    direction: moment.rules.direction,
    hasCube: moment.rules.cube !== "none",
    sides: moment.sides.map((side) => [...side]),
    light: lightPlayer(moment),
    player: moment.player,
    dice: dice.length ? [dice[0], dice[1] ?? dice[0]] : [0, 0],
    length: moment.match_length,
    score: [...moment.score],
    crawford: moment.crawford,
    cube: moment.cube.value,
    owner: moment.cube.owner,
  };
}

/**
 * The request that turns a draft into a moment.
 * @param {Draft} draft
 * @returns {PositionRequest}
 */
export function requestFor({
  variant,
  options,
  sides,
  light,
  player,
  dice,
  length,
  score,
  crawford,
  cube,
  owner,
}) {
  /** @type {<T>(pair: T[]) => [T, T]} */
  const moverFirst = (pair) => [pair[player], pair[1 - player]];
  return {
    ...{ variant, options, player, cube },
    sides: moverFirst(sides),
    mover: player === light ? "white" : "black",
    dice: dice.every(Boolean) ? [dice[0], dice[1]] : undefined,
    match_length: length,
    score: length ? moverFirst(score) : undefined,
    crawford: length > 0 && crawford,
    owner: cube === 1 || owner === null ? undefined : owner === player ? "mover" : "opponent",
  };
}

/**
 * Move one checker anywhere. Whatever the other side had on that point goes to its tray.
 * @param {Draft} draft
 * @param {number} player
 * @param {number} source
 * @param {number} target
 */
export function shift({ sides, direction }, player, source, target) {
  if (!sides[player][source]) return;
  sides[player][source] -= 1;
  sides[player][target] += 1;
  if (target === OFF || target === BAR) return;
  const [theirs, point] = [sides[1 - player], opposingPoint(direction, target)];
  theirs[OFF] += theirs[point];
  theirs[point] = 0;
}

/** @param {Draft} draft */
export function clear(draft) {
  draft.sides = draft.sides.map((side) =>
    side.map((_, point) => (point === OFF ? side.reduce((a, b) => a + b) : 0)),
  );
}
