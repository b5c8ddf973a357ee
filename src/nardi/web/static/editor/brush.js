import { OFF } from "../board/geometry.js";
import { shift } from "./draft.js";

const DRAG_FROM = 14;

/**
 * A drag moves a point's top checker anywhere. A tap brings one from the tray of the brush's player, or,
 * with no player or the right button, takes one away.
 * @param {import("../board/board.js").Board} board
 * @param {import("./draft.js").Draft} draft
 * @param {{brush: () => number | null, changed: () => void, signal: AbortSignal}} options
 */
export function arrangeByHand(board, draft, { brush, changed, signal }) {
  /** @type {{at: DOMPoint, held?: {player: number, point: number}, dragging: boolean} | null} */
  let press = null;
  /** @type {(type: string, listener: (event: any) => void) => void} */
  const on = (type, listener) => board.surface.addEventListener(type, listener, { signal });
  /** @param {DOMPoint} at */
  const checkerAt = (at) =>
    [0, 1]
      .map((player) => ({ player, point: board.geometry.pointAt(player, at) ?? -1 }))
      .find(
        ({ player, point }) => draft.sides[player][point] && !draft.pinned[player].includes(point),
      );

  on("contextmenu", (event) => event.preventDefault());
  on("pointerdown", (event) => {
    const at = board.locate(event);
    press = { at, held: checkerAt(at), dragging: false };
    board.surface.setPointerCapture(event.pointerId);
  });
  on("pointermove", (event) => {
    if (!press?.held) return;
    const at = board.locate(event);
    press.dragging ||= Math.hypot(at.x - press.at.x, at.y - press.at.y) > DRAG_FROM;
    if (press.dragging) board.checkers.carry(press.held.player, press.held.point, at);
  });
  on("pointerup", (event) => {
    if (!press) return;
    const { held, dragging } = press;
    const pointOf = (/** @type {number} */ player) =>
      board.geometry.pointAt(player, board.locate(event));
    const painter = event.button === 0 ? brush() : null;
    if (held && dragging) shift(draft, held.player, held.point, pointOf(held.player) ?? OFF);
    else if (painter !== null) shift(draft, painter, OFF, pointOf(painter) ?? OFF);
    else if (held) shift(draft, held.player, held.point, OFF);
    press = null;
    changed();
  });
  on("pointercancel", () => ((press = null), changed()));
  board.element.classList.add("playable");
  signal.addEventListener("abort", () => board.element.classList.remove("playable"));
}
