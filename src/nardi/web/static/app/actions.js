// Actions as the server takes them. Players are 0 and 1. Points are in the mover's own numbering,
// with 0 for off and 25 for the bar.

/** @import { ApplyRequest, HintRequest, MomentView, PlayView } from "./schema.js" */

/** @typedef {NonNullable<HintRequest["action"]>} Action What a player may do at a table. */
/** @typedef {ApplyRequest["action"]} RecordAction Whatever a match record may hold. */
/** @typedef {PlayView["steps"][number]} WireStep */
/** @typedef {NonNullable<MomentView["moves"]>[number][number]} Edge A step and the node after it. */
/** @typedef {ReturnType<typeof readStep>} Step */

/** @param {WireStep | Edge} step */
export function readStep([source, target, die, hit]) {
  return { source, target, die, hit };
}

/**
 * @param {Step[]} steps
 * @returns {{type: "play", steps: WireStep[]}}
 */
export function playAction(steps) {
  return {
    type: "play",
    steps: steps.map(({ source, target, die, hit }) => [source, target, die, hit]),
  };
}
