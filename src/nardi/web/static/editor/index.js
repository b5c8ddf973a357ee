// The analysis board: paste or set up a position, see the engine's view, and try moves from it.
import { api } from "../app/api.js";
import { button, iconButton } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { describeError } from "../app/errors.js";
import { t } from "../app/i18n.js";
import { icon } from "../app/icons.js";
import { rewriteAddress, setTitle } from "../app/router.js";
import { lengthName } from "../app/words.js";
import { playOnLink, rolloutButton, sharePosition } from "../stage/analysis.js";
import { decide } from "../stage/decide.js";
import { hintView } from "../stage/hint.js";
import { gameResult } from "../stage/result.js";
import { gameSelect, loadGames, openRules } from "../stage/rules-form.js";
import { Stage } from "../stage/stage.js";
import { edit } from "./editing.js";
import { positionOpener } from "./opening.js";

/** @import { Action } from "../app/actions.js" */
/** @import { HintView, MomentView, PositionRequest, VariantsView } from "../app/schema.js" */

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

  /** @param {MomentView} moment */
  #open(moment) {
    if (this.#signal.aborted) return;
    const stage = this.#stage;
    const signal = this.#changeMode();
    const position = moment.id;
    this.#history.push(moment);
    rewriteAddress(`/position?id=${position}`);
    stage.show(moment);
    fill(stage.heading, this.#heading(moment));
    fill(stage.panel, this.#loader(moment, signal));
    if (moment.result) return stage.prompt(gameResult(stage, moment));
    /** @param {Action} action */
    const submit = async (action) =>
      this.#open((await api.post("/position/apply", { position, action })).moment);
    const mover = decide(stage, moment, { signal, submit, named: true, typed: true }) ?? undefined;
    /** @param {HintView} hint */
    function advise(hint) {
      if (signal.aborted) return;
      if (hint.games) mover?.follow([]);
      const actions = h(
        "div",
        { class: "row wide" },
        rolloutButton(moment, hint, advise),
        playOnLink(moment),
      );
      fill(
        stage.advice,
        h("div", { class: "stack tight" }, hintView(stage.board, moment, hint, { mover }), actions),
      );
    }
    /** @param {string} text */
    const say = (text) =>
      signal.aborted ||
      fill(
        stage.advice,
        h(
          "div",
          { class: "stack tight" },
          text && h("p", { class: "muted" }, text),
          playOnLink(moment),
        ),
      );
    say(hasChoice(moment) ? t("Analysing…") : "");
    if (hasChoice(moment))
      api.post("/hint", { position }).then(advise, (error) => say(describeError(error)));
  }

  /** @param {MomentView} moment */
  #heading(moment) {
    const back = () => this.#open(this.#history.splice(-2)[0]);
    const rearrange = () =>
      edit(this.#stage, moment, {
        games: this.#games,
        done: (edited) => this.#open(edited),
        signal: this.#changeMode(),
      });
    return [
      h("h1", {}, t("Analysis board")),
      h("p", { class: "muted small" }, `${moment.rules.name} · ${lengthName(moment.match_length)}`),
      h(
        "div",
        { class: "tools" },
        button([icon("pencil"), t("Edit")], rearrange, { class: "quiet" }),
        iconButton("undo", t("Back one step"), back, { disabled: this.#history.length < 2 }),
        iconButton("book", t("Rules"), () =>
          openRules({ variant: moment.variant ?? moment.rules.id, options: moment.options }),
        ),
        iconButton("link", t("Share"), () => sharePosition(moment)),
        iconButton("flip", t("Turn the board round"), () => this.#stage.flip()),
      ),
    ];
  }

  /**
   * @param {MomentView} moment
   * @param {AbortSignal} signal
   */
  #loader(moment, signal) {
    const { variant = "backgammon" } = moment;
    /** @param {PositionRequest} request */
    const load = async (request) => this.load(await api.post("/position", request));
    return h(
      "div",
      { class: "stack" },
      positionOpener(moment, (found) => this.load(found), signal),
      gameSelect(this.#games, variant, (chosen) => load({ position: "start", variant: chosen })),
      h("a", { href: "#/enter" }, t("Enter a whole match")),
    );
  }
}

/** @param {MomentView} moment */
function hasChoice({ due, can_double, moves }) {
  return (
    can_double || due.kind === "take" || due.kind === "name_double" || Boolean(moves?.[0].length)
  );
}
