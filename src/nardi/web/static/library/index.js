import { api, download } from "../app/api.js";
import { ask, button, iconButton, select } from "../app/controls.js";
import { classes, fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { icon } from "../app/icons.js";
import { attempt } from "../app/notices.js";
import { rewriteAddress, setTitle } from "../app/router.js";
import { dayName, lengthName, playerName, rating } from "../app/words.js";
import { aliasesForm, offerToAdopt, showLibraryLink } from "./owner.js";
import { progressChart } from "./progress.js";
import { isBeingAnalysed } from "./shapes.js";
import { upload } from "./upload.js";

/** @import { LibraryMatch } from "./shapes.js" */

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
  const [chart, practice, names, list] = [0, 1, 2, 3].map(() =>
    h("section", { class: "card stack tight" }),
  );
  const filter = h("div");
  let [game, poll] = ["", 0];

  async function refresh() {
    clearTimeout(poll);
    /** @type {{aliases: string[], matches: LibraryMatch[], due: number}} */
    const { aliases, matches, due } = await api.get("/library");
    if (signal.aborted) return;
    const shown = matches.filter(({ name }) => !game || name === game);
    fill(chart, progressChart(shown));
    fill(practice, practiceCard(due));
    if (!names.contains(document.activeElement) || document.activeElement?.tagName === "BUTTON")
      fill(names, aliasesForm(aliases, matches, refresh));
    if (!filter.contains(document.activeElement))
      fill(
        filter,
        gameFilter(matches, game, (name) => ((game = name), refresh())),
      );
    fill(
      list,
      shown.length
        ? matchList(shown, refresh)
        : h(
            "p",
            { class: "muted" },
            t(
              "No matches yet. Drop match files anywhere on this page: .mat, .txt, .sgf, .xg or a Nardi record.",
            ),
          ),
    );
    if (matches.some(isBeingAnalysed)) poll = setTimeout(() => attempt(refresh), POLL);
  }

  await refresh();
  signal.addEventListener("abort", () => clearTimeout(poll));
  fill(
    root,
    h(
      "div",
      { class: "page" },
      h(
        "div",
        { class: "row spread" },
        h("h1", {}, t("Library")),
        h(
          "div",
          { class: "row wide" },
          h("a", { class: "button", href: "#/enter" }, icon("pencil"), t("Enter a match")),
          uploadButton(),
        ),
      ),
      h("div", { class: "overview" }, chart, h("div", { class: "stack" }, practice, names)),
      h("div", { class: "row spread" }, h("h2", {}, t("Matches")), filter),
      list,
      h(
        "div",
        { class: "row" },
        button([icon("link"), t("Use on another device")], showLibraryLink, { class: "quiet" }),
        button(
          [icon("download"), t("Export everything")],
          () => download("/library/export", "nardi-library.zip"),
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
      h("p", { class: "muted" }, t("Positions due: {count}", { count: due })),
      link,
    ),
  ];
}

/**
 * @param {LibraryMatch[]} matches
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
 * @param {LibraryMatch[]} matches
 * @param {() => unknown} changed
 */
function matchList(matches, changed) {
  const rows = matches.map((match) => {
    const { id, players, score, winner, review } = match;
    const title = players.join(" – ");
    async function remove() {
      if (
        await ask(t("Delete this match?"), title, [
          [false, t("Cancel")],
          [true, t("Delete")],
        ])
      )
        await api.delete(`/library/matches/${id}`).then(changed);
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
        h(
          "span",
          { class: "muted small tally" },
          isBeingAnalysed(match) ? t("Analysing…") : ratings,
        ),
      ),
      iconButton("trash", t("Delete"), remove),
    );
  });
  return h("ul", { class: "matches" }, rows);
}
