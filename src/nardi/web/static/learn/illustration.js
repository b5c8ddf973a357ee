// Sets a lesson's position on the board, with its arrows and its lit points.
import { fill, s } from "../app/dom.js";
import { POINTS } from "../board/geometry.js";

/**
 * @param {import("../stage/stage.js").Stage} stage
 * @param {import("../app/protocol.js").Moment} moment
 * @param {import("./content.js").Screen} screen
 * @param {AbortSignal} signal
 */
export function illustrate(stage, moment, screen, signal) {
  const you = screen.doubled ? 1 - moment.player : moment.player;
  if (screen.zone) lightUp(stage.board, you, screen.zone, signal);
  stage.show(moment, {
    viewer: you,
    light: you,
    numbered: you,
    arrows: [
      { player: you, kind: "best", steps: asSteps(screen.arrows) },
      { player: 1 - you, kind: "last", steps: asSteps(screen.opposing_arrows) },
    ],
  });
}

/** @param {number[][]} arrows */
function asSteps(arrows = []) {
  return arrows.map(([source, target]) => ({ source, target, die: source - target, hit: false }));
}

/**
 * @param {import("../board/board.js").Board} board
 * @param {number} player
 * @param {number[]} zone
 * @param {AbortSignal} signal
 */
function lightUp(board, player, [first, last], signal) {
  const layer = s("g", { class: "zone", "aria-hidden": true });
  const points = POINTS.filter((point) => point <= first && point >= last);
  const draw = () =>
    fill(
      layer,
      points.map((point) => s("rect", board.geometry.box(player, point))),
    );
  board.surface.prepend(layer);
  board.addEventListener("draw", draw, { signal });
  signal.addEventListener("abort", () => layer.remove());
}
