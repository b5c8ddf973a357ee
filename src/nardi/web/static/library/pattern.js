// Choosing the checkers that a search must find, by placing them on a board.
import { button, dialog, field, input, segments, toggle } from "../app/controls.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { Board } from "../board/board.js";
import { BAR, opposingPoint } from "../board/geometry.js";

/** @import { Filters } from "./filters.js" */

const MOST = 15;

/**
 * Both sides are written in the numbers of the player who decides, who sits at the near side.
 * @param {Filters} filters
 * @param {string} direction Which way the other side moves.
 */
export function choosePattern(filters, direction) {
  const open = new AbortController();
  const board = new Board(open.signal);
  const boxes = [filters.values.own, filters.values.opposing].map((text) =>
    input(text ?? "", draw, { placeholder: "20:2 5 bar", oninput: draw }),
  );
  let [brush, exact] = ["0", Boolean(filters.values.exact)];

  function draw() {
    const [own, opposing] = boxes.map(({ value }) => countsIn(value));
    const theirs = opposing.map((count, point) =>
      point % BAR ? opposing[opposingPoint(direction, point)] : count,
    );
    board.update({ sides: [own, theirs], direction, alwaysNumbered: true });
  }

  /** @param {MouseEvent} event */
  function tap(event) {
    const [near, far] = [0, 1].map((player) => board.geometry.pointAt(player, board.locate(event)));
    const point = far === BAR ? BAR : near;
    if (!point) return;
    boxes.forEach((box, side) => {
      const counts = countsIn(box.value);
      if (brush === `${side}`) counts[point] = Math.min(counts[point] + 1, MOST);
      else if (point !== BAR || !brush) counts[point] = 0;
      box.value = textOf(counts);
    });
    draw();
  }

  function search() {
    const [own, opposing] = boxes.map(({ value }) => value.trim());
    element.close();
    return filters.set({ own, opposing, exact: exact && (own || opposing) ? "true" : "" });
  }

  const clear = () => (boxes.forEach((box) => (box.value = "")), draw());
  const names = [t("The player"), t("The other side")];
  board.surface.addEventListener("click", tap);
  board.element.classList.add("pattern");
  draw();
  const element = dialog(
    t("Checkers on points"),
    board.element,
    segments(
      t("A tap on a point"),
      [
        ["0", names[0]],
        ["1", names[1]],
        ["", t("Remove")],
      ],
      brush,
      (value) => (brush = value),
    ),
    h("div", { class: "pair" }, field(names[0], boxes[0]), field(names[1], boxes[1])),
    toggle(t("Exactly this many on each point, not at least"), exact, (on) => (exact = on)),
    h(
      "div",
      { class: "row wide" },
      button(t("Clear the board"), clear),
      button(t("Search"), search, { class: "primary" }),
    ),
  );
  element.addEventListener("close", () => open.abort());
}

/** @param {string} text Such as "20:2 5 bar". The server judges it; this is only to draw it. */
function countsIn(text) {
  const counts = Array(BAR + 1).fill(0);
  for (const [, place, count] of text.matchAll(/(bar|\d+)(?: ?: ?(\d+))?/gi)) {
    const point = /\d/.test(place) ? Number(place) : BAR;
    if (point > 0 && point <= BAR) counts[point] = Math.min(Number(count ?? 1), MOST);
  }
  return counts;
}

/** @param {number[]} counts */
function textOf(counts) {
  const entries = counts.map(
    (count, point) =>
      count > 0 && `${point === BAR ? "bar" : point}${count > 1 ? `:${count}` : ""}`,
  );
  return entries.filter(Boolean).reverse().join(" ");
}
