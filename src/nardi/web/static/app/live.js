// Updating a page that is in use, without losing its focus, typed text or scroll positions.
import { fill } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();
/** @type {WeakMap<Element, Map<unknown, Element>>} */
const rowsOf = new WeakMap();

/**
 * Redraw an element's content, but only if the data that it is drawn from has changed.
 * @param {Element} element
 * @param {unknown} data Compared as JSON.
 * @param {() => Child} draw
 */
export function refill(element, data, draw) {
  const json = JSON.stringify(data);
  if (drawnFrom.get(element) === json) return;
  drawnFrom.set(element, json);
  const restore = noteFocus(element);
  fill(element, draw());
  restore(element);
}

/**
 * Make a list's children show `items`. The row of an unchanged item stays as it is, wherever it
 * moves to. The row of a changed item is drawn again, and takes over the focus of the old one.
 * @template T
 * @param {Element} list It must have no other children.
 * @param {T[]} items Compared as JSON, so each must hold all that its row is drawn from.
 * @param {(item: T) => unknown} keyOf
 * @param {(item: T) => Element} draw
 */
export function syncList(list, items, keyOf, draw) {
  const old = rowsOf.get(list) ?? new Map();
  const focusedKey = [...old].find(([, row]) => row.contains(document.activeElement))?.[0];
  const restore = noteFocus(old.get(focusedKey));
  /** @type {Map<unknown, Element>} */
  const rows = new Map();
  for (const item of items) {
    const [key, json] = [keyOf(item), JSON.stringify(item)];
    const row = drawnFrom.get(old.get(key)) === json ? old.get(key) : draw(item);
    drawnFrom.set(row, json);
    rows.set(key, row);
  }
  const { scrollTop } = list;
  for (const [key, row] of old) if (rows.get(key) !== row) row.remove();
  [...rows.values()].forEach((row, index) => {
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  });
  list.scrollTop = scrollTop;
  rowsOf.set(list, rows);
  restore(rows.get(focusedKey));
}

/**
 * Note which control in an element has the focus, and what is being typed there.
 * @param {Element | undefined} element
 * @returns {(redrawn: Element | undefined) => void} Gives both to the control in the same place.
 */
function noteFocus(element) {
  const focused = document.activeElement;
  if (!element || !focused || !element.contains(focused)) return () => {};
  const place = controlsIn(element).indexOf(focused);
  return (redrawn) => {
    const control = redrawn && controlsIn(redrawn)[place];
    if (!(control instanceof HTMLElement) || control.tagName !== focused.tagName) return;
    if (control !== focused && isTextField(control) && isTextField(focused)) {
      control.value = focused.value;
      control.setSelectionRange(focused.selectionStart, focused.selectionEnd);
    }
    control.focus({ preventScroll: true });
  };
}

/** @param {Element} element */
function controlsIn(element) {
  return [element, ...element.querySelectorAll("a, button, input, select, summary, textarea")];
}

/**
 * @param {Element} element
 * @returns {element is HTMLInputElement}
 */
function isTextField(element) {
  return element.matches("textarea, input[type=text], input[type=search]");
}
