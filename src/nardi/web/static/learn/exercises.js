// The two kinds of exercise: make a play on the board, or choose an answer.
import { playAction, readStep } from "../app/actions.js";
import { api } from "../app/api.js";
import { button } from "../app/controls.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { icon } from "../app/icons.js";
import { focusFollowsPlay } from "../app/keys.js";
import { attempt } from "../app/notices.js";
import { Mover } from "../board/mover.js";
import { translated } from "./content.js";

/** @import { Child } from "../app/dom.js" */
/** @import { Action } from "../app/actions.js" */
/** @import { MomentView } from "../app/schema.js" */
/** @import { Stage } from "../stage/stage.js" */
/** @import { Screen } from "./content.js" */
/**
 * @typedef {object} Exercise
 * @property {Stage} stage It already shows the moment.
 * @property {MomentView} moment
 * @property {Screen} screen
 * @property {AbortSignal} signal
 * @property {() => void} solved
 * @property {() => unknown} again Set the screen up afresh.
 */

/**
 * The screen's text, with its task or its praise below.
 * @param {Stage} stage
 * @param {Screen} screen
 * @param {Node | string | undefined} below
 * @param {...Child} actions
 */
export function showScreen(stage, screen, below, ...actions) {
  stage.prompt([h("p", { class: "teaching" }, translated(screen.text)), below], ...actions);
}

/** @param {Screen} screen */
function task(screen) {
  return h("p", { class: "task" }, translated(screen.task ?? ""));
}

/** @param {Exercise} exercise */
export function askQuestion({ stage, screen, solved }) {
  const buttons = (screen.choices ?? []).map(({ value, label }) => {
    const choose = () => {
      if (value === screen.answer) return solved();
      choice.classList.add("mistaken");
      stage.remark(t("Not quite. Look again."));
    };
    const choice = button(label ? translated(label) : `${value}`, choose);
    return choice;
  });
  showScreen(stage, screen, task(screen), buttons);
}

/** @param {Exercise} exercise */
export function askPlay({ stage, moment, screen, signal, solved, again }) {
  const moving = new AbortController();
  signal.addEventListener("abort", () => moving.abort());
  const mover = new Mover(stage.board, moment, {
    signal: moving.signal,
    onChange: () => (mover.isComplete ? attempt(judge) : invite()),
    onIllegal: (why) => stage.remark(why),
  });

  function invite() {
    const undo = { "data-key": "undo", disabled: mover.steps.length === 0 };
    stage.offer(
      screen.answers && button([icon("hint"), t("Show me")], showAnswer, { "data-key": "hint" }),
      button([icon("undo"), t("Undo")], () => mover.undo(), undo),
    );
    if (focusFollowsPlay()) mover.focus();
  }

  async function showAnswer() {
    const { steps } = await outcome(moment, { type: "play", text: screen.answers?.[0] });
    if (moving.signal.aborted) return;
    mover.follow([]);
    stage.board.update({ arrows: [{ player: moment.player, kind: "best", steps }] });
  }

  async function judge() {
    moving.abort();
    const retry = { class: "primary", "data-key": "main" };
    const right = await doesTask(moment, playAction(mover.steps), screen.answers).catch((error) => {
      if (!signal.aborted) stage.offer(button(t("Try again"), again, retry));
      throw error;
    });
    if (signal.aborted) return;
    if (right) return solved();
    stage.offer(button(t("Try again"), again, retry));
    stage.remark(t("That play is legal, but it is not the one asked for."));
  }

  showScreen(stage, screen, task(screen));
  invite();
}

/**
 * Plays are compared by the positions that they leave, so the order of steps does not matter.
 * @param {MomentView} moment
 * @param {Action} play
 * @param {string[] | undefined} answers
 */
async function doesTask(moment, play, answers) {
  if (!answers) return true;
  /** @type {Action[]} */
  const plays = [play, ...answers.map((text) => /** @type {Action} */ ({ type: "play", text }))];
  const [made, ...wanted] = await Promise.all(plays.map((each) => outcome(moment, each)));
  return wanted.some(({ position }) => position === made.position);
}

/**
 * @param {MomentView} before
 * @param {Action} action
 */
async function outcome(before, action) {
  const { moment, entry } = await api.post("/position/apply", { position: before.id, action });
  return {
    position: moment.text,
    steps: entry.action.type === "play" ? entry.action.steps.map(readStep) : [],
  };
}
