import { api } from "../app/api.js";
import { recall, remember } from "../app/storage.js";

/** @import { RecordAction } from "../app/actions.js" */
/** @import { ReplayRequest, ReplayView } from "../app/schema.js" */
/** @typedef {Required<Omit<ReplayRequest, "at">>} MatchRecord */

/** @returns {MatchRecord} */
const blank = () => ({
  variant: "backgammon",
  options: {},
  length: 7,
  players: ["", ""],
  actions: [],
});

/** A match being entered, kept in the browser until it is saved, and a place in it. */
export class Transcript {
  record = recall("entry", blank());
  /** The library match that this one corrects, if any. */
  corrects = recall("entry-corrects", "");
  at = this.record.actions.length;
  /** A library match as it was opened. Until it is changed, it is only being looked at. */
  #untouched = "";

  get isAtEnd() {
    return this.at >= this.record.actions.length;
  }

  /**
   * @param {MatchRecord} [record]
   * @param {string} [corrects]
   */
  restart(record = blank(), corrects = "") {
    [this.record, this.corrects, this.at] = [record, corrects, record.actions.length];
    this.#untouched = corrects && JSON.stringify(record);
    this.keep();
  }

  get isUntouched() {
    return JSON.stringify(this.record) === this.#untouched;
  }

  keep() {
    remember("entry", this.isUntouched ? blank() : this.record);
    remember("entry-corrects", this.isUntouched ? "" : this.corrects);
  }

  /**
   * An action corrects one of its own kind, and otherwise goes in before it: a missed double, say.
   * What follows is kept for as long as it still fits.
   * @param {RecordAction} action
   */
  put(action) {
    const { actions } = this.record;
    const replaces = !this.isAtEnd && kindOf(actions[this.at]) === kindOf(action);
    actions.splice(this.at++, replaces ? 1 : 0, action);
  }

  /**
   * @param {number} from
   * @param {number} [to]
   */
  remove(from, to = Infinity) {
    this.record.actions.splice(from, to - from);
    this.at = Math.min(this.at, from);
  }

  /** @returns {Promise<ReplayView>} */
  async replay() {
    this.keep();
    const replay = await api.post("/record", { ...this.record, at: this.at });
    this.at = Math.min(this.at, replay.log.length);
    return replay;
  }

  /** @returns {Promise<string>} The match's id in the library. */
  async save() {
    const { id } = await api.post("/library/matches", this.record);
    const old = this.corrects;
    this.restart();
    if (old && old !== id) await api.delete("/library/matches/{match_id}", { match_id: old });
    return id;
  }
}

/** @param {RecordAction} action */
function kindOf({ type }) {
  if (type === "pass") return "take";
  return type === "illegal_play" ? "play" : type;
}
