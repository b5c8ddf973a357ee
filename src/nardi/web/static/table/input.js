// The controls for whatever the server says is due from this viewer.
import { api } from "../app/api.js";
import { fill } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { attempt } from "../app/notices.js";
import { pace, settings, wait } from "../app/settings.js";
import { numbering } from "../board/labels.js";
import { hintButton } from "../stage/buttons.js";
import { askForDice, askForNamedDouble } from "../stage/dice-input.js";
import { hintView, notationOf } from "../stage/hint.js";
import { askForPlay } from "../stage/play-input.js";
import { turnNotice } from "../stage/turn-notice.js";
import { choiceButton, dueChoices } from "./choices.js";
import { consultTutor } from "./tutor.js";

/** @import { Action, Step } from "../app/actions.js" */
/** @import { Choice, HintView, StoredReply, TableView } from "../app/schema.js" */
/** @import { Command } from "./connection.js" */
/**
 * @typedef {object} InputOptions
 * @property {AbortSignal} signal Abort it when the screen has changed.
 * @property {(command: Command) => Promise<unknown>} send
 * @property {Step[]} steps A half-made play to take up again.
 * @property {(steps: Step[]) => void} onSteps Told whenever the half-made play changes.
 */

export class TableInput {
  /** @type {import("../board/mover.js").Mover | undefined} */
  #mover;
  /** @type {AbortController | undefined} Set while the tutor looks at an action. */
  #checking;
  /** @type {HintView | undefined} Kept, so that the tutor and Hint give the same figures. */
  #advice;
  #stage;
  #table;
  #options;

  /**
   * @param {import("../stage/stage.js").Stage} stage It already shows the table's moment.
   * @param {TableView} table
   * @param {InputOptions} options
   */
  constructor(stage, table, options) {
    this.#stage = stage;
    this.#table = { ...table };
    this.#options = options;
    options.signal.addEventListener("abort", () => (this.#checking?.abort(), fill(stage.advice)));
  }

  /** Offer the controls. The prompt is already shown. */
  draw() {
    const [stage, { screen }, { signal }] = [this.#stage, this.#table, this.#options];
    const hint = screen.hint ? hintButton(() => this.#showHint()) : null;
    const choices = dueChoices(screen);
    const before = [
      hint,
      ...choices.map((choice) => choiceButton(choice, () => this.#choose(choice), signal)),
    ];
    const submit = (/** @type {Action} */ action) => attempt(() => this.#act(action));
    const { input } = screen;
    if (input?.kind === "play") this.#askForPlay(submit, hint);
    else if (input?.kind === "name_double") askForNamedDouble(stage, { signal, submit, before });
    else if (input?.kind === "dice") {
      /** @param {number} entered */
      const say = (entered) =>
        stage.say(
          entered < 2 ? (input.prompts[entered] ?? screen.prompt) : t("Are these the dice?"),
          turnNotice(screen.occasion),
        );
      askForDice(stage, { signal, submit, before, say, player: input.player });
    } else {
      stage.offer(before);
      const roll = choices.find(({ id }) => id === "roll");
      if (roll) this.#offerRoll(() => attempt(() => this.#choose(roll)), choices.length === 1);
    }
  }

  /**
   * @param {(action: Action) => unknown} submit
   * @param {HTMLElement | null} before
   */
  #askForPlay(submit, before) {
    const { signal, steps, onSteps } = this.#options;
    this.#mover = askForPlay(this.#stage, this.#table.moment, {
      signal,
      submit,
      before,
      autoplay: settings.autoplay,
      onChange: (mover) => {
        // The tutor was asked about another play, which must no longer be sent.
        this.#checking?.abort();
        onSteps(mover.steps);
      },
    });
    if (steps.length) this.#mover.follow(steps);
  }

  /**
   * A tap where the dice are thrown also rolls them.
   * @param {() => unknown} roll
   * @param {boolean} isOnlyChoice
   */
  #offerRoll(roll, isOnlyChoice) {
    const [{ board }, { moment, screen }] = [this.#stage, this.#table];
    if (settings.autoroll && isOnlyChoice)
      wait(pace().pause * (screen.occasion ? 2 : 0.5)).then(roll);
    /** @param {PointerEvent} event */
    const rollOnTap = (event) =>
      board.geometry.isAtDice(moment.player, board.locate(event)) && roll();
    board.surface.addEventListener("pointerup", rollOnTap, { signal: this.#options.signal });
  }

  /** @param {Choice} choice */
  #choose({ command }) {
    if (command.do === "act") return this.#act(/** @type {Action} */ (command.action));
    return this.#options.send(command);
  }

  /** @param {Action} action */
  async #act(action) {
    const { screen, moment, state } = this.#table;
    if (this.#options.signal.aborted || this.#checking?.signal.aborted === false) return;
    const tutored = settings.tutor && screen.hint && !moment.forced;
    if (tutored && !(await this.#passesTutor(action))) return;
    await this.#options.send({ do: "act", ply: state.ply, action });
  }

  /** @param {Action} action */
  async #passesTutor(action) {
    const checking = (this.#checking = new AbortController());
    const { answer, hint } = await consultTutor(
      this.#stage,
      this.#fetchHint(action),
      checking.signal,
    );
    if (checking.signal.aborted) return false;
    checking.abort();
    if (answer === "send") return true;
    this.#advice = hint && { ...hint, verdict: undefined };
    if (answer === "show" && hint)
      await this.#showHint(notationOf(action, hint, this.#table.moment), hint.verdict?.key_replies);
    else this.#mover?.follow([]);
    return false;
  }

  /** @param {Action} [action] */
  #fetchHint(action) {
    return api.post(
      "/tables/{table_id}/hint",
      { action },
      { table_id: this.#table.id, numbering: numbering() },
    );
  }

  /**
   * @param {string} [played] A play to list beside the best ones.
   * @param {StoredReply[]} [replies] The rolls that tell it from the best.
   */
  async #showHint(played, replies) {
    const advice = (this.#advice ??= await this.#fetchHint());
    if (this.#options.signal.aborted) return;
    const [stage, mover] = [this.#stage, this.#mover];
    mover?.follow([]);
    fill(
      stage.advice,
      hintView(stage.board, this.#table.moment, advice, { mover, played, replies }),
    );
    stage.reveal();
  }
}
