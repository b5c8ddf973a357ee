// A table as the server describes it.

/** @import { Entry, Moment, Options } from "../app/protocol.js" */

/**
 * @typedef {object} State
 * @property {number} ply How many actions there have been.
 * @property {"waiting" | "playing" | "over"} status
 * @property {({name: string, engine: string | null} | null)[]} players
 * @property {number[]} score
 * @property {number[]} awaited
 * @property {boolean} throwing A roll has been asked for, and waits for the players' links.
 * @property {(string | null)[]} heads
 * @property {("chain" | "link" | null)[]} needs
 * @property {boolean} help
 * @property {boolean[]} help_votes
 * @property {{left: number[], running: number | null, delay_left: number} | null} clock
 * @property {number | null} claim_in
 * @property {{offers: boolean[], table: string | null}} rematch
 * @property {{winner: number | null, reason: string} | null} outcome
 * @property {string | null} seed
 */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {"engine" | "local" | "friend"} opponent
 * @property {number} length
 * @property {"fair" | "typed"} dice
 * @property {{seconds: number, delay: number} | null} clock
 * @property {string} variant
 * @property {Options} options
 * @property {number[]} you
 * @property {string | null} invite
 * @property {string} watch
 * @property {boolean} local_only
 * @property {State} state
 * @property {Moment} moment
 * @property {Entry[]} log
 * @property {import("../fair/proof.js").Proof | null} proof
 */

/** @typedef {Entry & {moment: Moment}} TableEvent An action, with the moment after it. */

export {};
