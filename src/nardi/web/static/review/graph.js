import { h, s } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { MISTAKE_MARKS } from "../app/words.js";

/** @import { DecisionSummary } from "../app/schema.js" */

/**
 * The near player's chance to win after each decision, with the mistakes marked.
 * @param {DecisionSummary[]} decisions
 * @param {{viewer: number, name: string, open: (index: number) => void}} options
 */
export function chancesGraph(decisions, { viewer, name, open }) {
  const x = (/** @type {number} */ index) => (100 * (index + 0.5)) / decisions.length;
  const y = (/** @type {DecisionSummary} */ { chance }) => 6 + 88 * (viewer ? chance : 1 - chance);
  const line = decisions.map((decision, index) => `${x(index)},${y(decision)}`).join(" ");
  const curve = s(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    s("polygon", { points: `${x(0)},50 ${line} ${x(decisions.length - 1)},50` }),
    s("path", { class: "rule", d: "M0 50H100" }),
    decisions.map(
      ({ game }, index) =>
        index > 0 &&
        game !== decisions[index - 1].game &&
        s("path", { class: "rule", d: `M${x(index - 0.5)} 0V100` }),
    ),
    s("polyline", { points: line }),
  );
  const marks = decisions.map(
    (decision, index) =>
      MISTAKE_MARKS[decision.grade] &&
      s("circle", {
        class: decision.grade,
        cx: `${x(index)}%`,
        cy: `${y(decision)}%`,
        r: decision.grade === "blunder" ? 4 : 2.5,
      }),
  );
  const cursor = s("line", { y1: 0, y2: "100%" });
  const label = t("Winning chances of {name}", { name });
  const element = h(
    "figure",
    { class: "graph" },
    s("svg", { "aria-hidden": true }, curve, cursor, marks),
    h("figcaption", { class: "muted" }, label),
  );
  element.addEventListener("click", ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    open(Math.floor(((clientX - left) / width) * decisions.length));
  });
  /** @param {number} index */
  function point(index) {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${x(index)}%`);
  }
  return { element, point };
}
