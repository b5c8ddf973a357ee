// Which decisions a review lists and leaps between: by how bad they are, and by whose they are.
import { segments } from "../app/controls.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { MISTAKE_MARKS, playerName } from "../app/words.js";

/** @import { DecisionSummary, MatchView } from "../app/schema.js" */

/** @param {DecisionSummary} decision */
const isMistake = ({ grade }) => grade in MISTAKE_MARKS;

export class Selection {
  /**
   * @param {URLSearchParams} query
   * @param {DecisionSummary[]} decisions
   */
  constructor(query, decisions) {
    /** @type {(key: string, allowed: string[]) => string} */
    const read = (key, allowed) => allowed.find((value) => value === query.get(key)) ?? "";
    /** What the visitor has chosen, as the address has it. */
    this.chosen = {
      show: read("show", ["all", "mistakes", "blunders"]),
      of: read("of", ["0", "1"]),
    };
    this.usual = decisions.some(isMistake) ? "mistakes" : "all";
  }

  get #show() {
    return this.chosen.show || this.usual;
  }

  /** @param {DecisionSummary} decision */
  lists(decision) {
    return this.#show === "all" ? this.#isOfPlayer(decision) : this.stopsAt(decision);
  }

  /** @param {DecisionSummary} decision */
  stopsAt(decision) {
    const isBad = this.#show === "blunders" ? decision.grade === "blunder" : isMistake(decision);
    return isBad && this.#isOfPlayer(decision);
  }

  /** @param {DecisionSummary} decision */
  #isOfPlayer({ player }) {
    return !this.chosen.of || this.chosen.of === `${player}`;
  }

  /**
   * @param {MatchView} match
   * @param {() => unknown} changed
   */
  controls({ me, players }, changed) {
    /** @type {[string, string][]} */
    const sides =
      me === null
        ? players.map((name, player) => [`${player}`, playerName(name, player)])
        : [
            [`${me}`, t("Mine")],
            [`${1 - me}`, t("Theirs")],
          ];
    const show = segments(
      t("Show"),
      [
        ["all", t("All moves")],
        ["mistakes", t("Mistakes")],
        ["blunders", t("Blunders")],
      ],
      this.#show,
      (value) => ((this.chosen.show = value), changed()),
    );
    const whose = segments(
      t("Whose decisions"),
      [["", t("Both")], ...sides],
      this.chosen.of,
      (value) => ((this.chosen.of = value), changed()),
    );
    whose.classList.toggle("by-name", me === null);
    return h("div", { class: "selection" }, show, whose);
  }
}
