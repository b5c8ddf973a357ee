// Where everything stands, in SVG units. A point is always named in its player's own numbering;
// a slot is a place on the screen, named as the player at the near side would name it.

export const OFF = 0;
export const BAR = 25;
export const POINT_NUMBERS = Array.from({ length: 24 }, (_, index) => index + 1);
export const RADIUS = 30;

const COLUMN = 64;
const HALF = 6 * COLUMN;
const BAR_WIDTH = 64;
const RIM = 30;
const TRAY = 60;
const SLAB = 19;
/** How much of a pinned checker shows from under the one that pins it. */
const PINNED_PART = 47;

/** @typedef {{x: number, y: number}} Spot */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/**
 * @typedef {object} Layout
 * @property {boolean} upright For a phone held upright: trays above and below, not at the sides.
 * @property {boolean} mirrored
 * @property {string} direction "opposite" or "same".
 * @property {number} viewer The player at the near side.
 */

export class Geometry {
  /**
   * @param {Layout} layout
   * @param {number[][]} pinned Each player's points on which their checker lies under a stack.
   */
  constructor(layout, pinned) {
    this.layout = layout;
    this.pinned = pinned;
    this.left = layout.upright ? 14 : TRAY + 30;
    this.top = layout.upright ? RIM + TRAY + 6 : RIM;
    this.depth = layout.upright ? 790 : 716;
    this.reach = (this.depth - 104) / 2;
    this.width = 2 * (this.left + HALF) + BAR_WIDTH;
    this.height = 2 * this.top + this.depth;
    this.centre = { x: this.width / 2, y: this.height / 2 };
  }

  /**
   * Turn a player's point into a slot, or a slot into that player's point.
   * @param {number} player
   * @param {number} point
   */
  slot(player, point) {
    return player === this.layout.viewer ? point : opposingPoint(this.layout.direction, point);
  }

  /** The two playing fields, left then right. @returns {Box[]} */
  halves() {
    const lefts = [this.left, this.left + HALF + BAR_WIDTH];
    return lefts.map((x) => ({ x, y: this.top, width: HALF, height: this.depth }));
  }

  /**
   * The middle of a point's base, and which way is towards the middle of the board.
   * @param {number} slot
   */
  base(slot) {
    const near = slot <= 12;
    const column = near ? 12 - slot : slot - 13;
    const x = this.left + (column + 0.5) * COLUMN + (column >= 6 ? BAR_WIDTH : 0);
    return {
      x: this.layout.mirrored ? this.width - x : x,
      y: near ? this.top + this.depth : this.top,
      inward: near ? -1 : 1,
    };
  }

  /**
   * @param {boolean} near
   * @param {boolean} right
   * @returns {Box}
   */
  trayAt(near, right) {
    if (this.layout.upright) {
      const y = near ? this.height - TRAY - 8 : 8;
      return { x: this.halves()[Number(right)].x, y, width: HALF, height: TRAY };
    }
    const height = 15 * SLAB + 8;
    const y = near ? this.top + this.depth - height : this.top;
    return { x: right ? this.width - TRAY - 15 : 15, y, width: TRAY, height };
  }

  /**
   * The area that stands for a player's point, bar or tray.
   * @param {number} player
   * @param {number} point
   * @returns {Box}
   */
  box(player, point) {
    if (point === OFF) {
      const home = this.base(this.slot(player, 1));
      return this.trayAt(home.inward < 0, home.x > this.centre.x);
    }
    const height = this.depth / 2;
    if (point === BAR) {
      const y = player === this.layout.viewer ? this.top : this.centre.y;
      return { x: this.centre.x - BAR_WIDTH / 2, y, width: BAR_WIDTH, height };
    }
    const { x, y, inward } = this.base(this.slot(player, point));
    const reach = this.reach + 14;
    return { x: x - COLUMN / 2, y: inward < 0 ? y - reach : y, width: COLUMN, height: reach };
  }

  /**
   * The centre of one checker in a stack. Tall stacks close up so that they stay on their point.
   * @param {number} player
   * @param {number} point
   * @param {number} index From 0, at the base.
   * @param {number} count
   * @returns {Spot}
   */
  checker(player, point, index, count) {
    if (point === OFF) return this.#slab(this.box(player, OFF), index);
    const pins = this.pinned[1 - player].includes(opposingPoint(this.layout.direction, point));
    const start = pins ? PINNED_PART : 0;
    const room = point === BAR ? this.reach - 150 : this.reach - 2 * RADIUS - start;
    const along = start + index * Math.min(2 * RADIUS + 1, room / Math.max(count - 1, 1));
    if (point === BAR) {
      const outward = player === this.layout.viewer ? -1 : 1;
      return { x: this.centre.x, y: this.centre.y + outward * (76 + along) };
    }
    const { x, y, inward } = this.base(this.slot(player, point));
    return { x, y: y + inward * (RADIUS + 2 + along) };
  }

  /**
   * @param {Box} tray
   * @param {number} index
   */
  #slab(tray, index) {
    const along = 4 + (index + 0.5) * SLAB;
    const middle = middleOf(tray);
    if (this.layout.upright) {
      return {
        x: middle.x > this.centre.x ? tray.x + tray.width - along : tray.x + along,
        y: middle.y,
      };
    }
    return {
      x: middle.x,
      y: middle.y > this.centre.y ? tray.y + tray.height - along : tray.y + along,
    };
  }

  /**
   * Players throw into the half on their own right.
   * @param {number} player
   */
  throwingPlace(player) {
    return middleOf(this.halves()[Number(player === this.layout.viewer)]);
  }

  /**
   * @param {number} player
   * @param {Spot} spot
   */
  isAtDice(player, spot) {
    const { x, y } = this.throwingPlace(player);
    return Math.abs(spot.x - x) < HALF / 2 && Math.abs(spot.y - y) < 52;
  }

  /** @param {number | null} owner */
  cubePlace(owner) {
    const side = owner === null ? 0 : owner === this.layout.viewer ? 1 : -1;
    return { x: this.centre.x, y: this.centre.y + side * (this.depth / 2 - 30) };
  }

  /**
   * Which of a player's points lies under a spot, if any.
   * @param {number} player
   * @param {Spot} spot
   */
  pointAt(player, spot) {
    return [OFF, ...POINT_NUMBERS, BAR].find((point) => {
      const { x, y, width, height } = this.box(player, point);
      const slack = point === OFF ? 14 : 0;
      return (
        spot.x >= x - slack && spot.x <= x + width + slack && spot.y >= y && spot.y <= y + height
      );
    });
  }
}

/** @param {Box} box */
export function middleOf({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * The other side's number for a point.
 * @param {string} direction
 * @param {number} point
 */
export function opposingPoint(direction, point) {
  return direction === "same" ? ((point + 11) % 24) + 1 : 25 - point;
}
