import { api, download } from "../app/api.js";
import { button, dialog, field, select } from "../app/controls.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { go } from "../app/router.js";
import { LEVELS, playerName, rating, signed } from "../app/words.js";

/** @import { LibraryMatch, Performance, Review } from "../library/shapes.js" */

/** @type {[string, (player: Performance) => string | number][]} */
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
 * @param {LibraryMatch} match
 * @param {Review} review
 */
export function openSummary({ id }, { players, level, engine, notice }) {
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
  dialog(
    t("Summary"),
    h("table", { class: "summary" }, h("thead", {}, head), h("tbody", {}, rows)),
    h(
      "p",
      { class: "muted small" },
      t("Analysed by engine {engine}", { engine }),
      notice && ` · ${notice}`,
    ),
    analyseAgain(id, level),
  );
}

/**
 * @param {string} id
 * @param {string} level
 */
export function analyseAgain(id, level = "master") {
  const again = () =>
    api.post(`/library/matches/${id}/review`, { level }).then(() => go(`/review/${id}`));
  const levels = select(Object.entries(LEVELS).slice(-2), level, (chosen) => (level = chosen));
  return h(
    "div",
    { class: "copyable" },
    field(t("Level"), levels),
    button(t("Analyse again"), again),
  );
}

/** @param {LibraryMatch} match */
export function openDownloads({ id }) {
  const formats = {
    html: t("A report to read offline"),
    nardi: t("Nardi record"),
    mat: t("For other backgammon programs"),
    sgf: "GNU Backgammon",
  };
  const buttons = Object.entries(formats).map(([format, label]) =>
    button(`${label} (.${format})`, () =>
      download(`/library/matches/${id}/file?format=${format}`, `nardi-${id}.${format}`),
    ),
  );
  dialog(t("Download"), buttons);
}
