// Asks a person for whatever decision is due. Tables, the editor, practice and match entry share it.
import { playAction } from "../app/actions.js";
import { ask, button } from "../app/controls.js";
import { fill } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { icon } from "../app/icons.js";
import { focusFollowsPlay } from "../app/keys.js";
import { attempt } from "../app/notices.js";
import { pace, wait } from "../app/settings.js";
import { diceName } from "../app/words.js";
import { Mover } from "../board/mover.js";
import { diePicker } from "./dice-picker.js";
import { hintView } from "./hint.js";

/** @import { Action } from "../app/actions.js" */
/** @import { HintView, MomentView } from "../app/schema.js" */
/** @import { Stage } from "./stage.js" */
/**
 * @typedef {object} DecideOptions
 * @property {AbortSignal} signal Abort it when the moment has passed.
 * @property {(action: Action) => unknown} submit
 * @property {() => Promise<HintView>} [hint] Where hints are allowed.
 * @property {boolean} [named] Say whose decision it is, rather than "your".
 * @property {boolean} [typed] The dice are real ones, and are tapped in.
 * @property {boolean} [autoplay] Make forced plays unasked.
 * @property {boolean} [autoroll] Roll unasked when there is no cube to turn.
 * @property {boolean} [unconfirmed] A complete play is submitted at once.
 * @property {string} [rollLabel]
 */
/** @typedef {DecideOptions & {stage: Stage, moment: MomentView, name: string}} Question */

const MAIN = { class: "primary", "data-key": "main" };

/**
 * @param {Stage} stage It already shows the moment.
 * @param {MomentView} moment
 * @param {DecideOptions} options
 * @returns {Mover | void} The mover, when a play is due.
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
  const asks = {
    opening_roll: askRoll,
    roll: askRoll,
    play: askPlay,
    take: askTake,
    name_double: askDouble,
    resignation: askResignation,
    none: askRoll,
  };
  return asks[moment.due.kind]({ ...options, submit, stage, moment, name });
}

/** @param {Question} question */
function askRoll(question) {
  const { stage, moment, name, submit, signal } = question;
  if (question.typed) return askThrownDice(question);
  const roll = () => submit({ type: "roll" });
  const opening = moment.due.kind !== "roll";
  const turn = question.named ? t("{name} to roll", { name }) : t("Your roll");
  stage.prompt(
    opening ? t("Each throws one die. The higher starts.") : turn,
    cubeButtons(question),
    button(question.rollLabel ?? t("Roll"), roll, MAIN),
  );
  if (question.autoroll && !moment.can_double)
    wait(pace().pause * (moment.due.text ? 2 : 0.5)).then(roll);
  /** @param {PointerEvent} event */
  const rollOnTap = (event) =>
    stage.board.geometry.isAtDice(moment.player, stage.board.locate(event)) && roll();
  stage.board.surface.addEventListener("pointerup", rollOnTap, { signal });
}

/** @param {Question} question */
function askThrownDice(question) {
  const { stage, moment, name, submit, signal } = question;
  const opening = moment.due.kind !== "roll";
  /** @type {number[]} */
  let dice = [];
  const back = button([icon("undo"), t("Undo")], () => ((dice = []), draw()), {
    "data-key": "undo",
  });
  const picker = diePicker((die) => {
    if (dice.length) return submit({ type: "roll", dice: [dice.splice(0)[0], die] });
    dice.push(die);
    return draw();
  }, signal);
  function draw() {
    const text = opening
      ? t("Opening throw: tap the die of {name}", { name: stage.name(dice.length) })
      : t("Tap in the roll of {name}", { name });
    stage.board.update({
      dice: dice.map((value) => ({ value, player: opening ? 0 : moment.player })),
    });
    stage.prompt(text, dice.length ? back : cubeButtons(question), picker);
  }
  draw();
}

/** @param {Question} question */
function cubeButtons(question) {
  const double = () => confirmOnTouch(question, t("Offer a double?"), t("Double"), "double");
  return question.moment.can_double && [hintButton(question), button(t("Double"), double)];
}

/** @param {Question} question */
function askPlay(question) {
  const { stage, moment, name, submit, signal } = question;
  const confirm = () => submit(playAction(mover.steps));
  const mover = new Mover(stage.board, moment, {
    signal,
    onChange,
    onConfirm: confirm,
    onIllegal: (why) => stage.remark(why),
  });
  const stuck = mover.isComplete;
  const automatic = question.autoplay && moment.forced;
  const hint = hintButton(question, mover);
  function actions() {
    if (automatic) return [];
    if (stuck) return [button(t("Continue"), confirm, MAIN)];
    const undo = { "data-key": "undo", disabled: mover.steps.length === 0 };
    return [
      hint,
      button([icon("undo"), t("Undo")], () => mover.undo(), undo),
      button(t("Confirm"), confirm, { ...MAIN, disabled: !mover.isComplete }),
    ];
  }
  function onChange() {
    if (mover.isComplete && question.unconfirmed && !automatic) return confirm();
    stage.offer(actions());
    if (focusFollowsPlay()) mover.focus();
  }
  const dice = diceName(moment.due.dice);
  const own = stuck ? t("You cannot play {dice}", { dice }) : t("Your move: {dice}", { dice });
  const named = stuck
    ? t("{name} cannot play {dice}", { name, dice })
    : t("{name} to play {dice}", { name, dice });
  stage.prompt(question.named ? named : own, actions());
  if (automatic) playForced(mover, stuck ? 2 : 1).then(confirm);
  else if (focusFollowsPlay()) mover.focus();
  return mover;
}

/**
 * @param {Mover} mover
 * @param {number} pauses
 */
async function playForced(mover, pauses) {
  await wait(pace().pause * pauses);
  await mover.playOut();
}

/** @param {Question} question */
function askTake(question) {
  const { stage, moment, submit } = question;
  const fields = { name: stage.name(1 - (moment.due.player ?? 0)), value: moment.offered ?? 2 };
  stage.prompt(
    t("{name} doubles to {value}", fields),
    hintButton(question),
    button(t("Pass"), () => confirmOnTouch(question, t("Give up this game?"), t("Pass"), "pass")),
    moment.can_beaver &&
      button(t("Beaver"), () =>
        confirmOnTouch(question, t("Take and double again?"), t("Beaver"), "beaver"),
      ),
    button(t("Take"), () => submit({ type: "take" }), { class: "primary" }),
  );
}

/** @param {Question} question */
function askDouble(question) {
  const { stage, name, submit, signal } = question;
  const picker = diePicker(
    (die) => submit({ type: "name_double", die }),
    signal,
    (die) => `${die}-${die}`,
  );
  stage.prompt(
    question.named ? t("{name} names a double", { name }) : t("Name your double"),
    hintButton(question),
    picker,
  );
}

/** @param {Question} question */
function askResignation({ stage, moment, submit }) {
  const fields = { name: stage.name(1 - (moment.due.player ?? 0)), points: moment.offered ?? 1 };
  stage.prompt(
    t("{name} offers to resign. Points: {points}", fields),
    button(t("Play on"), () => submit({ type: "decline" })),
    button(t("Accept"), () => submit({ type: "accept" }), { class: "primary" }),
  );
}

/**
 * A finger slips more easily than a mouse, so on a touch screen cube actions are asked twice.
 * @param {Question} question
 * @param {string} title
 * @param {string} label
 * @param {"double" | "pass" | "beaver"} type
 */
async function confirmOnTouch({ submit }, title, label, type) {
  const touch = matchMedia("(pointer: coarse)").matches;
  if (
    !touch ||
    (await ask(title, null, [
      [true, label],
      [false, t("Cancel")],
    ]))
  )
    await submit({ type });
}

/**
 * @param {Question} question
 * @param {Mover} [mover]
 */
function hintButton({ stage, moment, hint, signal }, mover) {
  if (!hint) return null;
  const show = async () => {
    const advice = await hint();
    if (signal.aborted) return;
    mover?.follow([]);
    fill(stage.advice, hintView(stage.board, moment, advice, { mover }));
    signal.addEventListener("abort", () => fill(stage.advice));
  };
  return button([icon("hint"), t("Hint")], show, { class: "hint", "data-key": "hint" });
}
