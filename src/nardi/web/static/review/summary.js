import { api } from "../app/api.js";
import { button, dialog, field, select } from "../app/controls.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { go } from "../app/router.js";
import { LEVEL_NAMES, playerName, rating, signed } from "../app/words.js";
import { sideField } from "../library/identity.js";
import { gamesTable } from "./games.js";

/** @import { MatchView, PlayerRating, ReviewView } from "../app/schema.js" */

/** @type {[string, (player: PlayerRating) => string | number][]} */
const FIGURES = [
  [t("Performance rating (lower is better)"), ({ pr }) => rating(pr)],
  [t("Checker play"), ({ checker_pr }) => rating(checker_pr)],
  [t("Cube"), ({ cube_pr }) => rating(cube_pr)],
  [t("Decisions"), ({ decisions }) => decisions],
  [t("Blunders"), ({ blunders }) => blunders],
  [t("Errors"), ({ errors }) => errors],
  [t("Doubtful"), ({ doubtful }) => doubtful],
  [t("Luck"), ({ luck }) => signed(luck)],
];

/**
 * @param {MatchView} match
 * @param {ReviewView} review
 * @param {(at: number) => unknown} open Goes to a decision.
 */
export function openSummary(match, review, open) {
  const { players, games, level, engine, notice } = review;
  const head = h(
    "tr",
    {},
    h("td"),
    players.map(({ name }, player) => h("th", { scope: "col" }, playerName(name, player))),
  );
  const rows = FIGURES.map(([label, figure]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      players.map((player) => h("td", {}, figure(player))),
    ),
  );
  /** @type {HTMLDialogElement} */
  const element = dialog(
    t("Summary"),
    h("table", { class: "summary" }, h("thead", {}, head), h("tbody", {}, rows)),
    games.length > 1 && gamesTable(review, (at) => (element.close(), open(at))),
    h(
      "p",
      { class: "muted small" },
      t("Analysed by engine {engine}", { engine }),
      notice && ` · ${notice}`,
    ),
    sideField(match, () => go(`/review/${match.id}`)),
    tableLink(match),
    analyseAgain(match.id, level),
  );
}

/**
 * The table at which a match was played keeps the proof of its dice.
 * @param {MatchView} match
 */
export function tableLink({ table }) {
  return table && h("a", { class: "button", href: `#/table/${table}` }, t("Check the dice"));
}

/**
 * @param {string} id
 * @param {string} level
 */
export function analyseAgain(id, level = "master") {
  const again = () =>
    api
      .post("/library/matches/{match_id}/review", { level }, { match_id: id })
      .then(() => go(`/review/${id}`));
  const levels = select(Object.entries(LEVEL_NAMES).slice(-3), level, (chosen) => (level = chosen));
  return h(
    "div",
    { class: "copyable" },
    field(t("Level"), levels),
    button(t("Analyse again"), again),
  );
}
