import { randomHex } from "../app/identity.js";
import { recall, remember } from "../app/storage.js";
import { hash } from "./proof.js";

const LENGTH = 2048;

/** This browser's share in a table's dice: a hash chain, revealed from its far end, link by link. */
export class Chain {
  #key;
  /** @type {string[]} */
  #values = [];

  /**
   * @param {string} table
   * @param {string} commitment Kept from the first visit, so that a later change would show.
   */
  constructor(table, commitment) {
    this.#key = `dice.${table}`;
    remember(this.#key, recall(this.#key, { commitment, secret: "", anchors: [], linkedAt: [] }));
  }

  /** @returns {{commitment: string, secret: string, anchors: string[], linkedAt: number[]}} */
  get kept() {
    return recall(this.#key, { commitment: "", secret: "", anchors: [], linkedAt: [] });
  }

  /** Start a new chain, and return the value that commits us to it. */
  renew() {
    const { anchors } = this.kept;
    const secret = randomHex();
    const anchor = this.#grow(secret)[LENGTH];
    remember(this.#key, { ...this.kept, secret, anchors: [...anchors, anchor] });
    return anchor;
  }

  /** @param {string} anchor One that was not taken, because our other device was quicker. */
  forget(anchor) {
    const anchors = this.kept.anchors.filter((each) => each !== anchor);
    remember(this.#key, { ...this.kept, anchors });
  }

  /**
   * The value that hashes to `head`; none if the chain is used up or belongs to another device.
   * @param {string | null} head
   * @returns {string | undefined}
   */
  linkAfter(head) {
    const { secret } = this.kept;
    const values = secret ? this.#grow(secret) : [];
    return values[values.indexOf(head ?? "") - 1];
  }

  /** @param {number} ply Note that we gave a link here, so that a roll must follow. */
  noteLink(ply) {
    remember(this.#key, { ...this.kept, linkedAt: [...this.kept.linkedAt, ply] });
  }

  /** @param {string} secret */
  #grow(secret) {
    if (this.#values[0] !== secret) {
      this.#values = [secret];
      for (let index = 0; index < LENGTH; index++) this.#values.push(hash(this.#values[index]));
    }
    return this.#values;
  }
}
