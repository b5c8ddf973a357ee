import { api, ApiError } from "../app/api.js";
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

  /**
   * Go to an action of a game. Only the server knows where the games begin.
   * @param {number} game
   * @param {number} index
   */
  async seek(game, index) {
    const { log } = await this.replay();
    this.at = log.filter((line) => line.game === game)[index]?.ply ?? this.at;
  }

  /** The library match that this one corrects, unless that has been deleted since. */
  async original() {
    if (!this.corrects) return null;
    return api.get("/library/matches/{match_id}", { match_id: this.corrects }).catch((error) => {
      if (error instanceof ApiError && error.code === "not_found") return null;
      throw error;
    });
  }

  /** Add the match to the library. If that holds its plays already, it also stays here. */
  async saveAsNew() {
    const saved = await api.post("/library/matches", this.record);
    if (saved.added) this.restart();
    return saved;
  }

  /** @param {string} id The library match that this one takes the place of. */
  async saveOver(id) {
    await api.put("/library/matches/{match_id}", this.record, { match_id: id });
    this.restart();
  }
}

/** @param {RecordAction} action */
function kindOf({ type }) {
  if (type === "pass") return "take";
  return type === "illegal_play" ? "play" : type;
}
