// A position being edited. It may be illegal for a while, and the server checks it after each edit.
import { BAR, OFF, opposingPoint } from "../board/geometry.js";
import { lightPlayer } from "../board/scene.js";

/** @import { MomentView, PositionRequest, VariantsView } from "../app/schema.js" */
/** @typedef {ReturnType<typeof draftOf>} Draft */

/** @param {MomentView} moment */
export function draftOf(moment) {
  const { dice, kind } = moment.due;
  return {
    variant: moment.variant ?? moment.rules.id,
    options: moment.options,
    direction: moment.rules.direction,
    hasCube: moment.rules.cube !== "none",
    sides: moment.sides.map((side) => [...side]),
    light: lightPlayer(moment),
    player: moment.player,
    dice: [dice[0] ?? 0, dice[1] ?? 0],
    /** Until the dice or the mover change, the turn stays as it is: it may be part of a ladder. */
    turnOf: kind === "opening_roll" || moment.result ? undefined : moment.id,
    doubled: kind === "take",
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
  hasCube,
  sides,
  light,
  player,
  dice,
  turnOf,
  doubled,
  length,
  score,
  crawford,
  cube,
  owner,
}) {
  /** @type {<T>(pair: T[]) => [T, T]} */
  const moverFirst = (pair) => [pair[player], pair[1 - player]];
  const holder = owner === null ? "centre" : owner === player ? "mover" : "opponent";
  // Fields that are out of sight must not count, since nobody could put them right.
  return {
    ...{ variant, options, player },
    ...(hasCube ? { cube, owner: holder, doubled } : {}),
    sides: moverFirst(sides),
    mover: player === light ? "white" : "black",
    turn_of: turnOf,
    dice: !turnOf && dice.every(Boolean) ? [dice[0], dice[1]] : undefined,
    match_length: length,
    score: length > 1 ? moverFirst(score) : undefined,
    crawford: hasCube && length > 1 && crawford,
  };
}

/**
 * Bring what follows from the rules up to date, after a change of house rules.
 * @param {Draft} draft
 * @param {VariantsView} games
 */
export function followRules(draft, { variants }) {
  const usual = variants.find(({ id }) => id === draft.variant)?.options;
  const { cube, direction } = { ...usual, ...draft.options };
  draft.hasCube = cube !== "none";
  draft.direction = `${direction}`;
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
