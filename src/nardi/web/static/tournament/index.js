// A tournament's live page, `#/tournament/ID`. With `/screen` it is laid out for a projector.
// `?join=`, `?organise=` and `?entrant=&key=` are the links that grant roles.
import { api } from "../app/api.js";
import { button, iconButton } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { refill, syncList } from "../app/live.js";
import { attempt } from "../app/notices.js";
import { rewriteAddress, setTitle } from "../app/router.js";
import { loadClubStyles } from "../club/parts.js";
import { noteDuty } from "../club/summons.js";
import { localOnlyWarning } from "../stage/analysis.js";
import { openRules } from "../stage/rules-form.js";
import { dutyCard, joinForm } from "./entry.js";
import { bracketOf, matchCard } from "./matches.js";
import { openAddPlayers, openExports, openLinks, openSettings, qrCode } from "./menus.js";
import { fitToScreen } from "./projector.js";
import { Session } from "./session.js";
import { standingsOf } from "./standings.js";

/** @import { Route } from "../app/router.js" */

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function render(root, route) {
  const { path, query, signal } = route;
  const join = query.get("join") ?? undefined;
  const [view] = await Promise.all([
    api.get("/tournaments/{tournament_id}", { tournament_id: path[1] || "-", join }),
    loadClubStyles(),
  ]);
  const session = new Session(view, join);
  const key = query.get("organise");
  if (key) {
    // The key must not stay in the address, which may be copied or end up on a projector.
    rewriteAddress(`/tournament/${view.id}`);
    await attempt(() => session.send({ do: "organise", key }));
  }
  if (!signal.aborted) new TournamentPage(root, session, route);
}

class TournamentPage {
  #heading = h("div", { class: "stack tight" });
  #trouble = h("p", { class: "notice optional", role: "alert" });
  #headline = h("p", { class: "state-line wraps", role: "status" });
  #desk = h("div", { class: "row controls optional" });
  #own = h("div", { class: "controls optional", "aria-live": "polite" });
  #invitation = h("section", { class: "card stack invitation optional" });
  #brackets = h("div", { class: "stack brackets optional" });
  #rounds = h("div", { class: "stack rounds optional" });
  #standings = h("section", { class: "card stack standings" });
  /** @type {{key: string, entrant?: number} | undefined} The link by which the visitor may join. */
  #link;
  #fit = () => {};
  #session;
  #isScreen;
  #element;

  /**
   * @param {HTMLElement} root
   * @param {Session} session
   * @param {Route} route
   */
  constructor(root, session, { path, query, signal }) {
    this.#session = session;
    this.#isScreen = path[2] === "screen";
    const key = query.get("join") ?? query.get("key");
    if (key) this.#link = { key, entrant: Number(query.get("entrant")) || undefined };
    this.#element = h(
      "div",
      { class: `page tournament ${this.#isScreen ? "screen" : ""}` },
      this.#heading,
      this.#trouble,
      this.#own,
      h("div", { class: "row spread" }, this.#headline, this.#desk),
      h(
        "div",
        { class: "boards" },
        this.#invitation,
        this.#rounds,
        this.#brackets,
        this.#standings,
      ),
    );
    fill(root, this.#element);
    if (this.#isScreen) this.#fit = fitToScreen(this.#element, signal);
    session.changed = () => signal.aborted || this.#draw();
    session.follow(signal, (failure) => fill(this.#trouble, failure?.message));
    this.#draw();
  }

  #draw() {
    const session = this.#session;
    const { view } = session;
    const { name, terms, status, organiser, entrant, links } = view;
    setTitle(!this.#isScreen && view.duty?.pairing ? `● ${view.duty.title}` : name);
    this.#element.dataset.status = status;
    this.#element.dataset.system = view.system;
    refill(this.#heading, [name, terms, links], () => this.#title());
    refill(this.#headline, view.headline, () => view.headline);
    refill(this.#desk, [organiser, view.next, status], () => organiser && this.#deskButtons());
    const invites =
      view.open && !view.no_entry && (this.#isScreen || (organiser && !view.rounds.length));
    refill(this.#invitation, [invites, links.join], () => invites && this.#invite());
    if (!this.#isScreen) this.#drawOwn();
    this.#drawRounds();
    this.#drawBrackets();
    const { standings } = view;
    refill(this.#standings, [standings, status, organiser, entrant], () => standingsOf(session));
    this.#fit();
  }

  #title() {
    const session = this.#session;
    const { name, terms, links } = session.view;
    return [
      h(
        "div",
        { class: "row spread" },
        h("h1", { class: "wraps" }, name),
        h(
          "div",
          { class: "row controls" },
          iconButton("book", t("Rules"), () => openRules(session.view)),
          iconButton("link", t("Share"), () => openLinks(session)),
          iconButton("download", t("Download"), () => openExports(session)),
          h(
            "a",
            { class: "button quiet", href: links.screen?.replace(/^[^#]*/, "") },
            t("Projector"),
          ),
        ),
      ),
      h("p", { class: "muted" }, terms.join(" · ")),
    ];
  }

  #deskButtons() {
    const session = this.#session;
    const { next, status } = session.view;
    return [
      next && session.button(next),
      status !== "finished" && button(t("Add players"), () => openAddPlayers(session)),
      button(t("Manage"), () => openSettings(session)),
    ];
  }

  #invite() {
    const { links } = this.#session.view;
    const joinToo = () => {
      this.#link = { key: new URLSearchParams(links.join?.split("?")[1]).get("join") ?? "" };
      this.#drawOwn();
      this.#own.scrollIntoView({ block: "nearest" });
    };
    return (
      links.join && [
        h("h2", {}, t("Scan to join")),
        qrCode(links.join),
        localOnlyWarning(links),
        h(
          "div",
          { class: "row controls" },
          button(t("Share the link"), () => openLinks(this.#session)),
          button(t("I play too"), joinToo),
        ),
      ]
    );
  }

  #drawOwn() {
    const session = this.#session;
    const { id, duty, entrant, no_entry, open } = session.view;
    const link = entrant === null ? this.#link : undefined;
    const joined = () => ((this.#link = undefined), rewriteAddress(`/tournament/${id}`));
    if (duty) noteDuty(duty);
    refill(this.#own, link ? [link, no_entry, open] : [duty], () =>
      link ? joinForm(session, link, joined) : duty && dutyCard(session, duty),
    );
  }

  /**
   * The newest round comes first. Beside a bracket, and on a projector, there are only the matches
   * that are being played; and a round's cards are redrawn one by one, so that none moves.
   */
  #drawRounds() {
    const session = this.#session;
    const { rounds, round_titles, brackets, entrant } = session.view;
    const shown = rounds
      .map((pairings, index) => ({
        index,
        title: round_titles[index],
        pairings: pairings.filter(({ state }) => !brackets.length || state === "open"),
      }))
      .filter(
        ({ index, pairings }) =>
          pairings.length && (!this.#isScreen || (!brackets.length && index === rounds.length - 1)),
      )
      .reverse();
    syncList(
      this.#rounds,
      shown.map(({ index, title }) => ({ index, title })),
      ({ index }) => index,
      ({ title }) =>
        h("section", { class: "stack tight" }, h("h2", {}, title), h("div", { class: "cards" })),
    );
    shown.forEach(({ pairings }, place) =>
      syncList(
        this.#rounds.children[place].children[1],
        pairings.map((pairing) => ({ pairing, entrant })),
        ({ pairing }) => pairing.id,
        ({ pairing }) => matchCard(session, pairing),
      ),
    );
  }

  #drawBrackets() {
    const { brackets, rounds, entrant } = this.#session.view;
    const scrollers = () => [...this.#brackets.querySelectorAll(".bracket")];
    const scrolled = scrollers().map(({ scrollLeft }) => scrollLeft);
    refill(this.#brackets, [brackets, brackets.length && rounds, entrant], () =>
      brackets.map((bracket) =>
        h(
          "section",
          { class: "stack tight" },
          h("h2", {}, bracket.title),
          bracketOf(this.#session, bracket),
        ),
      ),
    );
    scrollers().forEach((each, index) => (each.scrollLeft = scrolled[index] ?? 0));
  }
}
