// `#/player/ID`: one player's ratings, head-to-head scores and rated matches.
import { api } from "../app/api.js";
import { field, input } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { saveName } from "../app/profile.js";
import { go, setTitle } from "../app/router.js";
import { lengthName } from "../app/words.js";
import { dataTable, dateOf, loadClubStyles, playerLink, record, recordColumn } from "./parts.js";

/** @import { GameRatingView, RatedMatchView } from "../app/schema.js" */

const RESULTS = { won: t("Won"), drawn: t("Drawn"), lost: t("Lost") };

/**
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, { path }) {
  const [player] = await Promise.all([
    api.get("/players/{player_id}", { player_id: path[1] || "-" }),
    loadClubStyles(),
  ]);
  setTitle(player.name);
  /** @param {string} name */
  const rename = (name) => saveName(name).then(() => go(`/player/${player.id}`));
  /** @type {(title: string, table: HTMLElement) => HTMLElement} */
  const card = (title, table) => h("section", { class: "card stack" }, h("h2", {}, title), table);
  const history = dataTable(
    [[t("Opponent"), "who"], [t("Result")], [t("Rating")]],
    player.history.map(historyRow),
  );
  const records = recordColumn(player.head_to_head);
  const headToHead = dataTable(
    [[t("Opponent"), "who"], [records.heading]],
    player.head_to_head.map((opponent) => [playerLink(opponent), records.cell(opponent)]),
  );
  fill(
    root,
    h(
      "div",
      { class: "page" },
      h(
        "div",
        { class: "stack tight" },
        h("h1", { class: "wraps" }, player.name),
        player.guest && h("p", { class: "muted" }, t("A guest, entered by an organiser.")),
      ),
      player.history.length
        ? [
            h("div", { class: "tiles" }, player.ratings.map(ratingTile)),
            h(
              "div",
              { class: "halves" },
              card(t("Rated matches"), history),
              card(t("Head to head"), headToHead),
            ),
          ]
        : h("p", { class: "muted" }, t("No rated matches yet.")),
      player.me &&
        h(
          "div",
          { class: "tiles" },
          field(t("Your name"), input(player.name, rename, { maxlength: 30 })),
        ),
    ),
  );
}

/** @param {GameRatingView} rating */
function ratingTile(rating) {
  return h(
    "a",
    { class: "card tile", href: `#/club?variant=${rating.game.id}` },
    h("span", {}, rating.game.name),
    h("strong", { class: "figure" }, Math.round(rating.rating)),
    h("span", { class: "muted small" }, `${record(rating)} · ${t("Exp.")} ${rating.experience}`),
  );
}

/** @param {RatedMatchView} match */
function historyRow({ at, game, length, opponent, result, rating, change, tournament, table }) {
  const where = tournament && h("a", { href: `#/tournament/${tournament.id}` }, tournament.name);
  const facts = [dateOf(at), game.name, lengthName(length)].join(" · ");
  return [
    [playerLink(opponent), h("div", { class: "muted small" }, facts, where && [" · ", where])],
    table ? h("a", { href: `#/table/${table}` }, RESULTS[result]) : RESULTS[result],
    [
      Math.round(rating),
      h(
        "div",
        { class: `small ${change < 0 ? "blunder" : "good"}` },
        `${change < 0 ? "−" : "+"}${Math.abs(change).toFixed(1)}`,
      ),
    ],
  ];
}
