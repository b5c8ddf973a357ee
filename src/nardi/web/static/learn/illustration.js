// Sets a lesson's position on the board, with its lit points, its arrows and a side's route.
import { fill, s } from "../app/dom.js";
import { POINT_NUMBERS } from "../board/geometry.js";

/** @import { MomentView } from "../app/schema.js" */
/** @import { Board } from "../board/board.js" */
/** @import { Geometry } from "../board/geometry.js" */

/** A route runs this far along the points, clear of all but the tallest stacks. */
const ROUTE_DEPTH = 0.62;
const BARB = 22;

/**
 * @param {import("../stage/stage.js").Stage} stage
 * @param {MomentView} moment
 * @param {import("./content.js").Screen} screen
 * @param {AbortSignal} signal
 */
export function illustrate(stage, moment, { zone, route, arrows = [], cube, doubled }, signal) {
  const { board } = stage;
  const you = doubled ? 1 - moment.player : moment.player;
  if (zone) {
    const draw = () => litPoints(board.geometry, you, zone);
    board.surface.prepend(layer(board, "zone", draw, signal));
  }
  if (route) {
    const draw = () => routeOf(board.geometry, route === "white" ? you : 1 - you);
    board.surface.append(layer(board, `route ${route}`, draw, signal));
  }
  const steps = arrows.map(([source, target]) => ({ source, target, die: 0, hit: false }));
  stage.show(moment, {
    viewer: you,
    light: you,
    numbered: you,
    alwaysNumbered: true,
    arrows: [{ player: you, kind: "best", steps }],
    ...(cube ? {} : { cube: null }),
  });
}

/**
 * A layer that is redrawn with the board, which may be mirrored or turned upright at any time.
 * @param {Board} board
 * @param {string} look
 * @param {() => SVGElement[]} draw
 * @param {AbortSignal} signal
 */
function layer(board, look, draw, signal) {
  const element = s("g", { class: look, "aria-hidden": true });
  board.addEventListener("draw", () => fill(element, draw()), { signal });
  signal.addEventListener("abort", () => element.remove());
  return element;
}

/**
 * @param {Geometry} geometry
 * @param {number} player
 * @param {number[]} zone
 */
function litPoints(geometry, player, [first, last]) {
  const points = POINT_NUMBERS.filter((point) => point <= first && point >= last);
  return points.map((point) => s("rect", geometry.box(player, point)));
}

/**
 * @param {Geometry} geometry
 * @param {number} player
 */
function routeOf(geometry, player) {
  const corners = [24, 13, 12, 1].map((point) => {
    const { x, y, inward } = geometry.base(geometry.slot(player, point));
    return [x, y + inward * geometry.reach * ROUTE_DEPTH];
  });
  const [x, y] = corners[3];
  const back = x + Math.sign(corners[2][0] - x) * BARB;
  const d = `M${corners.join("L")}M${back} ${y - BARB}L${x} ${y}L${back} ${y + BARB}`;
  return ["halo", "core"].map((look) => s("path", { class: look, d }));
}
