// Posing a position, and showing the engine's verdict on the answer.
import { api } from "../app/api.js";
import { button } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { lengthName } from "../app/words.js";
import { decide } from "../stage/decide.js";
import { hintView, notationOf } from "../stage/hint.js";
import { announce } from "../stage/result.js";
import { Stage } from "../stage/stage.js";

/** @import { Action } from "../app/actions.js" */
/** @import { Child } from "../app/dom.js" */
/** @import { HintView, MomentView } from "../app/schema.js" */
/** @typedef {{correct: boolean, hint: HintView, detail?: string, remark?: Child}} Marked */

export class Solver {
  #question = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  constructor(root, signal) {
    this.stage = new Stage(root, signal);
    signal.addEventListener("abort", () => this.#question.abort());
  }

  /** Withdraw the question in hand. The signal is that of the next one. */
  clear() {
    this.#question.abort();
    this.#question = new AbortController();
    fill(this.stage.advice);
    return this.#question.signal;
  }

  /**
   * @param {string} title
   * @param {MomentView | undefined} moment
   * @param {string} progress
   */
  head(title, moment, progress) {
    const about = moment ? [moment.rules.name, lengthName(moment.match_length)] : [];
    const line = [...about, progress].filter(Boolean).join(" · ");
    fill(this.stage.heading, h("h1", {}, title), h("p", { class: "muted small" }, line));
  }

  /**
   * @param {MomentView} moment
   * @param {(action: Action) => Promise<Marked>} mark
   * @param {string} nextLabel
   * @param {() => unknown} next
   */
  pose(moment, mark, nextLabel, next) {
    const [stage, question] = [this.stage, this.#question];
    const viewer = moment.due.player ?? moment.player;
    stage.show(moment, { viewer });
    /** @param {Action} action */
    async function submit(action) {
      const { correct, hint, detail = "", remark } = await mark(action);
      if (question.signal.aborted) return;
      question.abort();
      stage.show(moment, { viewer });
      const played = notationOf(action, hint, moment);
      const verdict = hintView(stage.board, moment, hint, { played });
      fill(stage.advice, h("div", { class: "stack tight" }, remark, verdict));
      stage.prompt(
        announce(correct ? t("Right") : t("Not the best"), detail),
        button(nextLabel, next, { class: "primary", "data-key": "main" }),
      );
    }
    decide(stage, moment, {
      signal: question.signal,
      submit,
      quiz: true,
      rollLabel: t("No double"),
    });
    if (moment.can_double) stage.say(t("Double, or roll?"));
  }
}

/**
 * Mark an answer that no practice schedule depends on.
 * @param {MomentView} moment
 * @param {Action} action
 * @returns {Promise<Marked>}
 */
export async function judge(moment, action) {
  const hint = await api.post("/hint", { position: moment.id, action });
  return { hint, correct: ["best", "good"].includes(hint.verdict?.grade ?? "") };
}
