// A live table. The server sends each viewer a screen: the prompt, the choices with their prices,
// and the result. This page animates the actions that arrive, and then draws the latest screen.
import { api } from "../app/api.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { refill } from "../app/live.js";
import { go } from "../app/router.js";
import { numbering } from "../board/labels.js";
import { linesOf, MoveList } from "../stage/move-list.js";
import { announce } from "../stage/result.js";
import { Stage } from "../stage/stage.js";
import { turnNotice } from "../stage/turn-notice.js";
import { Animator } from "./animator.js";
import { dueChoices } from "./choices.js";
import { clocksOf } from "./clocks.js";
import { offerAfterPlay } from "./finished.js";
import { heading } from "./heading.js";
import { TableInput } from "./input.js";
import { offerLink, offerSeat } from "./invitation.js";
import { notesOf } from "./notes.js";
import { Seat } from "./seat.js";
import { turnAlert } from "./turn-alert.js";

/** @import { Step } from "../app/actions.js" */
/** @import { Route } from "../app/router.js" */
/** @import { EventView, MomentView, TableView } from "../app/schema.js" */
/** @import { Command } from "./connection.js" */

const TICK = 200;
/** For so many milliseconds after a game's last action, a press is taken for a double click. */
const DOUBLE_CLICK = 600;
/** After so many milliseconds without an answer, the page says that it is still sending. */
const SLOW = 2000;

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function render(root, route) {
  const which = { table_id: route.path[1], numbering: numbering() };
  const table = await api.get("/tables/{table_id}", which);
  if (!route.signal.aborted) new TablePage(root, table, route);
}

class TablePage {
  #moveList = new MoveList();
  #offline = h("p", { class: "notice remark offline", role: "alert" });
  /** @type {EventView[]} */
  #pending = [];
  #animating = false;
  /** What the controls were drawn from. While that is unchanged they are left alone. */
  #drawnFrom = "";
  #controls = new AbortController();
  /** @type {{id: string, steps: Step[]} | undefined} A half-made play, and its moment. */
  #draft;
  #alert = turnAlert();
  #sentAt = -Infinity;
  /** @type {AbortController | undefined} The controls whose command has not been answered. */
  #sendingFrom;
  /** Aborted when a game ends or starts, which is when the result comes, goes or changes. */
  #game = new AbortController();
  #result = "";
  #stage;
  #animator;
  #seat;
  #route;
  #rematch;
  #tickers;

  /**
   * @param {HTMLElement} root
   * @param {TableView} table
   * @param {Route} route
   */
  constructor(root, table, route) {
    this.#route = route;
    this.#rematch = table.state.rematch.table;
    const stage = (this.#stage = new Stage(root, route.signal));
    this.#animator = new Animator(stage);
    this.#seat = new Seat(table, this, route.signal);
    stage.element.classList.add("table");
    stage.element.append(this.#offline);
    fill(stage.panel, this.#moveList.element);
    this.#tickers = [clocksOf(stage, this.#seat), notesOf(stage, this.#seat)];
    const timer = setInterval(() => this.#tick(), TICK);
    route.signal.addEventListener("abort", () => (clearInterval(timer), this.#controls.abort()));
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
    this.#stage.names = this.#seat.table.screen.names;
    this.presence();
    this.#pending.push(...events);
    if (this.#animating) return;
    this.#animating = true;
    try {
      for (let event; !this.#route.signal.aborted && (event = this.#pending.shift());) {
        this.#withdrawControls();
        if (!["resign", "decline"].includes(event.action.type)) this.#draft = undefined;
        await this.#animator.animate(event);
        this.#drawMoveList(event.ply + 1);
      }
    } finally {
      this.#animating = false;
    }
    if (!this.#route.signal.aborted) this.#drawScreen();
  }

  presence() {
    const { table, present, online } = this.#seat;
    const { you, state, screen } = table;
    fill(this.#offline, !online && t("The connection is lost. Trying again…"));
    const game = [table.name, table.terms, table.moment.rules];
    const shown = [you, state.status, state.help_votes, game, present.spectators];
    refill(this.#stage.heading, [shown, screen.exits.length > 0], () =>
      heading(this.#stage, this.#seat, () => this.#game.signal),
    );
    if (!online) this.#sayUnsent();
    this.#tick();
  }

  /** The controls have gone, so the prompt must stop asking for the decision. */
  #sayUnsent() {
    if (this.#sendingFrom !== this.#controls) return;
    const { online } = this.#seat;
    this.#stage.say(
      online ? t("Sending…") : t("This will be sent when the connection is back."),
      null,
    );
  }

  #tick() {
    for (const update of this.#tickers) update();
  }

  /** @param {number} plies */
  #drawMoveList(plies) {
    const { log } = this.#seat.table;
    const game = log[plies - 1]?.game;
    const lines = linesOf(log.slice(0, plies).filter((line) => line.game === game));
    this.#moveList.draw(lines, { light: () => this.#stage.board.scene.light });
  }

  #withdrawControls() {
    this.#controls.abort();
    this.#controls = new AbortController();
    this.#drawnFrom = "";
    delete this.#stage.element.dataset.ply;
  }

  #drawScreen() {
    const [stage, { table }] = [this.#stage, this.#seat];
    const { state, moment, screen } = table;
    this.#drawMoveList(state.ply);
    if (JSON.stringify(screen.result) !== this.#result) {
      this.#game.abort();
      [this.#game, this.#result] = [new AbortController(), JSON.stringify(screen.result)];
    }
    const steady = { ...screen, notes: null, exits: null, need: null, choices: dueChoices(screen) };
    const source = JSON.stringify([state.ply, state.rematch, steady]);
    if (source === this.#drawnFrom) return;
    this.#withdrawControls();
    this.#drawnFrom = source;
    stage.labels = screen.labels;
    // A finished game's moment still has the score with which the game began.
    if (screen.result) this.#animator.show({ ...moment, score: state.score });
    else if (stage.moment !== moment) this.#animator.restart(moment);
    else if (screen.input) this.#animator.show(moment);
    stage.element.classList.toggle("waiting", state.status === "waiting");
    stage.element.classList.toggle("over", state.status === "over");
    this.#alert(table);
    this.#say();
    this.#offer(moment);
    if (screen.result) stage.holdButtons(this.#sentAt + DOUBLE_CLICK - performance.now());
    if (screen.your_turn || screen.result) stage.reveal();
    stage.element.dataset.turn = screen.your_turn ? "yours" : "theirs";
    stage.element.dataset.ply = `${state.ply}`;
  }

  #say() {
    const { prompt, result, occasion, invitation, input } = this.#seat.table.screen;
    const invited = this.#route.query.has("invite") && input?.kind !== "join" && invitation;
    const text = result
      ? [announce(result.title, result.detail), prompt !== result.title && h("p", {}, prompt)]
      : prompt;
    const notice = invited ? h("p", { class: "notice small" }, invitation) : turnNotice(occasion);
    this.#stage.say(text, notice);
  }

  /** @param {MomentView} moment */
  #offer({ id }) {
    const [stage, seat] = [this.#stage, this.#seat];
    const { state, screen } = seat.table;
    const invite = this.#route.query.get("invite");
    if (state.rematch.table && !this.#rematch && seat.me !== undefined)
      go(`/table/${state.rematch.table}`);
    else if (state.status === "over") offerAfterPlay(stage, seat);
    else if (screen.input?.kind === "invite") offerLink(stage, seat);
    else if (screen.input?.kind === "join" && invite) offerSeat(stage, seat, invite);
    else
      new TableInput(stage, seat.table, {
        signal: this.#controls.signal,
        send: (command) => this.#send(command),
        steps: this.#draft?.id === id ? this.#draft.steps : [],
        onSteps: (steps) => (this.#draft = { id, steps }),
      }).draw();
  }

  /**
   * The controls go at once. They come back only if the command changes nothing.
   * @param {Command} command
   */
  async #send(command) {
    const controls = this.#controls;
    controls.abort();
    delete this.#stage.element.dataset.ply;
    this.#stage.offer();
    this.#sentAt = performance.now();
    if (command.do === "act") this.#animator.madeHere = command.ply;
    this.#sendingFrom = controls;
    const slow = setTimeout(() => this.#sayUnsent(), this.#seat.online ? SLOW : 0);
    try {
      await this.#seat.send(command);
    } finally {
      clearTimeout(slow);
      if (this.#sendingFrom === controls) this.#sendingFrom = undefined;
      if (controls === this.#controls) {
        this.#drawnFrom = "";
        this.advance([]);
      }
    }
  }
}
