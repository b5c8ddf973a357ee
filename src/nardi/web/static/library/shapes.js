// A library's matches and their analyses, as the server describes them.

/**
 * @typedef {object} LibraryMatch
 * @property {string} id
 * @property {string} variant
 * @property {string} name Of the rules.
 * @property {string[]} players
 * @property {number | null} me
 * @property {number} length
 * @property {number[]} score
 * @property {number | null} winner
 * @property {string} date
 * @property {{status: string, progress: number, level: string, engine: string, pr: (number | null)[], error: string | null}} review
 */

/**
 * @typedef {object} Decision
 * @property {number} n
 * @property {number} game
 * @property {number} player
 * @property {string} kind
 * @property {string} id
 * @property {number[] | null} dice
 * @property {string} played
 * @property {number} loss
 * @property {string} grade
 * @property {number | null} luck
 * @property {number} chance Player 0's chance to win, after it.
 */

/**
 * @typedef {object} Performance
 * @property {string} name
 * @property {number | null} pr
 * @property {number | null} checker_pr
 * @property {number | null} cube_pr
 * @property {number} luck
 * @property {number} decisions
 * @property {number} doubtful
 * @property {number} errors
 * @property {number} blunders
 */

/** @typedef {{level: string, engine: string, notice: string | null, players: Performance[], decisions: Decision[]}} Review */

/** @param {LibraryMatch} match */
export function isBeingAnalysed({ review }) {
  return review.status === "queued" || review.status === "running";
}
