import { api } from "../app/api.js";
import { button } from "../app/controls.js";
import { fill, h, refill } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { go, setTitle } from "../app/router.js";
import { settings } from "../app/settings.js";
import { LEVELS, playerName } from "../app/words.js";
import { decide } from "../stage/decide.js";
import { gameResult } from "../stage/result.js";
import { linesOf, Scoresheet } from "../stage/scoresheet.js";
import { Stage } from "../stage/stage.js";
import { runClocks } from "./clocks.js";
import { showEnd, showWaiting } from "./intervals.js";
import { Narrator, whatIsAwaited } from "./narrator.js";
import { Seat } from "./seat.js";
import { heading } from "./tools.js";
import { consultTutor } from "./tutor.js";

/** @import { Action, Moment } from "../app/protocol.js" */
/** @import { Route } from "../app/router.js" */
/** @import { Table, TableEvent } from "./shapes.js" */

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function render(root, route) {
  const table = await api.get(`/tables/${encodeURIComponent(route.path[1])}`);
  if (!route.signal.aborted) new TablePage(root, table, route);
}

class TablePage {
  #sheet = new Scoresheet();
  #offline = h("p", { class: "notice remark offline", role: "alert" });
  /** @type {TableEvent[]} */
  #untold = [];
  #telling = false;
  /** What the prompt was made for: while that stands, a play half made is left alone. */
  #prompted = "";
  #question = new AbortController();
  #stage;
  #narrator;
  #seat;
  #route;
  #rematch;

  /**
   * @param {HTMLElement} root
   * @param {Table} table
   * @param {Route} route
   */
  constructor(root, table, route) {
    this.#route = route;
    this.#rematch = table.state.rematch.table;
    this.#stage = new Stage(root, route.signal);
    this.#narrator = new Narrator(this.#stage);
    this.#seat = new Seat(table, this, route.signal);
    this.#stage.element.append(this.#offline);
    fill(this.#stage.panel, this.#sheet.element);
    route.signal.addEventListener("abort", () => this.#question.abort());
    runClocks(this.#stage, this.#seat, route.signal);
    this.reset();
  }

  reset() {
    const { you } = this.#seat.table;
    const numbered = you.length === 1 ? you[0] : undefined;
    if (numbered !== this.#narrator.numbered) this.#stage.board.update({ viewer: numbered ?? 0 });
    this.#narrator.numbered = numbered;
    this.#untold = [];
    this.advance([]);
  }

  /** @param {TableEvent[]} events */
  async advance(events) {
    const { players } = this.#seat.table.state;
    this.#stage.names = players.map((player, index) =>
      player?.engine
        ? `${t("Computer")} · ${LEVELS[player.engine]}`
        : playerName(player?.name ?? "…", index),
    );
    this.presence();
    this.#untold.push(...events);
    if (this.#telling) return;
    this.#telling = true;
    for (let event; !this.#route.signal.aborted && (event = this.#untold.shift());) {
      this.#withdrawQuestion();
      await this.#narrator.tell(event);
      this.#drawSheet(event.ply + 1);
    }
    this.#telling = false;
    if (!this.#route.signal.aborted) this.#prompt();
  }

  presence() {
    fill(this.#offline, !this.#seat.online && t("The connection is lost. Trying again…"));
    const { table, present } = this.#seat;
    const shown = [
      table.you,
      table.state.status,
      table.state.help_votes,
      table.moment.rules,
      present.spectators,
    ];
    refill(this.#stage.heading, shown, () => heading(this.#stage, this.#seat));
  }

  /** @param {number} plies */
  #drawSheet(plies) {
    const { log } = this.#seat.table;
    const game = log[plies - 1]?.game;
    const lines = linesOf(log.slice(0, plies).filter((entry) => entry.game === game));
    this.#sheet.draw(lines, { light: () => this.#stage.board.scene.light });
  }

  #withdrawQuestion() {
    this.#question.abort();
    this.#question = new AbortController();
    this.#prompted = "";
    delete this.#stage.element.dataset.ply;
  }

  #prompt() {
    const [stage, seat] = [this.#stage, this.#seat];
    const { state, moment, you } = seat.table;
    const mine = state.awaited.some((player) => you.includes(player));
    const ready = !state.throwing && !state.needs.includes("chain");
    const situation = JSON.stringify([
      state.ply,
      state.status,
      mine,
      ready,
      state.help,
      state.rematch,
      you,
    ]);
    if (situation === this.#prompted) return;
    this.#withdrawQuestion();
    this.#prompted = situation;
    // A finished game's moment still has the score with which the game began.
    if (moment.result || state.outcome) this.#narrator.show({ ...moment, score: state.score });
    else if (stage.moment !== moment) this.#narrator.restart(moment);
    else if (moment.due.kind === "play") this.#narrator.show(moment);
    this.#drawSheet(state.ply);
    stage.element.classList.toggle("waiting", state.status === "waiting");
    setTitle(mine && state.status === "playing" ? t("Your turn") : moment.rules.name);
    if (state.status === "waiting") showWaiting(stage, seat, this.#route.query.get("invite"));
    else if (state.status === "over") this.#end();
    else if (!mine || !ready) this.#wait(moment);
    else if (moment.result) this.#betweenGames(moment);
    else this.#ask(moment);
    stage.element.dataset.ply = `${state.ply}`;
  }

  #end() {
    const { table } = this.#seat.table.state.rematch;
    if (table && !this.#rematch && this.#seat.me !== undefined) go(`/table/${table}`);
    else showEnd(this.#stage, this.#seat);
  }

  /** @param {Moment} moment */
  #wait(moment) {
    const seat = this.#seat;
    const { claim_in } = seat.table.state;
    this.#stage.prompt(gameResult(this.#stage, moment) ?? whatIsAwaited(this.#stage, moment));
    if (claim_in === null || seat.me === undefined) return;
    const claim = button(t("Claim the abandoned game"), () => seat.send({ do: "claim" }));
    const timer = setTimeout(
      () => this.#stage.offer(claim),
      seat.heardAt + claim_in - performance.now(),
    );
    this.#question.signal.addEventListener("abort", () => clearTimeout(timer));
  }

  /** @param {Moment} moment */
  #betweenGames(moment) {
    const seat = this.#seat;
    const next = () =>
      seat.table.dice === "typed" ? this.#ask(moment) : seat.act({ type: "roll" });
    this.#stage.prompt(
      gameResult(this.#stage, moment),
      seat.table.length === 0 && button(t("End the session"), () => seat.send({ do: "leave" })),
      button(t("Next game"), next, { class: "primary", "data-key": "main" }),
    );
  }

  /** @param {Moment} moment */
  #ask(moment) {
    const { id, state, you, dice } = this.#seat.table;
    const { signal } = this.#question;
    const hint = (/** @type {Action | undefined} */ action = undefined) =>
      api.post(`/tables/${id}/hint`, { action });
    const own = you.includes(moment.due.player ?? -1);
    /** @param {Action} action */
    const submit = async (action) => {
      const advice =
        own && state.help && settings.tutor ? await consultTutor(moment, action, hint) : "go on";
      if (signal.aborted) return;
      if (advice === "hint") return this.#stage.press("hint");
      if (!advice) return mover?.follow([]);
      await this.#send(action, state.ply);
    };
    const { autoplay, autoroll } = settings;
    const asking = {
      signal,
      submit,
      autoplay,
      autoroll,
      named: you.length > 1,
      typed: dice === "typed",
    };
    const mover = decide(this.#stage, moment, { ...asking, hint: state.help ? hint : undefined });
  }

  /**
   * The board is let go at once, and asks again only if the server refuses.
   * @param {Action} action
   * @param {number} ply
   */
  async #send(action, ply) {
    this.#question.abort();
    delete this.#stage.element.dataset.ply;
    this.#stage.offer();
    this.#narrator.madeHere = ply;
    try {
      await this.#seat.act(action, ply);
    } finally {
      if (this.#question.signal.aborted && this.#seat.table.state.ply === ply) {
        this.#prompted = "";
        this.advance([]);
      }
    }
  }
}
