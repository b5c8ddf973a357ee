// The list of matches, with the rating over them.
import { api, download } from "../app/api.js";
import { ask, button, dialog, iconButton, select } from "../app/controls.js";
import { classes, fill, h } from "../app/dom.js";
import { plural, t } from "../app/i18n.js";
import { icon } from "../app/icons.js";
import { refill, syncList } from "../app/live.js";
import { attempt } from "../app/notices.js";
import { rewriteAddress, setTitle } from "../app/router.js";
import { dayName, lengthName, playerName, rating } from "../app/words.js";
import { libraryPage } from "./frame.js";
import { aliasesForm, offerToAdopt, showLibraryLink, sideField } from "./identity.js";
import { progressChart } from "./progress.js";
import { isBeingAnalysed } from "./status.js";
import { upload } from "./upload.js";

/** @import { MatchView } from "../app/schema.js" */

const POLL = 2000;

/**
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, { query, signal }) {
  setTitle(t("Library"));
  const offered = query.get("token");
  if (offered) {
    rewriteAddress("/library");
    await offerToAdopt(offered);
  }
  const [chart, practice, names] = [0, 1, 2].map(() => h("section", { class: "card stack tight" }));
  const filter = h("div");
  const list = h("ul", { class: "matches" });
  const empty = h(
    "p",
    { class: "muted" },
    t(
      "No matches yet. Drop match files anywhere on this page: .mat, .txt, .gam, .sgf, .xg, a Nardi record, or a zip of them.",
    ),
  );
  let [game, poll] = ["", 0];

  async function refresh() {
    clearTimeout(poll);
    const { aliases, matches, due } = await api.get("/library");
    if (signal.aborted) return;
    const shown = matches.filter(({ name }) => !game || name === game);
    refill(chart, shown, () => progressChart(shown));
    refill(practice, due, () => practiceCard(due));
    const sides = matches.map(({ players, me }) => [players, me]);
    refill(names, [aliases, sides], () => aliasesForm(aliases, matches, refresh));
    refill(filter, [game, matches.map(({ name }) => name)], () =>
      gameFilter(matches, game, (name) => ((game = name), refresh())),
    );
    syncList(
      list,
      shown,
      ({ id }) => id,
      (match) => matchRow(match, refresh),
    );
    empty.hidden = shown.length > 0;
    if (matches.some(isBeingAnalysed)) poll = setTimeout(() => attempt(refresh), POLL);
  }

  await refresh();
  signal.addEventListener("abort", () => clearTimeout(poll));
  fill(
    root,
    libraryPage(
      "/library",
      h(
        "div",
        { class: "row wide" },
        h("a", { class: "button", href: "#/enter" }, icon("pencil"), t("Enter a match")),
        uploadButton(),
      ),
      h("div", { class: "overview" }, chart, h("div", { class: "stack" }, practice, names)),
      h("div", { class: "row spread" }, h("h2", {}, t("Matches")), filter),
      h("section", { class: "card" }, list, empty),
      h(
        "div",
        { class: "row" },
        button([icon("link"), t("Use on another device")], showLibraryLink, { class: "quiet" }),
        button(
          [icon("download"), t("Export everything")],
          () => download("nardi-library.zip", "/library/export"),
          { class: "quiet" },
        ),
      ),
    ),
  );
}

function uploadButton() {
  const chooser = h("input", { type: "file", multiple: true, hidden: true });
  chooser.addEventListener("change", () =>
    upload([...(chooser.files ?? [])]).then(() => (chooser.value = "")),
  );
  return [
    chooser,
    button([icon("upload"), t("Add match files")], () => chooser.click(), { class: "primary" }),
  ];
}

/** @param {number} due */
function practiceCard(due) {
  const link = h(
    "a",
    { class: classes({ button: true, primary: due }), href: "#/practice" },
    t("Practise"),
  );
  return [
    h("h2", {}, t("Learn from your mistakes")),
    h(
      "div",
      { class: "row spread" },
      h(
        "p",
        { class: "muted" },
        plural("{count} position is due", "{count} positions are due", due),
      ),
      link,
    ),
    h("a", { href: "#/practice/puzzles" }, t("Solve puzzles")),
  ];
}

/**
 * @param {MatchView[]} matches
 * @param {string} chosen
 * @param {(name: string) => unknown} choose
 */
function gameFilter(matches, chosen, choose) {
  const names = [...new Set([...matches.map(({ name }) => name), chosen].filter(Boolean))];
  const menu = select(
    [["", t("All games")], ...names.map((name) => /** @type {[string, string]} */ ([name, name]))],
    chosen,
    choose,
  );
  menu.ariaLabel = t("Game");
  return (names.length > 1 || Boolean(chosen)) && menu;
}

/**
 * @param {MatchView} match
 * @param {() => unknown} changed
 */
function matchRow(match, changed) {
  const { id, players, score, winner, review } = match;
  const title = players.join(" – ");
  async function remove() {
    if (
      await ask(t("Delete this match?"), title, [
        [false, t("Cancel")],
        [true, t("Delete")],
      ])
    )
      await api.delete("/library/matches/{match_id}", { match_id: id }).then(changed);
  }
  const sides = [0, 1].map((player) =>
    h(
      "span",
      { class: classes({ winner: player === winner }) },
      playerName(players[player], player),
    ),
  );
  const ratings = review.status === "done" && `PR ${review.pr.map(rating).join(" / ")}`;
  return h(
    "li",
    {},
    h(
      "a",
      { href: `#/review/${id}` },
      h("span", { class: "who" }, sides[0], " – ", sides[1]),
      h("span", { class: "tally" }, score.join("–")),
      h(
        "span",
        { class: "muted small" },
        [dayName(match.date), match.name, lengthName(match.length)].join(" · "),
      ),
      h("span", { class: "muted small tally" }, isBeingAnalysed(match) ? t("Analysing…") : ratings),
    ),
    match.me === null &&
      players.includes("") &&
      iconButton("people", t("Which side was mine"), () =>
        dialog(t("Which side was mine"), sideField(match, changed)),
      ),
    iconButton("trash", t("Delete"), remove),
  );
}
