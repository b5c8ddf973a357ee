// Spaced repetition of the player's own mistakes: a position solved correctly returns less often.
import { api } from "../app/api.js";
import { button } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { plural, sortedByName, t } from "../app/i18n.js";
import { setTitle } from "../app/router.js";
import { choicesOf, DECISION_KINDS, Filters, LOSSES } from "../library/filters.js";
import { Solver } from "./solving.js";

/** @import { Action } from "../app/actions.js" */
/** @import { FiltersView } from "../app/schema.js" */

/** @type {Record<string, string>} */
const PHASES = {
  opening: t("Opening"),
  middle: t("Middle game"),
  race: t("Race"),
  bearoff: t("Bearing off"),
};
const IN_THE_FORM = ["variant", "phase", "kind", "min_loss", "position_kind", "idea"];

/**
 * The query holds filters, as that of a search does.
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, route) {
  setTitle(t("Practice"));
  const [offered, { phases, total }] = await Promise.all([
    api.get("/library/filters"),
    api.get("/library/practice"),
  ]);
  if (route.signal.aborted) return;
  if (total === 0) return void fill(root, nothingYet());
  const solver = new Solver(root, route.signal);
  const filters = new Filters("/practice", route.query, next);
  const answered = new Set();
  let all = false;

  /** A position that is answered early keeps its place in the list, so look past those. */
  async function firstUnanswered() {
    for (let offset = 0; ;) {
      const query = { ...filters.values, all, offset };
      const { due, total, cards } = await api.get("/library/practice", query);
      const card = cards.find(({ id }) => !answered.has(id));
      if (card || cards.length === 0) return { due, total, card };
      offset += cards.length;
    }
  }

  /** @returns {Promise<void>} */
  async function next() {
    const signal = solver.clear();
    const { due, total, card } = await firstUnanswered();
    if (signal.aborted) return;
    const counts = plural("{count} of {total} is due", "{count} of {total} are due", due, {
      total,
    });
    solver.head(t("Practice"), card?.moment, counts);
    if (card) return solver.pose(card.moment, (a) => mark(card.id, a), t("Next position"), next);
    const early = () => ((all = true), answered.clear(), next());
    solver.stage.prompt(
      total ? t("Nothing more is due.") : t("None of your mistakes fits these filters."),
      total > 0 && button(t("Practise anyway"), early),
    );
  }

  /**
   * @param {string} card_id
   * @param {Action} action
   */
  async function mark(card_id, action) {
    const marked = await api.post("/library/practice/{card_id}", { action }, { card_id });
    const { played, next_days } = marked;
    answered.add(card_id);
    const details = [
      t("In the match: {play}", { play: played }),
      next_days > 0 && plural("Back in {count} day", "Back in {count} days", next_days),
    ];
    return { ...marked, detail: details.filter(Boolean).join(" · ") };
  }

  fill(solver.stage.panel, form(filters, offered, phases));
  await next();
}

/**
 * @param {Filters} filters
 * @param {FiltersView} offered
 * @param {string[]} phases
 */
function form(filters, offered, phases) {
  const fields = [
    filters.select("variant", t("Game"), choicesOf(offered.games)),
    filters.select(
      "phase",
      t("Phase"),
      phases.map((phase) => [phase, PHASES[phase] ?? phase]),
    ),
    filters.select("kind", t("Decision"), DECISION_KINDS),
    filters.select("min_loss", t("Equity lost"), LOSSES),
    filters.select(
      "position_kind",
      t("Kind of position"),
      choicesOf(sortedByName(offered.position_kinds)),
    ),
    filters.select("idea", t("The tutor's idea"), choicesOf(sortedByName(offered.ideas))),
  ];
  const isNarrowed = Object.keys(filters.values).some((key) => !IN_THE_FORM.includes(key));
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "pair" }, fields),
    isNarrowed &&
      h(
        "p",
        { class: "notice small" },
        t("The other filters of your search apply too."),
        " ",
        h("a", { href: "#/practice" }, t("Clear the filters")),
      ),
    h("a", { href: "#/practice/puzzles" }, t("Solve puzzles")),
  );
}

function nothingYet() {
  return h(
    "div",
    { class: "page narrow empty" },
    h("h1", {}, t("Practice")),
    h(
      "p",
      { class: "muted" },
      t(
        "Your mistakes in analysed matches come back here as positions to solve. There are none yet.",
      ),
    ),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button primary", href: "#/practice/puzzles" }, t("Solve puzzles")),
      h("a", { class: "button", href: "#/library" }, t("Library")),
    ),
  );
}
