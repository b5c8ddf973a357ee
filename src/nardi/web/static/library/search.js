// The search through every analysed decision.
import { api } from "../app/api.js";
import { button } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { plural, sortedByName, t } from "../app/i18n.js";
import { go, setTitle } from "../app/router.js";
import { dayName, GRADE_NAMES, playerName, signed } from "../app/words.js";
import { loadGames } from "../stage/rules-form.js";
import { addressWith, choicesOf, DECISION_KINDS, Filters, LOSSES } from "./filters.js";
import { gapNotes, libraryPage } from "./frame.js";
import { choosePattern } from "./pattern.js";
import { pager, refresher, scoreName, smallBoard } from "./results.js";
import { saveButton } from "./saving.js";

/** @import { FiltersView, FoundDecisionView, SearchView } from "../app/schema.js" */

const ADDRESS = "/library/search";
const ANY_MISTAKE = "0.02";
const FOLDED = ["opponent", "since", "until", "score", "away", "opponent_away"];

/**
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, { query, signal }) {
  setTitle(t("Search"));
  const [offered, { variants }] = await Promise.all([api.get("/library/filters"), loadGames()]);
  if (signal.aborted) return;
  const results = h("div", { class: "stack results", tabindex: -1 });
  const pattern = h("span");
  const filters = new Filters(ADDRESS, query, () => refresh());
  const { opened } = filters.values;
  filters.note({ opened: "" });

  function fetch() {
    const { own, opposing } = filters.values;
    fill(pattern, own || opposing ? `${own ?? "–"} / ${opposing ?? "–"}` : t("Choose on a board"));
    return api.get("/library/decisions", { min_loss: Number(ANY_MISTAKE), ...filters.values });
  }

  /** @type {() => Promise<void>} */
  const refresh = refresher(results, signal, fetch, (found, drawn) => [
    ...gapNotes(found.gaps, refresh),
    heading(found, filters),
    h(
      "ul",
      { class: "boards" },
      found.decisions.map((decision, index) =>
        tile(decision, drawn, () => filters.note({ opened: `${index + 1}` })),
      ),
    ),
    pager(filters, found, results),
  ]);

  function place() {
    const chosen = filters.values.variant ?? offered.games[0]?.id;
    const game = variants.find(({ id }) => id === chosen);
    choosePattern(filters, `${game?.options.direction ?? "opposite"}`);
  }

  fill(root, libraryPage(ADDRESS, null, form(filters, offered, button(pattern, place)), results));
  await refresh();
  // Back from a review, the board that led there is shown again.
  results.querySelectorAll(/** @type {"a"} */ (".boards a"))[Number(opened) - 1]?.focus();
}

/**
 * @param {Filters} filters
 * @param {FiltersView} offered
 * @param {HTMLElement} patternButton
 */
function form(filters, offered, patternButton) {
  const points = { type: "number", min: 1, inputmode: "numeric" };
  const sides = /** @type {import("../app/controls.js").Choices} */ ([
    ["opponent", t("My opponents'")],
    ["both", t("Both sides'")],
  ]);
  const main = [
    filters.select("variant", t("Game"), choicesOf(offered.games)),
    filters.select("who", t("Whose decisions"), sides, t("Mine")),
    filters.select("kind", t("Decision"), DECISION_KINDS),
    filters.select("min_loss", t("Equity lost"), [
      ["0", t("Every decision")],
      ["", t("Mistakes")],
      ...LOSSES,
    ]),
    filters.select(
      "position_kind",
      t("Kind of position"),
      choicesOf(sortedByName(offered.position_kinds)),
    ),
    filters.select("idea", t("The tutor's idea"), choicesOf(sortedByName(offered.ideas))),
    h("fieldset", { class: "field" }, h("legend", {}, t("Checkers on points")), patternButton),
    filters.select("order", t("Order"), [["date", t("Newest first")]], t("Costliest first")),
  ];
  const more = [
    ...filters.matchFields(offered.opponents),
    filters.select("score", t("Score"), [
      ["money", t("Money session")],
      ["match", t("Match play")],
      ["crawford", t("Crawford")],
    ]),
    filters.input("away", t("Points that the player needs"), points),
    filters.input("opponent_away", t("Points that the other side needs"), points),
  ];
  return h(
    "section",
    { class: "card stack tight", "aria-label": t("Search") },
    h("div", { class: "filters" }, main),
    h(
      "details",
      { open: FOLDED.some((key) => key in filters.values) },
      h("summary", {}, t("Opponent, date and score")),
      h("div", { class: "filters" }, more),
    ),
  );
}

/**
 * @param {SearchView} found
 * @param {Filters} filters
 */
function heading({ total, more }, { values }) {
  const count = more
    ? t("More than {count} decisions", { count: total })
    : plural("{count} decision", "{count} decisions", total);
  const practice = addressWith("/practice", { ...values, who: "", order: "", offset: "" });
  return h(
    "div",
    { class: "row spread" },
    h("h2", { "aria-live": "polite" }, total ? count : t("No decision fits these filters.")),
    h(
      "div",
      { class: "row" },
      Object.keys(values).length > 0 &&
        button(t("Clear the filters"), () => go(ADDRESS), { class: "quiet" }),
      total > 0 &&
        !values.who &&
        h("a", { class: "button", href: `#${practice}` }, t("Practise these mistakes")),
    ),
  );
}

/**
 * @param {FoundDecisionView} decision
 * @param {AbortSignal} signal
 * @param {() => void} opening
 */
function tile(decision, signal, opening) {
  const { moment, grade, loss, played, best, player, players, me, match, idea } = decision;
  const names = [player, 1 - player].map((side) => playerName(players[side], side));
  const who = player === me ? t("Against {name}", { name: names[1] }) : names.join(" – ");
  return h(
    "li",
    { class: "card" },
    h(
      "a",
      { href: `#/review/${match}?at=${decision.n}`, onclick: opening },
      smallBoard(moment, signal),
      h(
        "strong",
        { class: grade },
        GRADE_NAMES[grade],
        grade !== "best" && loss > 0 && ` ${signed(-loss)}`,
      ),
      h("span", {}, played),
      grade !== "best" && h("span", { class: "good" }, `${t("Better")}: ${best}`),
      h("span", {}, decision.position_kind.name, idea && ` · ${idea.name}`),
      h("span", { class: "muted" }, who),
      h("span", { class: "muted" }, `${scoreName(moment)} · ${dayName(decision.date)}`),
    ),
    saveButton(() => moment.id, { match, saved: decision.saved }),
  );
}
