import { iconButton } from "../app/controls.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { dataTable, playerLink, recordColumn } from "../club/parts.js";
import { openEntrantMenu } from "./menus.js";

/** @import { Child } from "../app/dom.js" */
/** @import { StandingView } from "../app/schema.js" */
/** @import { Session } from "./session.js" */

/**
 * The standings, or before the first round the list of players.
 * @param {Session} session
 */
export function standingsOf(session) {
  const { standings, tie_breaks, status, organiser, entrant, ranking } = session.view;
  const hasBegun = status !== "entries";
  /** @type {[heading: Child, kind: string, cell: (row: StandingView) => Child][]} */
  const columns = [
    ["#", "place", ({ place }) => place],
    [t("Player"), "who", (row) => [playerLink(row), h("div", { class: "muted small" }, row.note)]],
  ];
  if (hasBegun) {
    columns.push([t("Points"), "", ({ points }) => h("strong", {}, halves(points))]);
    const records = recordColumn(standings);
    columns.push([records.heading, "minor", records.cell]);
    tie_breaks.forEach(({ short, name }, index) => {
      const heading = h("abbr", { title: name }, short);
      columns.push([heading, index ? "minor" : "", (row) => halves(row.tie_breaks[index])]);
    });
  }
  if (organiser)
    columns.push([
      h("span", { class: "unseen" }, t("Change")),
      "controls",
      ({ name, entrant }) =>
        iconButton("pencil", t("Change {name}", { name }), () => openEntrantMenu(session, entrant)),
    ]);
  const meanings = tie_breaks.map(({ name, meaning }) =>
    h("li", {}, h("b", {}, `${name}. `), meaning),
  );
  return [
    h("h2", {}, hasBegun ? t("Standings") : t("Players")),
    standings.length
      ? dataTable(
          columns.map(([heading, kind]) => [heading, kind]),
          standings.map((row) => columns.map(([, , cell]) => cell(row))),
          standings.findIndex((row) => row.entrant === entrant),
        )
      : h("p", { class: "muted" }, t("Nobody has entered yet.")),
    hasBegun &&
      h("div", { class: "muted small rules" }, h("p", {}, ranking), h("ol", {}, meanings)),
  ];
}

/** @param {number} points */
function halves(points) {
  const fraction = { 0.25: "¼", 0.5: "½", 0.75: "¾" }[points % 1];
  return fraction ? `${Math.floor(points) || ""}${fraction}` : points;
}
