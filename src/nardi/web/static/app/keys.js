/**
 * Listen for single keys, except while the visitor is typing or a dialog is open.
 * @param {Record<string, () => unknown>} shortcuts By `KeyboardEvent.key`, or `.code` for letters,
 *   so that they work on a Cyrillic keyboard too.
 * @param {AbortSignal} signal
 */
export function onKeys(shortcuts, signal) {
  /** @param {KeyboardEvent} event */
  function handle(event) {
    const run = shortcuts[event.key] ?? shortcuts[event.code];
    if (!run || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const presses = event.key === " " || event.key === "Enter";
    const busy = `input, select, textarea, dialog${presses ? ", button, a, summary" : ""}`;
    if (event.target instanceof Element && event.target.closest(busy)) return;
    event.preventDefault();
    if (!(presses && event.repeat)) run();
  }
  addEventListener("keydown", handle, { signal });
}

let keyboardInUse = false;

export function watchForKeyboard() {
  addEventListener("keydown", () => (keyboardInUse = true), true);
  addEventListener("pointerdown", () => (keyboardInUse = false), true);
}

/** Whether the focus should follow the game: the keyboard is in use, and not for something else. */
export function focusFollowsPlay() {
  const focused = document.activeElement;
  return (
    keyboardInUse && Boolean(focused?.matches("body, main, .board, .board *, .prompt, .prompt *"))
  );
}
