// A match as a card, and the rounds and brackets that are made of such cards.
import { api } from "../app/api.js";
import { button } from "../app/controls.js";
import { classes, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { go } from "../app/router.js";
import { rating } from "../app/words.js";
import { openMatchMenu } from "./menus.js";

/** @import { BracketPlace, BracketView, PairingView } from "../app/schema.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {PairingView} pairing
 */
export function matchCard(session, pairing) {
  const { id, players, entrants, board, state, winner, score, pr, note, table } = pairing;
  const sides = players.map((name, side) => {
    const mark = state === "drawn" ? "½" : winner === side && "✓";
    return h(
      "div",
      { class: classes({ side: true, winner: winner === side, loser: winner === 1 - side }) },
      h("span", { class: "wraps" }, name),
      pr && h("span", { class: "muted small" }, `PR ${rating(pr[side])}`),
      h("span", { class: "mark" }, score ? score[side] : mark),
      winner === side && h("span", { class: "unseen" }, t("Won")),
    );
  });
  async function review() {
    const route = "/tournaments/{tournament_id}/pairings/{pairing}/review";
    go(`/review/${(await api.post(route, undefined, { ...session.which, pairing: id })).id}`);
  }
  const isOpen = state === "open";
  const actions = [
    table &&
      !pairing.review &&
      pairing.live &&
      h("a", { class: "button quiet", href: `#/table/${table}` }, t("Watch")),
    pairing.review && button(t("Review"), review, { class: "quiet" }),
    pairing.editable &&
      button(isOpen ? t("Result") : t("Change"), () => openMatchMenu(session, id), {
        class: isOpen && !table ? "" : "quiet",
        "data-action": "edit",
      }),
  ];
  const where = [
    board && t("Board {number}", { number: board }),
    pairing.consolation && t("Consolation"),
    note,
  ];
  const own = entrants.some((entrant) => entrant === session.view.entrant);
  return h(
    "div",
    {
      class: classes({ match: true, own, open: isOpen }),
      role: "group",
      "aria-label": players.join(" – "),
    },
    sides,
    h(
      "div",
      { class: "foot" },
      h("span", { class: "muted small wraps" }, where.filter(Boolean).join(" · ")),
      h("span", { class: "row controls" }, actions),
    ),
  );
}

/**
 * @param {Session} session
 * @param {BracketView} bracket
 */
export function bracketOf(session, { title, columns }) {
  const pairings = new Map(session.view.rounds.flat().map((pairing) => [pairing.id, pairing]));
  /** @param {BracketPlace} place */
  function card({ seats, pairing, is_empty }) {
    const paired = pairing && pairings.get(pairing);
    // The bracket's own heading says that it is the consolation.
    if (paired) return matchCard(session, { ...paired, consolation: false });
    const sides = seats.map((name) => h("div", { class: "side wraps" }, name ?? "\u00a0"));
    return !is_empty && h("div", { class: "match future" }, sides);
  }
  const drawn = columns.map(({ title, places }, index) => {
    const next = columns[index + 1]?.places.length;
    return h(
      "div",
      {
        class: classes({
          column: true,
          merging: next && next < places.length,
          level: next === places.length,
        }),
      },
      h("h3", {}, title),
      places.map((place) =>
        h("div", { class: classes({ slot: true, vacant: place.is_empty }) }, card(place)),
      ),
    );
  });
  return h("div", { class: "bracket", role: "group", "aria-label": title, tabindex: 0 }, drawn);
}
