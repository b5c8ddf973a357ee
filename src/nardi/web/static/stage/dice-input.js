// Tapping in a throw of real dice, and naming a double.
import { t } from "../app/i18n.js";
import { diceName } from "../app/words.js";
import { confirmButton, undoButton } from "./buttons.js";
import { diePicker } from "./dice-picker.js";

/** @import { Action } from "../app/actions.js" */
/** @import { Child } from "../app/dom.js" */
/** @import { Stage } from "./stage.js" */
/**
 * @typedef {object} DiceOptions
 * @property {AbortSignal} signal
 * @property {(action: Action) => unknown} submit
 * @property {number | null} player Null for the opening throw, when each player throws one die.
 * @property {(entered: number) => void} say Shows the prompt, once so many dice have been entered.
 * @property {Child} [before] Buttons that are offered until the first die is entered.
 * @property {boolean} [unconfirmed] Submit at the second die. Otherwise it can be taken back.
 */

/**
 * @param {Stage} stage
 * @param {DiceOptions} options
 */
export function askForDice(stage, { signal, submit, player, say, before, unconfirmed }) {
  /** @type {number[]} */
  const dice = [];
  const send = () => submit({ type: "roll", dice: [dice[0], dice[1]] });
  const undo = undoButton(() => (dice.pop(), draw()));
  const picker = diePicker(async (die) => {
    if (dice.length === 2) return;
    dice.push(die);
    if (dice.length < 2 || !unconfirmed) return draw();
    await send();
    dice.length = 0;
    if (!signal.aborted) draw();
  }, signal);
  picker.dataset.input = "dice";
  function draw() {
    stage.board.update({ dice: dice.map((value, index) => ({ value, player: player ?? index })) });
    say(dice.length);
    if (dice.length < 2) return stage.offer(dice.length ? undo : before, picker);
    const thrown = player === null ? dice.join("-") : diceName(dice);
    stage.offer(undo, confirmButton(t("Confirm {dice}", { dice: thrown }), send));
  }
  draw();
}

/**
 * @param {Stage} stage
 * @param {Pick<DiceOptions, "signal" | "submit" | "before">} options
 */
export function askForNamedDouble(stage, { signal, submit, before }) {
  const pick = (/** @type {number} */ die) => submit({ type: "name_double", die });
  const picker = diePicker(pick, signal, (die) => `${die}-${die}`);
  picker.dataset.input = "name_double";
  stage.offer(before, picker);
}
