import { api } from "../app/api.js";
import { button } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { refill } from "../app/live.js";
import { go, setTitle } from "../app/router.js";
import { settings } from "../app/settings.js";
import { LEVEL_NAMES, playerName } from "../app/words.js";
import { decide } from "../stage/decide.js";
import { linesOf, MoveList } from "../stage/move-list.js";
import { gameResult } from "../stage/result.js";
import { Stage } from "../stage/stage.js";
import { Animator, whatIsAwaited } from "./animator.js";
import { runClocks } from "./clocks.js";
import { heading } from "./heading.js";
import { Seat } from "./seat.js";
import { consultTutor } from "./tutor.js";
import { showEnd, showWaiting } from "./waiting.js";

/** @import { Action } from "../app/actions.js" */
/** @import { EventView, MomentView, TableView } from "../app/schema.js" */
/** @import { Route } from "../app/router.js" */

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function render(root, route) {
  const table = await api.get("/tables/{table_id}", { table_id: route.path[1] });
  if (!route.signal.aborted) new TablePage(root, table, route);
}

class TablePage {
  #moveList = new MoveList();
  #offline = h("p", { class: "notice remark offline", role: "alert" });
  /** @type {EventView[]} */
  #pending = [];
  #animating = false;
  /** What the prompt was made for: while that stands, a play half made is left alone. */
  #prompted = "";
  #question = new AbortController();
  #stage;
  #animator;
  #seat;
  #route;
  #rematch;

  /**
   * @param {HTMLElement} root
   * @param {TableView} table
   * @param {Route} route
   */
  constructor(root, table, route) {
    this.#route = route;
    this.#rematch = table.state.rematch.table;
    this.#stage = new Stage(root, route.signal);
    this.#animator = new Animator(this.#stage);
    this.#seat = new Seat(table, this, route.signal);
    this.#stage.element.append(this.#offline);
    fill(this.#stage.panel, this.#moveList.element);
    route.signal.addEventListener("abort", () => this.#question.abort());
    runClocks(this.#stage, this.#seat, route.signal);
    this.reset();
  }

  reset() {
    const { you } = this.#seat.table;
    const numbered = you.length === 1 ? you[0] : undefined;
    if (numbered !== this.#animator.numbered) this.#stage.board.update({ viewer: numbered ?? 0 });
    this.#animator.numbered = numbered;
    this.#pending = [];
    this.advance([]);
  }

  /** @param {EventView[]} events */
  async advance(events) {
    const { players } = this.#seat.table.state;
    this.#stage.names = players.map((player, index) =>
      player?.engine
        ? `${t("Computer")} · ${LEVEL_NAMES[player.engine]}`
        : playerName(player?.name ?? "…", index),
    );
    this.presence();
    this.#pending.push(...events);
    if (this.#animating) return;
    this.#animating = true;
    for (let event; !this.#route.signal.aborted && (event = this.#pending.shift());) {
      this.#withdrawQuestion();
      await this.#animator.animate(event);
      this.#drawMoveList(event.ply + 1);
    }
    this.#animating = false;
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
  #drawMoveList(plies) {
    const { log } = this.#seat.table;
    const game = log[plies - 1]?.game;
    const lines = linesOf(log.slice(0, plies).filter((entry) => entry.game === game));
    this.#moveList.draw(lines, { light: () => this.#stage.board.scene.light });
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
    if (moment.result || state.outcome) this.#animator.show({ ...moment, score: state.score });
    else if (stage.moment !== moment) this.#animator.restart(moment);
    else if (moment.due.kind === "play") this.#animator.show(moment);
    this.#drawMoveList(state.ply);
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

  /** @param {MomentView} moment */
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

  /** @param {MomentView} moment */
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

  /** @param {MomentView} moment */
  #ask(moment) {
    const { id, state, you, dice } = this.#seat.table;
    const { signal } = this.#question;
    const hint = (/** @type {Action | undefined} */ action = undefined) =>
      api.post("/tables/{table_id}/hint", { action }, { table_id: id });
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
    this.#animator.madeHere = ply;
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
