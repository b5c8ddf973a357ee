// `#/club` lists the tournaments beside the ladder, and `#/club/new` makes one.
import { api } from "../app/api.js";
import { button, field, select } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { rewriteAddress, setTitle } from "../app/router.js";
import { remember } from "../app/storage.js";
import { loadGames } from "../stage/rules-form.js";
import { tournamentForm } from "./new-tournament.js";
import { dataTable, dateOf, loadClubStyles, playerLink, recordColumn } from "./parts.js";

/** @import { LadderView, TournamentSummary } from "../app/schema.js" */

const [FEW, ALL] = [12, 1000];
const STATUS = { entries: t("Taking entries"), playing: t("In progress"), finished: t("Finished") };

/**
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, { path, query }) {
  if (path[1] === "new") {
    setTitle(t("New tournament"));
    const [games] = await Promise.all([loadGames(), loadClubStyles()]);
    const title = h("h1", {}, t("New tournament"));
    return fill(root, h("div", { class: "page narrow" }, title, tournamentForm(games)));
  }
  setTitle(t("Club"));
  const [lists, ladder] = [h("div", { class: "stack" }), h("section", { class: "card stack" })];
  await Promise.all([
    drawTournaments(lists, FEW),
    drawLadder(ladder, query.get("variant") ?? undefined),
    loadClubStyles(),
  ]);
  const create = h("a", { class: "button primary", href: "#/club/new" }, t("New tournament"));
  return fill(
    root,
    h(
      "div",
      { class: "page" },
      h("div", { class: "row spread" }, h("h1", {}, t("Club")), create),
      h("div", { class: "halves" }, lists, ladder),
    ),
  );
}

/**
 * @param {HTMLElement} element
 * @param {number} limit
 */
async function drawTournaments(element, limit) {
  const { tournaments } = await api.get("/tournaments", { limit });
  const [own, others] = [true, false].map((kind) =>
    tournaments.filter(({ mine }) => mine === kind),
  );
  if (own.some(({ status }) => status !== "finished")) remember("in-tournament", true);
  /** @type {(title: string, listed: TournamentSummary[]) => import("../app/dom.js").Child} */
  const part = (title, listed) =>
    listed.length > 0 && [h("h2", {}, title), h("div", { class: "tiles" }, listed.map(tile))];
  const none = t(
    "There are no tournaments yet. Run one for people at real boards, online, or both.",
  );
  fill(
    element,
    part(t("Your tournaments"), own),
    part(t("Tournaments"), others),
    !tournaments.length && h("p", { class: "muted" }, none),
    Math.max(own.length, others.length) === FEW &&
      limit === FEW &&
      button(t("Show more"), () => drawTournaments(element, ALL)),
  );
}

/** @param {TournamentSummary} tournament */
function tile({ id, name, terms, status, created }) {
  return h(
    "a",
    { class: "card tile", href: `#/tournament/${id}` },
    h("strong", {}, name),
    h("span", { class: "small" }, `${STATUS[status]} · ${dateOf(created)}`),
    h("span", { class: "muted small" }, terms.join(" · ")),
  );
}

/**
 * @param {HTMLElement} element
 * @param {string | undefined} variant
 */
async function drawLadder(element, variant) {
  const ladder = await api.get("/ladder", { variant });
  const rungs = h("div", { class: "stack" }, rungsOf(ladder));
  /** @param {string} variant */
  async function choose(variant) {
    fill(rungs, rungsOf(await api.get("/ladder", { variant })));
    rewriteAddress(`/club?variant=${variant}`);
  }
  /** @type {import("../app/controls.js").Choices} */
  const games = ladder.games.map(({ id, name }) => [id, name]);
  fill(
    element,
    h(
      "div",
      { class: "row spread" },
      h("h2", {}, t("Ratings")),
      ladder.me && playerLink({ player: ladder.me, name: t("Your page") }),
    ),
    field(t("Game"), select(games, ladder.variant, choose)),
    rungs,
  );
}

/** @param {LadderView} ladder */
function rungsOf({ players, me }) {
  const how = t(
    "Tournament matches and rated games count. Everybody starts at 1500, and a longer match counts for more.",
  );
  const records = recordColumn(players);
  const rows = players.map((rung) => [
    rung.place,
    [playerLink(rung), rung.guest && h("span", { class: "muted small" }, ` · ${t("guest")}`)],
    h("strong", {}, Math.round(rung.rating)),
    records.cell(rung),
    rung.experience,
  ]);
  const experience = h("abbr", { title: t("The lengths of all matches, added up") }, t("Exp."));
  return [
    rows.length > 0 &&
      dataTable(
        [
          ["#", "place"],
          [t("Player"), "who"],
          [t("Rating")],
          [records.heading],
          [experience, "minor"],
        ],
        rows,
        players.findIndex(({ player }) => player === me),
      ),
    h("p", { class: "muted small" }, how),
  ];
}
