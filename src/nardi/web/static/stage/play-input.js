// Making a play on the board, with its Undo and Confirm buttons.
import { playAction } from "../app/actions.js";
import { t } from "../app/i18n.js";
import { focusFollowsPlay } from "../app/keys.js";
import { pace, wait } from "../app/settings.js";
import { Mover } from "../board/mover.js";
import { confirmButton, undoButton } from "./buttons.js";

/** @import { Action } from "../app/actions.js" */
/** @import { MomentView } from "../app/schema.js" */
/**
 * @typedef {object} PlayOptions
 * @property {AbortSignal} signal
 * @property {(action: Action) => unknown} submit
 * @property {boolean} [autoplay] Make a forced play unasked.
 * @property {boolean} [unconfirmed] Submit a complete play at once.
 * @property {(mover: Mover) => void} [onChange] After every step and every undo.
 * @property {HTMLElement | null} [before] A button to put before Undo.
 */

/**
 * @param {import("./stage.js").Stage} stage It already shows the moment.
 * @param {MomentView} moment
 * @param {PlayOptions} options
 */
export function askForPlay(stage, moment, options) {
  const confirm = () => options.submit(playAction(mover.steps));
  const mover = new Mover(stage.board, moment, {
    signal: options.signal,
    onChange,
    onConfirm: confirm,
    onIllegal: (why) => stage.remark(why),
  });
  const blocked = mover.isComplete;
  const automatic = options.autoplay && moment.forced;
  function buttons() {
    if (automatic) return [];
    if (blocked) return [confirmButton(t("Continue"), confirm)];
    return [
      options.before,
      undoButton(() => mover.undo(), mover.steps.length > 0),
      confirmButton(t("Confirm"), confirm, mover.isComplete),
    ];
  }
  function draw() {
    stage.offer(buttons());
    if (!automatic && focusFollowsPlay()) mover.focus();
  }
  function onChange() {
    options.onChange?.(mover);
    if (mover.isComplete && options.unconfirmed && !automatic) confirm();
    else draw();
  }
  draw();
  if (automatic) playForced(mover, blocked ? 2 : 1).then(confirm);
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
