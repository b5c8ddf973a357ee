// What the study tools are built from.
import { button } from "../app/controls.js";
import { fill, h, loadStyles } from "../app/dom.js";
import { describeError } from "../app/errors.js";
import { t } from "../app/i18n.js";

/** @import { Child } from "../app/dom.js" */

await loadStyles(new URL("study-tools.css", import.meta.url));

/** @type {WeakMap<Element, unknown>} */
const awaited = new WeakMap();

/**
 * Fill an element with what takes a while, or with why it failed. The latest call wins.
 * @param {HTMLElement} element
 * @param {() => Promise<Child>} draw
 */
export async function loading(element, draw) {
  awaited.set(element, draw);
  fill(element, h("progress", { "aria-label": t("Analysing…") }));
  const content = await draw().catch((error) => [
    h("p", { role: "alert" }, describeError(error)),
    h(
      "div",
      { class: "row" },
      button(t("Try again"), () => loading(element, draw)),
    ),
  ]);
  if (awaited.get(element) === draw) fill(element, content);
}

/**
 * A table whose first row and first column are headings. It scrolls sideways if it must.
 * @param {string} caption
 * @param {Child[]} headings
 * @param {Child[][]} rows A cell may be given as a `td`.
 */
export function grid(caption, headings, rows, look = "") {
  /** @param {Child} content */
  const cell = (content) =>
    content instanceof HTMLTableCellElement ? content : h("td", {}, content);
  const head = headings.map((text) => (text ? h("th", { scope: "col" }, text) : h("td")));
  const body = rows.map(([heading, ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, heading), cells.map(cell)),
  );
  const table = h(
    "table",
    { class: look, "aria-label": caption },
    head.length > 0 && h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, body),
  );
  const scrolling = { class: "sideways", tabindex: 0, role: "group", "aria-label": caption };
  return h("div", {}, h("h2", { class: "caption" }, caption), h("div", scrolling, table));
}

/**
 * A cell that is green or red, and the deeper the further `heat` is from 0.
 * @param {number} heat From -1 to 1.
 * @param {...Child} content
 */
export function heatCell(heat, ...content) {
  const cell = h("td", { class: heat < 0 ? "cold" : "hot" }, ...content);
  cell.style.setProperty("--heat", Math.abs(heat).toFixed(2));
  return cell;
}

/** @param {string | null | false} text */
export function footnote(text) {
  return text && h("p", { class: "muted small" }, text);
}

/**
 * A link to a position on the analysis board.
 * @param {string} id
 * @param {Child} content
 * @param {string} [label]
 */
export function positionLink(id, content, label) {
  return h("a", { href: `#/position?id=${id}`, "aria-label": label, title: label }, content);
}
