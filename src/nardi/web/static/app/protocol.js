// The shapes that the server sends and takes. Players are 0 and 1; points are in that player's own
// numbering, with 0 for off and 25 for the bar.

/** @typedef {{source: number, target: number, die: number, hit: boolean}} Step */
/** @typedef {[source: number, target: number, die: number, hit: boolean]} WireStep */
/** @typedef {[source: number, target: number, die: number, hit: boolean, next: number]} Edge */

/**
 * @typedef {object} Action
 * @property {string} type
 * @property {number[]} [dice]
 * @property {WireStep[]} [steps]
 * @property {number} [die]
 * @property {number} [player]
 * @property {number} [points]
 * @property {string} [id]
 * @property {string} [after]
 */

/**
 * @typedef {object} Due
 * @property {"opening_roll" | "roll" | "play" | "take" | "name_double" | "resignation" | "none"} kind
 * @property {number | null} player
 * @property {number[]} dice
 * @property {"own_roll" | "extra_roll" | "ladder" | "handed_over" | "matador" | "last_roll" | null} why
 * @property {string | null} text
 * @property {number[] | null} rungs On a ladder, the doubles that follow this one.
 */

/**
 * @typedef {object} Moment
 * @property {string} id
 * @property {string} text
 * @property {{id: string, name: string, direction: string, checkers: number, cube: string, hitting: boolean}} rules
 * @property {number[][]} sides
 * @property {number} white
 * @property {number} player The mover.
 * @property {number[]} pips
 * @property {{value: number, owner: number | null}} cube
 * @property {number[]} score
 * @property {number} match_length
 * @property {boolean} crawford
 * @property {Due} due
 * @property {boolean} can_double
 * @property {boolean} can_beaver
 * @property {number | null} offered
 * @property {number[][]} resign_points
 * @property {{winner: number | null, points: number, kind: string, text: string} | null} result
 * @property {Edge[][] | null} moves Every legal step as a graph; a node without edges ends a play.
 * @property {boolean} forced
 * @property {string} [variant]
 * @property {Options} [options]
 * @property {string | null} [xgid]
 * @property {string | null} [gnubg_id]
 */

/** @typedef {{ply: number, game: number, player: number | null, action: Action, text: string}} Entry */
/** @typedef {{win: number, lose: number, draw: number, win_at_least: number[], lose_at_least: number[]}} Chances */
/** @typedef {{play: string, steps: WireStep[], equity: number, loss: number, chances: Chances | null, stderr?: number}} RankedPlay */
/** @typedef {{loss: number, grade: string, words: string[]}} Verdict */

/**
 * @typedef {object} CubeAdvice
 * @property {boolean} double
 * @property {boolean} take
 * @property {boolean} too_good
 * @property {boolean} beaver
 * @property {number} no_double
 * @property {number} double_take
 * @property {number} double_pass
 * @property {Chances} chances
 * @property {number} [stderr]
 */

/**
 * @typedef {object} Hint
 * @property {"play" | "cube" | "name_double"} kind
 * @property {string} level
 * @property {string | null} notice
 * @property {RankedPlay[]} [plays]
 * @property {CubeAdvice} [cube]
 * @property {{die: number, equity: number, loss: number}[]} [doubles]
 * @property {Action} best
 * @property {Verdict} [verdict]
 * @property {number} [games] Present for a rollout.
 */

/** @typedef {Record<string, string | number | boolean>} Options */
/** @typedef {{variant: string, options?: Options, length: number, players: string[], actions: Action[]}} MatchRecord */

/**
 * @param {WireStep | Edge} step
 * @returns {Step}
 */
export function readStep([source, target, die, hit]) {
  return { source, target, die, hit };
}

/**
 * @param {Step[]} steps
 * @returns {Action & {steps: WireStep[]}}
 */
export function playAction(steps) {
  return {
    type: "play",
    steps: steps.map(({ source, target, die, hit }) => [source, target, die, hit]),
  };
}
