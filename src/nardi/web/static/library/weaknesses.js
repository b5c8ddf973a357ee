// Where the player loses most, and whether that is changing.
import { api } from "../app/api.js";
import { fill, h } from "../app/dom.js";
import { plural, t } from "../app/i18n.js";
import { setTitle } from "../app/router.js";
import { rating } from "../app/words.js";
import { addressWith, choicesOf, Filters } from "./filters.js";
import { gapNotes, libraryPage } from "./frame.js";
import { refresher } from "./results.js";

/** @import { WeaknessView } from "../app/schema.js" */
/** @import { Values } from "./filters.js" */

const ADDRESS = "/library/weaknesses";
const UNFOLDED = 8;

const TOPICS = [
  ["position_kind", t("By kind of position")],
  ["idea", t("By the tutor's idea")],
  ["kind", t("By decision")],
];
const TRENDS = {
  better: { look: "good", word: t("Improving") },
  worse: { look: "blunder", word: t("Getting worse") },
  unclear: { look: "muted", word: t("No clear change") },
  too_few: { look: "muted", word: t("Too few to tell") },
};

/**
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, { query, signal }) {
  setTitle(t("Weaknesses"));
  const offered = await api.get("/library/filters");
  if (signal.aborted) return;
  const results = h("div", { class: "stack results" });
  const filters = new Filters(ADDRESS, query, () => refresh());
  const fetch = () => api.get("/library/weaknesses", { ...filters.values });

  /** @type {() => Promise<void>} */
  const refresh = refresher(results, signal, fetch, ({ variant, overall, rows, gaps }) => {
    const chosen = { ...filters.values, variant: variant ?? "" };
    const game = offered.games.find(({ id }) => id === variant)?.name ?? "";
    if (!overall) return [...gapNotes(gaps, refresh), nothingYet()];
    const sections = TOPICS.map(([topic, title]) =>
      section(
        title,
        rows.filter((row) => row.topic === topic),
        chosen,
      ),
    );
    return [
      ...gapNotes(gaps, refresh),
      headline(game, overall, rows, chosen),
      h("div", { class: "topics" }, sections),
      h(
        "p",
        { class: "muted small" },
        t(
          "A bar is that row's share of all the equity you lost. A trend compares the later half of these matches with the earlier half, and is named only when chance is unlikely to explain it.",
        ),
      ),
    ];
  });

  const fields = [
    filters.select("variant", t("Game"), choicesOf(offered.games), t("The most played")),
    ...filters.matchFields(offered.opponents),
  ];
  const form = offered.games.length > 0 && h("div", { class: "card filters" }, fields);
  fill(root, libraryPage(ADDRESS, null, form, results));
  await refresh();
}

function nothingYet() {
  return h(
    "div",
    { class: "card stack empty" },
    h("p", { class: "muted" }, t("There are no analysed matches of yours here yet.")),
    h("a", { class: "button primary", href: "#/practice/puzzles" }, t("Solve puzzles")),
  );
}

/**
 * @param {string} game
 * @param {WeaknessView} overall
 * @param {WeaknessView[]} rows
 * @param {Values} chosen
 */
function headline(game, overall, rows, chosen) {
  const worst = rows.find(({ topic, mistakes }) => topic === "position_kind" && mistakes > 0);
  const halves = { earlier: rating(overall.earlier), later: rating(overall.later) };
  const sentences = {
    better: t("You are improving: your PR has fallen from {earlier} to {later}.", halves),
    worse: t("Your PR has risen from {earlier} to {later}.", halves),
    unclear: t("Your PR went from {earlier} to {later}, which may be chance.", halves),
    too_few: t("It takes at least ten matches and ten mistakes to tell whether you are improving."),
  };
  const counts = [
    game,
    plural("{count} match", "{count} matches", overall.matches),
    plural("{count} decision", "{count} decisions", overall.decisions),
  ];
  return h(
    "section",
    { class: "card row spread headline-card" },
    h(
      "div",
      { class: "stack tight" },
      h(
        "h2",
        {},
        worst ? t("Where you lose most: {name}", { name: worst.name }) : t("No mistakes"),
      ),
      h("p", {}, sentences[overall.trend]),
      h("p", { class: "muted small" }, counts.join(" · ")),
    ),
    h(
      "div",
      { class: "row" },
      h("strong", { class: "figure" }, `PR ${rating(overall.pr)}`),
      worst && practiceLink(worst, chosen, "button primary"),
    ),
  );
}

/**
 * @param {string} title
 * @param {WeaknessView[]} rows
 * @param {Values} chosen
 */
function section(title, rows, chosen) {
  const list = (/** @type {WeaknessView[]} */ part) =>
    h(
      "ul",
      { class: "weaknesses" },
      part.map((each) => row(each, chosen)),
    );
  return (
    rows.length > 0 &&
    h(
      "section",
      { class: "card stack tight" },
      h("h2", {}, title),
      list(rows.slice(0, UNFOLDED)),
      rows.length > UNFOLDED &&
        h("details", {}, h("summary", {}, t("The rest")), list(rows.slice(UNFOLDED))),
    )
  );
}

/**
 * @param {WeaknessView} weakness
 * @param {Values} chosen
 */
function row(weakness, chosen) {
  const { topic, id, name, share, mistakes, pr, trend, earlier, later } = weakness;
  const search = addressWith("/library/search", { ...chosen, [topic]: id });
  const bar = h("span");
  bar.style.width = `${100 * share}%`;
  const figures = [
    plural("{count} mistake", "{count} mistakes", mistakes),
    topic === "idea" ? t("{points} of your PR", { points: rating(pr) }) : `PR ${rating(pr)}`,
  ];
  const change = trend !== "too_few" && ` (${rating(earlier)}\u00a0→\u00a0${rating(later)})`;
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h(
        "div",
        { class: "row spread" },
        mistakes ? h("a", { href: `#${search}` }, name) : h("span", {}, name),
        h("span", { class: "tally" }, `${Math.round(100 * share)}%`),
      ),
      h("div", { class: "share" }, bar),
    ),
    mistakes > 0 && practiceLink(weakness, chosen, "button"),
    h(
      "p",
      { class: "row spread muted small figures" },
      h("span", {}, figures.join(" · ")),
      h("span", { class: TRENDS[trend].look }, TRENDS[trend].word, change),
    ),
  );
}

/**
 * @param {WeaknessView} weakness
 * @param {Values} chosen
 * @param {string} look
 */
function practiceLink({ topic, id, name }, chosen, look) {
  const href = `#${addressWith("/practice", { ...chosen, [topic]: id })}`;
  return h("a", { class: look, href, "aria-label": `${t("Practise")}: ${name}` }, t("Practise"));
}
