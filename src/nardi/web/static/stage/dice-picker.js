import { button } from "../app/controls.js";
import { h } from "../app/dom.js";
import { onKeys } from "../app/keys.js";
import { dieIcon } from "../board/dice.js";

export const FACES = [1, 2, 3, 4, 5, 6];

/**
 * The six faces as buttons, which the keys 1 to 6 press too.
 * @param {(die: number) => unknown} pick
 * @param {AbortSignal} signal
 * @param {(die: number) => string} [label]
 */
export function diePicker(pick, signal, label = String) {
  const buttons = FACES.map((die) =>
    button(dieIcon(die), () => pick(die), { "aria-label": label(die), "data-die": die }),
  );
  onKeys(Object.fromEntries(FACES.map((die) => [die, () => buttons[die - 1].click()])), signal);
  return h("div", { class: "faces" }, buttons);
}
