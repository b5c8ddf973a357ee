// The buttons that several kinds of input share. `data-action` names what a button does, for tests
// and styles, and `data-key` gives it a keyboard shortcut.
import { button } from "../app/controls.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { icon } from "../app/icons.js";

/**
 * @param {string} label
 * @param {() => unknown} work
 */
export function confirmButton(label, work, enabled = true) {
  const names = { "data-action": "confirm", "data-key": "main" };
  return button(label, work, { class: "primary", disabled: !enabled, ...names });
}

/** @param {() => unknown} work */
export function undoButton(work, enabled = true) {
  return shortButton("undo", t("Undo"), work, enabled);
}

/** @param {() => unknown} work */
export function hintButton(work) {
  return shortButton("hint", t("Hint"), work, true);
}

/**
 * A button that shows only its icon on a small screen.
 * @param {"undo" | "hint"} name
 * @param {string} label
 * @param {() => unknown} work
 * @param {boolean} enabled
 */
function shortButton(name, label, work, enabled) {
  const names = { "aria-label": label, "data-action": name, "data-key": name };
  const content = [icon(name), h("span", {}, label)];
  return button(content, work, { class: "short", disabled: !enabled, ...names });
}
