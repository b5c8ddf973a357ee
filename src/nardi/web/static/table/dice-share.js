// Gives the server this player's share of the dice: a hash chain, and its links when asked.
import { attempt } from "../app/notices.js";
import { Chain } from "../fair/chain.js";

/** @import { Receipt, TableView } from "../app/schema.js" */
/** @import { Command } from "./connection.js" */

/** How many milliseconds the player's other device gets to give a link that we cannot make. */
const OTHER_DEVICE = 3000;

export class DiceShare {
  #answered = "";
  #timer = 0;
  #table;
  #send;

  /**
   * @param {TableView} table
   * @param {(command: Command) => Promise<Receipt | undefined>} send
   * @param {AbortSignal} signal
   */
  constructor(table, send, signal) {
    this.chain = new Chain(table.id, table.commitment ?? "");
    this.#table = table;
    this.#send = send;
    signal.addEventListener("abort", () => this.pause());
  }

  get #head() {
    return this.#table.state.heads[this.#table.you[0]];
  }

  /** Our link for the next roll, where rolls need one and this browser holds the chain. */
  link() {
    return this.#table.fresh ? this.chain.linkAfter(this.#head) : undefined;
  }

  /** Stop waiting for the other device, since we could not hear it answer. */
  pause() {
    clearTimeout(this.#timer);
    if (this.#timer) [this.#timer, this.#answered] = [0, ""];
  }

  /**
   * Answer what the table's latest screen asks for.
   * @param {TableView} table
   */
  feed(table) {
    this.#table = table;
    const { need } = table.screen;
    const request = `${need} ${this.#head}`;
    if (request === this.#answered) return;
    this.pause();
    // A link given before a roll is due would let the host see the dice ahead.
    const rollDue = ["opening_roll", "roll", "none"].includes(table.moment.due.kind);
    if (!need || (need === "link" && !rollDue)) return;
    this.#answered = request;
    const link = need === "link" && this.link();
    if (link) {
      this.chain.noteLink(table.state.ply);
      attempt(() => this.#send({ do: "link", link }));
    } else if (need === "chain") attempt(() => this.#commit(0));
    else {
      const { length } = this.chain.kept.anchors;
      this.#timer = setTimeout(() => attempt(() => this.#commit(length)), OTHER_DEVICE);
    }
  }

  /** @param {number} index Which of this browser's chains. Another tab may have made it already. */
  async #commit(index) {
    this.#timer = 0;
    const anchor = this.chain.kept.anchors[index] ?? this.chain.renew();
    const receipt = await this.#send({ do: "chain", anchor, replaces: this.#head });
    const used = this.#table.proof?.log.some(
      (entry) => "anchor" in entry && entry.anchor === anchor,
    );
    if (receipt?.repeated && !used) this.chain.forget(anchor);
  }
}
