import { ApiError } from "../app/api.js";
import { attempt, toast } from "../app/notices.js";
import { Chain } from "../fair/chain.js";
import { Connection } from "./connection.js";

/** @import { Action } from "../app/actions.js" */
/** @import { EventView, TableView } from "../app/schema.js" */
/** @import { Command, Message } from "./connection.js" */
/**
 * @typedef {object} Watcher
 * @property {() => void} reset The whole table has arrived, at first or after a lost connection.
 * @property {(events: EventView[]) => void} advance
 * @property {() => void} presence
 */

/** Our place at a table, as player or spectator: its latest state, and our part in its dice. */
export class Seat {
  online = true;
  present = { players: [true, true], spectators: 0 };
  /** When `table.state` arrived: its clocks count from then. */
  heardAt = performance.now();
  #connection;
  #watcher;
  #answered = "";

  /**
   * @param {TableView} table
   * @param {Watcher} watcher
   * @param {AbortSignal} signal
   */
  constructor(table, watcher, signal) {
    this.table = table;
    this.chain = table.proof && new Chain(table.id, table.proof.commitment);
    this.#watcher = watcher;
    this.#connection = new Connection(table.id, (message) => this.#receive(message), signal);
  }

  /** The player whom this browser speaks for; undefined for a spectator. */
  get me() {
    return this.table.you.at(0);
  }

  /**
   * A stale command is ignored: both players may have sent the same one at once.
   * @param {Command} command
   */
  async send(command) {
    try {
      await this.#connection.send(command);
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "stale")) throw error;
    }
  }

  /**
   * @param {Action} action
   * @param {number} [ply] The point of the match at which it was chosen.
   */
  act(action, ply = this.table.state.ply) {
    const link = action.type === "roll" && this.table.proof?.fresh ? this.#nextLink() : undefined;
    return this.send({ do: "act", ply, action, link });
  }

  /** @param {Message} message */
  #receive(message) {
    const { table } = this;
    if (message.type === "table") {
      [this.table, this.online, this.heardAt] = [message.table, true, performance.now()];
      this.#feedDice();
      this.#watcher.reset();
    } else if (message.type === "update") {
      const { events } = message;
      table.log.push(...events);
      table.moment = events.at(-1)?.moment ?? table.moment;
      [table.state, this.heardAt] = [message.state, performance.now()];
      if (table.proof)
        table.proof = {
          ...table.proof,
          seed: table.state.seed,
          log: [...table.proof.log, ...message.dice],
        };
      this.#feedDice();
      this.#watcher.advance(events);
    } else if (message.type === "presence" || message.type === "lost") {
      if (message.type === "lost") this.online = false;
      else this.present = message;
      this.#watcher.presence();
    } else if (message.type === "error") toast(message.error);
  }

  #nextLink() {
    return this.chain?.linkAfter(this.table.state.heads[this.me ?? 0]);
  }

  /** A link is given only while a roll is due: given sooner, it would let the host see ahead. */
  #feedDice() {
    const { me, chain } = this;
    if (me === undefined || !chain) return;
    const { state, moment } = this.table;
    const need = state.needs[me];
    const request = `${need} ${state.heads[me]}`;
    const rollDue = ["opening_roll", "roll", "none"].includes(moment.due.kind);
    if (!need || request === this.#answered || (need === "link" && !rollDue)) return;
    this.#answered = request;
    const link = need === "link" && this.#nextLink();
    if (link) chain.noteLink(state.ply);
    /** @type {Command} */
    const command = link
      ? { do: "link", link }
      : { do: "chain", anchor: state.heads[me] ? chain.renew() : chain.anchor() };
    attempt(() => this.send(command));
  }
}
