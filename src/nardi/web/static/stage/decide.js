// Asks for the decision that is due in a position under study: on the analysis board, in practice
// and in match entry. At a table the server says what to ask, and table/input.js draws it.
import { button } from "../app/controls.js";
import { t } from "../app/i18n.js";
import { attempt } from "../app/notices.js";
import { askForDice, askForNamedDouble } from "./dice-input.js";
import { askForPlay } from "./play-input.js";

/** @import { Action } from "../app/actions.js" */
/** @import { MomentView, PlainRequest } from "../app/schema.js" */
/** @import { Stage } from "./stage.js" */
/**
 * @typedef {object} DecideOptions
 * @property {AbortSignal} signal Abort it when the moment has passed.
 * @property {(action: Action) => unknown} submit
 * @property {boolean} [named] Say whose decision it is, rather than "your".
 * @property {boolean} [typed] The dice are real ones, and are tapped in.
 * @property {boolean} [autoplay] Make forced plays unasked.
 * @property {boolean} [unconfirmed] A complete play is submitted at once.
 * @property {boolean} [quiz] No cube action stands out, since that would look like a hint.
 * @property {string} [rollLabel]
 */
/** @typedef {DecideOptions & {stage: Stage, moment: MomentView, name: string}} Question */

/**
 * @param {Stage} stage It already shows the moment.
 * @param {MomentView} moment
 * @param {DecideOptions} options
 * @returns {import("../board/mover.js").Mover | void} The mover, when a play is due.
 */
export function decide(stage, moment, options) {
  let busy = false;
  /** @param {Action} action */
  async function submit(action) {
    if (busy || options.signal.aborted) return;
    busy = true;
    await attempt(() => options.submit(action));
    busy = false;
  }
  const name = stage.name(moment.due.player ?? moment.player);
  const roll = options.typed ? askThrownDice : askRoll;
  const asks = {
    opening_roll: roll,
    roll,
    play: askPlay,
    take: askTake,
    name_double: askDouble,
    resignation: askResignation,
    none: roll,
  };
  return asks[moment.due.kind]({ ...options, submit, stage, moment, name });
}

/** @param {Question} question */
function askRoll(question) {
  const { stage, moment, name, submit } = question;
  const turn = question.named ? t("{name} to roll", { name }) : t("Your roll");
  const main = { class: question.quiz ? "" : "primary", "data-key": "main" };
  stage.prompt(
    moment.due.kind === "roll" ? turn : t("Each throws one die. The higher starts."),
    moment.can_double && actionButton(question, "double", t("Double")),
    button(question.rollLabel ?? t("Roll"), () => submit({ type: "roll" }), main),
  );
}

/** @param {Question} question */
function askThrownDice(question) {
  const { stage, moment, name, submit, signal } = question;
  const opening = moment.due.kind !== "roll";
  /** @param {number} entered */
  const say = (entered) =>
    stage.say(
      opening
        ? t("Opening throw: tap the die of {name}", { name: stage.name(entered) })
        : t("Tap in the roll of {name}", { name }),
    );
  const before = moment.can_double && actionButton(question, "double", t("Double"));
  const player = opening ? null : moment.player;
  askForDice(stage, { signal, submit, say, before, player, unconfirmed: true });
}

/** @param {Question} question */
function askPlay(question) {
  const { stage, moment, name } = question;
  const blocked = !moment.moves?.[0].length;
  const dice = moment.due.dice_text;
  const own = blocked ? t("You cannot play {dice}", { dice }) : t("Your move: {dice}", { dice });
  const named = blocked
    ? t("{name} cannot play {dice}", { name, dice })
    : t("{name} to play {dice}", { name, dice });
  stage.say(question.named ? named : own);
  return askForPlay(stage, moment, question);
}

/** @param {Question} question */
function askTake(question) {
  const { stage, moment } = question;
  const fields = { name: stage.name(1 - (moment.due.player ?? 0)), value: moment.offered ?? 2 };
  stage.prompt(
    t("{name} doubles to {value}", fields),
    actionButton(question, "pass", t("Pass")),
    moment.can_beaver && actionButton(question, "beaver", t("Beaver")),
    actionButton(question, "take", t("Take"), question.quiz ? "" : "primary"),
  );
}

/** @param {Question} question */
function askDouble({ stage, name, named, submit, signal }) {
  stage.say(named ? t("{name} names a double", { name }) : t("Name your double"));
  askForNamedDouble(stage, { signal, submit });
}

/** @param {Question} question */
function askResignation(question) {
  const { stage, moment } = question;
  const fields = { name: stage.name(1 - (moment.due.player ?? 0)), loss: moment.resignation ?? "" };
  stage.prompt(
    t("{name} offers to resign: {loss}", fields),
    actionButton(question, "decline", t("Play on")),
    actionButton(question, "accept", t("Accept"), "primary"),
  );
}

/**
 * @param {Question} question
 * @param {PlainRequest["type"]} type
 * @param {string} label
 */
function actionButton({ submit }, type, label, look = "") {
  return button(label, () => submit({ type }), { class: look, "data-action": type });
}
