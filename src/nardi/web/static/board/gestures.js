// Turns pointer and keyboard events into what they mean for a Mover.

/** @import { Board } from "./board.js" */
/** @import { Mover } from "./mover.js" */

const DRAG_FROM = 14;

/**
 * @param {Board} board
 * @param {Mover} mover
 * @param {AbortSignal} signal
 */
export function followPointer(board, mover, signal) {
  /** @type {{point: number | undefined, at: DOMPoint, dragging: boolean} | null} */
  let press = null;
  /** @type {(type: string, listener: (event: PointerEvent) => void) => void} */
  const on = (type, listener) => {
    const primary = (/** @type {Event} */ event) =>
      event instanceof PointerEvent && event.isPrimary && listener(event);
    board.surface.addEventListener(type, primary, { signal });
  };
  const pointUnder = (/** @type {PointerEvent} */ event) =>
    board.geometry.pointAt(mover.player, board.locate(event));

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    press = { point: pointUnder(event), at: board.locate(event), dragging: false };
    board.surface.setPointerCapture(event.pointerId);
    mover.preview(press.point);
  });
  on("pointermove", (event) => {
    if (!press) return mover.preview(pointUnder(event));
    if (press.point === undefined || !mover.holds(press.point)) return;
    const at = board.locate(event);
    press.dragging ||= Math.hypot(at.x - press.at.x, at.y - press.at.y) > DRAG_FROM;
    if (press.dragging) board.checkers.carry(mover.player, press.point, at);
  });
  on("pointerup", (event) => {
    if (!press) return;
    const { point, at, dragging } = press;
    press = null;
    if (point !== undefined && dragging) mover.drop(point, pointUnder(event));
    else if (point !== undefined) mover.tap(point);
    else if (board.geometry.isAtDice(mover.player, at)) mover.tapDice();
    mover.preview(event.pointerType === "mouse" ? pointUnder(event) : undefined);
  });
  on("pointercancel", () => {
    press = null;
    mover.putBack();
  });
  on("pointerleave", () => press || mover.preview(undefined));
}

/**
 * The spots are one stop for Tab; the arrow keys walk along them.
 * @param {Board} board
 * @param {Mover} mover
 * @param {AbortSignal} signal
 */
export function followKeyboard({ spots }, mover, signal) {
  /** @param {KeyboardEvent} event */
  function press(event) {
    const spot = /** @type {SVGElement} */ (event.target);
    const all = /** @type {SVGElement[]} */ ([...spots.children]);
    const stride = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const point = Number(spot.dataset.point);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (stride) all.at((all.indexOf(spot) + stride) % all.length)?.focus();
    else if (event.key === "Enter" || event.key === " ") mover.pick(point);
    else if (event.key === "Escape") mover.putBack();
    else if (/^[1-6]$/.test(event.key)) mover.playDie(point, Number(event.key));
    else return;
    event.preventDefault();
  }
  // Listening on the parent, because Chromium makes an SVG element with focus listeners focusable.
  const parent = /** @type {HTMLElement} */ (spots.closest(".board"));
  /** @type {(event: Event) => number | undefined} */
  const pointOf = ({ target }) =>
    target instanceof SVGElement ? Number(target.dataset.point) : undefined;
  spots.addEventListener("keydown", press, { signal });
  parent.addEventListener("focusin", (event) => mover.preview(pointOf(event)), { signal });
  // A screen reader activates a spot with a click that no pointer made.
  spots.addEventListener("click", (event) => event.detail || mover.pick(pointOf(event) ?? -1), {
    signal,
  });
}
