import { ApiError } from "../app/api.js";
import { toast } from "../app/notices.js";
import { Connection } from "./connection.js";
import { DiceShare } from "./dice-share.js";

/** @import { Choice, EventView, Receipt, TableView, UpdateMessage } from "../app/schema.js" */
/** @import { Command, Message } from "./connection.js" */
/**
 * @typedef {object} Watcher
 * @property {() => void} reset The whole table has arrived, at first or after a lost connection.
 * @property {(events: EventView[]) => void} advance There is a new screen, after these actions.
 * @property {() => void} presence
 */

/** Our place at a table, as player or spectator: its latest state, and the way to command it. */
export class Seat {
  online = true;
  present = { players: [true, true], spectators: 0 };
  /** When `table.state` arrived: its clocks count from then. */
  stateAt = performance.now();
  /** When `table.screen` arrived: its delays and countdowns count from then. */
  screenAt = performance.now();
  #connection;
  #watcher;

  /**
   * @param {TableView} table
   * @param {Watcher} watcher
   * @param {AbortSignal} signal
   */
  constructor(table, watcher, signal) {
    this.table = table;
    this.#watcher = watcher;
    this.#connection = new Connection(table.id, (message) => this.#receive(message), signal);
    this.dice = table.proof && new DiceShare(table, (command) => this.send(command), signal);
  }

  /** The player whom this browser speaks for; undefined for a spectator. */
  get me() {
    return this.table.you.at(0);
  }

  /**
   * A stale command is ignored, since our other device may have been quicker. But if it carried a
   * price, the price has changed, and the player must be told.
   * @param {Command} command
   * @returns {Promise<Receipt | undefined>}
   */
  async send(command) {
    const rolls = command.do === "act" && command.action.type === "roll";
    try {
      return await this.#connection.send(rolls ? { ...command, link: this.dice?.link() } : command);
    } catch (error) {
      const stale = error instanceof ApiError && error.code === "stale";
      if (!stale || "stake" in command) throw error;
      return undefined;
    }
  }

  /** @param {Choice} choice */
  choose({ command }) {
    return this.send(/** @type {Command} */ (command));
  }

  /** @param {Message} message */
  #receive(message) {
    switch (message.type) {
      case "table":
        [this.table, this.online] = [message.table, true];
        this.stateAt = performance.now();
        this.#screenArrived();
        return this.#watcher.reset();
      case "update":
        this.#update(message);
        this.#screenArrived();
        return this.#watcher.advance(message.events);
      case "screen":
        this.table.screen = message.screen;
        this.#screenArrived();
        return this.#watcher.advance([]);
      case "presence":
        this.present = message;
        return this.#watcher.presence();
      case "lost":
        this.online = false;
        this.dice?.pause();
        return this.#watcher.presence();
      case "error":
        return toast(message.error);
    }
  }

  /** @param {UpdateMessage} update */
  #update({ events, state, screen, dice }) {
    const { table } = this;
    table.log.push(...events);
    table.moment = events.at(-1)?.moment ?? table.moment;
    table.screen = screen ?? table.screen;
    [table.state, this.stateAt] = [state, performance.now()];
    if (table.proof)
      table.proof = { ...table.proof, seed: state.seed, log: [...table.proof.log, ...dice] };
  }

  #screenArrived() {
    this.screenAt = performance.now();
    this.dice?.feed(this.table);
  }
}
