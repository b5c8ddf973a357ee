// What the club's pages have in common.
import { h, loadStyles } from "../app/dom.js";
import { language, t } from "../app/i18n.js";

/** @import { Child } from "../app/dom.js" */

export function loadClubStyles() {
  return loadStyles(new URL("club.css", import.meta.url));
}

/** @param {{player: string | null, name: string}} who */
export function playerLink({ player, name }) {
  return player ? h("a", { href: `#/player/${player}` }, name) : name;
}

/** @typedef {{wins: number, draws: number, losses: number}} Tally */

/** @param {Tally} tally */
export function record({ wins, draws, losses }, withDraws = draws > 0) {
  return (withDraws ? [wins, draws, losses] : [wins, losses]).join("–");
}

/**
 * Once anybody in the column has drawn, every row shows its draws.
 * @param {Tally[]} rows
 */
export function recordColumn(rows) {
  const withDraws = rows.some(({ draws }) => draws > 0);
  const title = t("Won, drawn if any, and lost");
  return {
    heading: h("abbr", { title }, withDraws ? t("W–D–L") : t("W–L")),
    cell: (/** @type {Tally} */ row) => record(row, withDraws),
  };
}

/** @param {number} time */
export function dateOf(time) {
  return new Date(time).toLocaleDateString(language, { dateStyle: "medium" });
}

/**
 * @param {[heading: Child, kind?: string][]} columns A column's kind is its class.
 * @param {Child[][]} rows
 * @param {number} [own] The visitor's own row.
 */
export function dataTable(columns, rows, own) {
  const headings = columns.map(([heading, kind]) =>
    h("th", { scope: "col", class: kind }, heading),
  );
  const lines = rows.map((cells, row) =>
    h(
      "tr",
      { class: row === own ? "own" : null },
      cells.map((cell, column) => h("td", { class: columns[column][1] }, cell)),
    ),
  );
  return h(
    "table",
    { class: "ranking" },
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, lines),
  );
}

/** One name on each line, as it is typed or pasted from a spreadsheet's column. */
export function namesBox() {
  const element = h("textarea", { rows: 4, autocapitalize: "words", spellcheck: "false" });
  const names = () =>
    element.value
      .split("\n")
      .map((name) => name.trim())
      .filter(Boolean);
  return { element, names };
}
