// Entering a match that was played over a real board, and correcting it.
import { api } from "../app/api.js";
import { ask, button, dialog, iconButton } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { describeError } from "../app/errors.js";
import { t } from "../app/i18n.js";
import { attempt } from "../app/notices.js";
import { go, rewriteAddress, setTitle } from "../app/router.js";
import { lengthName, playerName } from "../app/words.js";
import { playOnLink } from "../stage/analysis.js";
import { decide } from "../stage/decide.js";
import { linesOf, MoveList } from "../stage/move-list.js";
import { gameResult } from "../stage/result.js";
import { loadGames } from "../stage/rules-form.js";
import { Stage } from "../stage/stage.js";
import { askIllegalPlay } from "./illegal-play.js";
import { save } from "./saving.js";
import { setupForm } from "./setup.js";
import { Transcript } from "./transcript.js";

/** @import { Action, RecordAction } from "../app/actions.js" */
/** @import { MomentView, ReplayView, VariantsView } from "../app/schema.js" */

/**
 * `#/enter?match=ID` opens a match from the library for correction, at its end or, with
 * `&game=G&index=N`, before that action of that game. Both count from 0.
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, { query, signal }) {
  setTitle(t("Enter a match"));
  const transcript = new Transcript();
  const match = query.get("match");
  if (match && (await mayDiscard(transcript))) {
    transcript.restart(
      await api.get("/library/matches/{match_id}/record", { match_id: match }),
      match,
    );
    if (query.has("game"))
      await attempt(() => transcript.seek(Number(query.get("game")), Number(query.get("index"))));
  }
  const games = await loadGames();
  if (signal.aborted) return;
  rewriteAddress("/enter");
  await new EntryPage(new Stage(root, signal), transcript, games, signal).refresh();
}

/** @param {Transcript} transcript */
async function mayDiscard({ record, isUntouched }) {
  if (record.actions.length === 0 || isUntouched) return true;
  return ask(t("Discard the match that you were entering?"), null, [
    [false, t("Keep it")],
    [true, t("Discard")],
  ]);
}

class EntryPage {
  #moveList = new MoveList();
  #question = new AbortController();
  #stage;
  #transcript;
  #games;
  #setup;

  /**
   * @param {Stage} stage
   * @param {Transcript} transcript
   * @param {VariantsView} games
   * @param {AbortSignal} signal
   */
  constructor(stage, transcript, games, signal) {
    this.#stage = stage;
    this.#transcript = transcript;
    this.#games = games;
    this.#setup = this.#setupForm();
    signal.addEventListener("abort", () => this.#question.abort());
  }

  #setupForm() {
    return setupForm(this.#games, this.#transcript.record, () => attempt(() => this.refresh()));
  }

  async refresh() {
    const [stage, transcript] = [this.#stage, this.#transcript];
    this.#question.abort();
    const { signal } = (this.#question = new AbortController());
    delete stage.element.dataset.ply;
    const replay = await transcript.replay().catch((error) => this.#showFailure(error, signal));
    if (!replay || signal.aborted) return;
    const { moment } = replay;
    stage.names = transcript.record.players.map(playerName);
    stage.show(moment.result && transcript.isAtEnd ? { ...moment, score: replay.score } : moment);
    fill(stage.heading, this.#heading(replay));
    this.#drawMoveList(replay);
    fill(
      stage.advice,
      this.#corrections(replay),
      moment.due.kind === "play" && this.#illegalPlayButton(moment),
    );
    if (replay.over && transcript.isAtEnd) stage.prompt(gameResult(stage, moment));
    else
      decide(stage, replay.next ?? moment, {
        signal,
        submit: (action) => this.#put(action),
        named: true,
        typed: true,
        unconfirmed: true,
        autoplay: transcript.isAtEnd,
      });
    stage.element.dataset.ply = `${transcript.at}`;
  }

  /**
   * What was entered is kept, so asking again is all that is needed.
   * @param {unknown} error
   * @param {AbortSignal} signal
   */
  #showFailure(error, signal) {
    const cause = describeError(error);
    if (signal.aborted) return undefined;
    fill(this.#stage.advice);
    this.#stage.prompt(
      cause,
      button(t("Players and rules"), () => dialog(t("Players and rules"), this.#setupForm())),
      button(t("Try again"), () => this.refresh(), { class: "primary", "data-key": "main" }),
    );
    return undefined;
  }

  /** @param {...RecordAction} actions */
  #put(...actions) {
    for (const action of actions) this.#transcript.put(action);
    return this.refresh();
  }

  /** @param {number} ply */
  #goTo(ply) {
    this.#transcript.at = ply;
    return attempt(() => this.refresh());
  }

  /**
   * @param {number} from
   * @param {number} [to]
   */
  #remove(from, to) {
    this.#transcript.remove(from, to);
    return this.refresh();
  }

  /** @param {ReplayView} replay */
  #drawMoveList({ log, pending }) {
    const { panel, board } = this.#stage;
    const shown = log.length + pending.length ? this.#moveList.element : this.#setup;
    if (shown.parentNode !== panel) fill(panel, shown);
    const lines = linesOf([...log, ...pending]).map((line) => ({
      ...line,
      isPending: line.end > log.length,
    }));
    this.#moveList.draw(lines, {
      light: () => board.scene.light,
      open: ({ end }) => this.#goTo(end - 1),
      note: ({ isPending }) => isPending && h("span", { class: "muted small" }, t("unchecked")),
    });
    this.#moveList.mark(lines.findIndex(({ end }) => end > this.#transcript.at));
  }

  /** @param {ReplayView} replay */
  #heading(replay) {
    const { moment, resignations } = replay;
    const { at, record } = this.#transcript;
    const restart = async () => {
      if (!(await mayDiscard(this.#transcript))) return;
      this.#transcript.restart();
      this.#setup = this.#setupForm();
      await this.refresh();
    };
    return [
      h("h1", {}, this.#transcript.corrects ? t("Correct the match") : t("Enter a match")),
      h(
        "p",
        { class: "muted small" },
        `${(moment.mixed ?? moment.rules).name} · ${lengthName(record.length)}`,
      ),
      h(
        "div",
        { class: "tools" },
        iconButton("previous", t("Back one step"), () => this.#goTo(at - 1), {
          disabled: at === 0,
        }),
        iconButton("next", t("Forward one step"), () => this.#goTo(at + 1), {
          disabled: this.#transcript.isAtEnd,
        }),
        iconButton("last", t("To the end"), () => this.#goTo(record.actions.length), {
          disabled: this.#transcript.isAtEnd,
        }),
        iconButton("people", t("Players and rules"), () =>
          dialog(t("Players and rules"), this.#setupForm()),
        ),
        iconButton("flag", t("Resign"), () => this.#resign(replay), {
          disabled: resignations.length === 0,
        }),
        iconButton("flip", t("Turn the board round"), () => this.#stage.flip()),
        iconButton("trash", t("Start again"), restart),
      ),
    ];
  }

  /** @param {ReplayView} replay */
  #corrections({ misfit, log, moment }) {
    const transcript = this.#transcript;
    const { at } = transcript;
    const review = async () => {
      const id = await save(transcript);
      if (id) go(`/review/${id}`);
    };
    const saveButton = button(t("Save and review"), review);
    if (misfit && at >= log.length) {
      const text = t("The next entry no longer fits: {reason} Enter it again, or delete it.", {
        reason: misfit.text,
      });
      return h(
        "div",
        { class: "stack tight" },
        h("p", { class: "notice small" }, text),
        this.#deleteButtons(at),
      );
    }
    if (!transcript.isAtEnd) {
      const text = t("Entered here: {entry}. Enter something else to correct it.", {
        entry: log[at].text,
      });
      return h(
        "div",
        { class: "stack tight" },
        h("p", { class: "small" }, text),
        this.#deleteButtons(at),
        h(
          "div",
          { class: "row wide" },
          !moment.result && playOnLink(moment),
          !misfit && saveButton,
        ),
      );
    }
    return (
      at > 0 && h("div", { class: "row wide" }, !moment.result && playOnLink(moment), saveButton)
    );
  }

  /** @param {MomentView} moment */
  #illegalPlayButton(moment) {
    const begin = () => {
      this.#question.abort();
      const { signal } = (this.#question = new AbortController());
      fill(this.#stage.advice);
      askIllegalPlay(this.#stage, moment, {
        submit: (action) => this.#put(action),
        cancel: () => this.refresh(),
        signal,
      });
    };
    return h(
      "div",
      { class: "row wide" },
      button(t("The play was illegal, but stood"), begin, { class: "quiet" }),
    );
  }

  /** @param {number} ply */
  #deleteButtons(ply) {
    const rest = async () =>
      (await ask(t("Delete everything from here on?"), null, [
        [false, t("Cancel")],
        [true, t("Delete")],
      ])) && this.#remove(ply);
    return h(
      "div",
      { class: "row wide" },
      button(t("Delete"), () => this.#remove(ply, ply + 1)),
      button(t("Delete the rest"), rest),
    );
  }

  /** @param {ReplayView} replay */
  async #resign({ resignations }) {
    const offers = resignations.map(({ player, points, text }) => {
      const label = t("{name} resigns: {loss}", { name: this.#stage.name(player), loss: text });
      return /** @type {[Action, string]} */ ([{ type: "resign", player, points }, label]);
    });
    const resignation = await ask(t("Who resigned?"), null, [[undefined, t("Cancel")], ...offers]);
    if (resignation) await this.#put(resignation, { type: "accept" });
  }
}
