// A position being edited. It may be illegal for a while, and the server checks it after each edit.
import { BAR, OFF, opposingPoint } from "../board/geometry.js";
import { checkersOf } from "../board/scene.js";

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
    pinning: moment.rules.pinning,
    matchOf: moment.mixed ? moment.id : undefined,
    ...checkersOf(moment),
    light: moment.light,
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
  matchOf,
  sides,
  pinned,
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
    pinned: moverFirst(pinned),
    match_of: matchOf,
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
  const { cube, direction, pinning } = { ...usual, ...draft.options };
  draft.hasCube = cube !== "none";
  draft.direction = `${direction}`;
  draft.pinning = Boolean(pinning);
  if (draft.pinning) return;
  draft.pinned.forEach((points, player) => points.forEach((point) => lift(draft, player, point)));
}

/**
 * Move one checker anywhere. Whatever the other side had on that point goes to its tray, except
 * that in a game with pins a lone checker stays underneath.
 * @param {Draft} draft
 * @param {number} player
 * @param {number} source
 * @param {number} target
 */
export function shift(draft, player, source, target) {
  const { sides, pinned, direction } = draft;
  if (!sides[player][source]) return;
  sides[player][source] -= 1;
  if (!sides[player][source]) unpin(draft, player, source);
  sides[player][target] += 1;
  const [other, point] = [1 - player, opposingPoint(direction, target)];
  if (target === OFF || target === BAR || pinned[other].includes(point)) return;
  const isLone = sides[other][point] === 1 && !pinned[player].includes(target);
  if (draft.pinning && isLone) pinned[other].push(point);
  else lift(draft, other, point);
}

/**
 * Put all of a player's checkers on a point into the tray.
 * @param {Draft} draft
 * @param {number} player
 * @param {number} point
 */
function lift(draft, player, point) {
  draft.sides[player][OFF] += draft.sides[player][point];
  draft.sides[player][point] = 0;
  unpin(draft, player, point);
}

/**
 * A player has left a point, so nobody is pinned on it.
 * @param {Draft} draft
 * @param {number} player
 * @param {number} point
 */
function unpin({ pinned, direction }, player, point) {
  pinned[player] = pinned[player].filter((each) => each !== point);
  pinned[1 - player] = pinned[1 - player].filter(
    (each) => each !== opposingPoint(direction, point),
  );
}

/** @param {Draft} draft */
export function clear(draft) {
  draft.pinned = [[], []];
  draft.sides = draft.sides.map((side) =>
    side.map((_, point) => (point === OFF ? side.reduce((a, b) => a + b) : 0)),
  );
}
