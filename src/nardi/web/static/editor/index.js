// The analysis board: paste or set up a position, see the engine's view, and try moves from it.
import { api } from "../app/api.js";
import { button, iconButton } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { describeError } from "../app/errors.js";
import { t } from "../app/i18n.js";
import { icon } from "../app/icons.js";
import { rewriteAddress, setTitle } from "../app/router.js";
import { lengthName } from "../app/words.js";
import { saveButton } from "../library/saving.js";
import { playOnLink, sharePosition } from "../stage/analysis.js";
import { decide } from "../stage/decide.js";
import { gameResult } from "../stage/result.js";
import { gameChooser, onlyGames } from "../stage/game-chooser.js";
import { loadGames, openRules } from "../stage/rules-form.js";
import { Stage } from "../stage/stage.js";
import { studiedHint } from "../study/advice.js";
import { edit } from "./editing.js";
import { positionOpener } from "./opening.js";

/** @import { Action } from "../app/actions.js" */
/** @import { Child } from "../app/dom.js" */
/** @import { MomentView, PositionRequest, VariantsView } from "../app/schema.js" */

/**
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, { query, signal }) {
  setTitle(t("Analysis board"));
  const [games, first] = await Promise.all([
    loadGames(),
    api.post("/position", { position: query.get("id") ?? "start" }),
  ]);
  if (!signal.aborted) new AnalysisBoard(new Stage(root, signal), games, signal).load(first);
}

class AnalysisBoard {
  /** @type {MomentView[]} The moments that led here, this one last. */
  #history = [];
  #mode = new AbortController();
  #subtitle = h("p", { class: "muted small" });
  #stage;
  #games;
  #signal;

  /**
   * @param {Stage} stage
   * @param {VariantsView} games
   * @param {AbortSignal} signal
   */
  constructor(stage, games, signal) {
    this.#stage = stage;
    this.#games = games;
    stage.element.classList.add("study");
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#mode.abort());
  }

  /** @param {MomentView} moment */
  load(moment) {
    this.#stage.board.update({ viewer: moment.player });
    this.#open(moment);
  }

  #changeMode() {
    this.#mode.abort();
    this.#mode = new AbortController();
    fill(this.#stage.advice);
    return this.#mode.signal;
  }

  /**
   * @param {MomentView} moment
   * @param {"master" | "grandmaster"} level
   */
  #open(moment, level = "master") {
    if (this.#signal.aborted) return;
    const stage = this.#stage;
    const signal = this.#changeMode();
    const position = moment.id;
    this.#history.push(moment);
    this.#name(moment);
    stage.show(moment);
    const back = () => this.#open(this.#history.splice(-2)[0]);
    this.#drawHeading(
      async () => moment,
      button([icon("pencil"), t("Edit")], () => this.#edit(moment), { class: "quiet" }),
      iconButton("undo", t("Back one step"), back, { disabled: this.#history.length < 2 }),
      saveButton(() => position),
    );
    fill(stage.panel, this.#loader(moment, signal));
    if (moment.result) return stage.prompt(gameResult(stage, moment));
    /** @param {Action} action */
    const submit = async (action) =>
      this.#open((await api.post("/position/apply", { position, action })).moment);
    const mover = decide(stage, moment, { signal, submit, named: true, typed: true }) ?? undefined;
    /** @param {() => Child} content */
    const show = (content) =>
      signal.aborted ||
      fill(stage.advice, h("div", { class: "stack tight" }, content(), playOnLink(moment)));
    /** @param {string} text */
    const say = (text) => show(() => text && h("p", { class: "muted" }, text));
    if (moment.due.kind === "resignation") return say("");
    say(t("Analysing…"));
    const name = stage.name(moment.due.player ?? moment.player);
    const deeper = () => this.#open(this.#history.splice(-1)[0], "grandmaster");
    api.ask("/hint", { position, level }, signal).then(
      (hint) =>
        show(() => [
          studiedHint(stage, moment, hint, { signal, mover, name }),
          level === "master" && button(t("Ask the grandmaster"), deeper),
        ]),
      (error) => say(describeError(error)),
    );
  }

  /** @param {MomentView} moment */
  #edit(moment) {
    const edited = edit(this.#stage, moment, {
      games: this.#games,
      shown: (moment) => this.#name(moment),
      done: (moment) => this.#open(moment),
      signal: this.#changeMode(),
    });
    const discard = () => this.#open(this.#history.splice(-1)[0]);
    const pressed = { class: "quiet", "aria-pressed": true };
    this.#drawHeading(
      edited,
      button([icon("pencil"), t("Edit")], async () => this.#open(await edited()), pressed),
      iconButton("undo", t("Discard the edits"), discard),
    );
  }

  /** @param {MomentView} moment It is what a reload opens. */
  #name(moment) {
    rewriteAddress(`/position?id=${moment.id}`);
    fill(this.#subtitle, `${moment.rules.name} · ${lengthName(moment.match_length)}`);
  }

  /**
   * @param {() => Promise<MomentView>} current The position on the board, with any edits.
   * @param {...HTMLElement} first
   */
  #drawHeading(current, ...first) {
    async function explain() {
      const { variant, rules, options } = await current();
      await openRules({ variant: variant ?? rules.id, options });
    }
    fill(
      this.#stage.heading,
      h("h1", {}, t("Analysis board")),
      this.#subtitle,
      h(
        "div",
        { class: "tools" },
        first,
        iconButton("book", t("Rules"), explain),
        iconButton("link", t("Share"), async () => sharePosition(await current())),
        iconButton("flip", t("Turn the board round"), () => this.#stage.flip()),
      ),
    );
  }

  /**
   * @param {MomentView} moment
   * @param {AbortSignal} signal
   */
  #loader(moment, signal) {
    const { variant = "backgammon" } = moment;
    const singleGames = onlyGames(this.#games, ({ games }) => games.length === 0);
    /** @param {PositionRequest} request */
    const load = async (request) => this.load(await api.post("/position", request));
    return h(
      "div",
      { class: "stack" },
      positionOpener(moment, (found) => this.load(found), signal),
      gameChooser(singleGames, variant, (chosen) => load({ position: "start", variant: chosen })),
      h(
        "div",
        { class: "stack tight" },
        h("a", { href: "#/enter" }, t("Enter a whole match")),
        h(
          "a",
          {
            href: `#/study/book?game=${moment.rules.direction === "same" ? "long" : "backgammon"}`,
          },
          t("Opening book"),
        ),
        h("a", { href: `#/study/equities?game=${variant}` }, t("Match equity table")),
        h("a", { href: "#/study/rollouts" }, t("My rollouts")),
      ),
    );
  }
}
