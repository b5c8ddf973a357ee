// The player's performance rating, match by match, and pooled over the last few.
import { h, s } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { dayName, rating } from "../app/words.js";

/** @import { MatchView } from "../app/schema.js" */

const [WIDTH, HEIGHT, MARGIN] = [640, 190, 26];
const WINDOW = 10;

/** @param {MatchView[]} matches Newest first. */
export function progressChart(matches) {
  const rated = matches.toReversed().flatMap((match) => {
    if (match.me === null) return [];
    const [pr, decisions] = [match.review.pr[match.me], match.review.decisions[match.me]];
    return pr === null ? [] : [{ match, pr, decisions }];
  });
  const title = h("h2", {}, t("Your performance rating"));
  if (rated.length === 0) {
    const how = t(
      "Play a game, or add a match and say which name is yours, and your rating is plotted here.",
    );
    return [title, h("p", { class: "muted" }, how)];
  }
  const trend = rated.map((_, index) =>
    pooled(rated.slice(Math.max(index + 1 - WINDOW, 0), index + 1)),
  );
  const top = Math.max(10, Math.ceil(Math.max(...rated.map(({ pr }) => pr)) / 10) * 10);
  const x = (/** @type {number} */ index) =>
    1.5 * MARGIN + ((index + 0.5) / rated.length) * (WIDTH - 1.5 * MARGIN);
  const y = (/** @type {number} */ pr) => HEIGHT - MARGIN / 2 - (pr / top) * (HEIGHT - MARGIN);
  const chart = s(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": rated.map(({ pr }) => rating(pr)).join(", "),
    },
    [0, top / 2, top].map((pr) =>
      s(
        "g",
        {},
        s("path", { class: "rule", d: `M${1.5 * MARGIN} ${y(pr)}H${WIDTH}` }),
        s("text", { x: MARGIN, y: y(pr) }, pr),
      ),
    ),
    s("polyline", { points: trend.map((pr, index) => `${x(index)},${y(pr)}`).join(" ") }),
    rated.map(({ match, pr }, index) =>
      s(
        "circle",
        { cx: x(index), cy: y(pr), r: 4.5 },
        s("title", {}, `${match.players.join(" – ")}: ${rating(pr)}`),
      ),
    ),
  );
  const ends = [rated[0], rated[rated.length - 1]].map(({ match }) => dayName(match.date));
  const days = [...new Set(ends)].map((day) => h("span", {}, day));
  return [
    h(
      "div",
      { class: "row spread" },
      title,
      h("strong", { class: "figure" }, rating(trend.at(-1))),
    ),
    chart,
    h("div", { class: "row spread muted small" }, days),
    h(
      "p",
      { class: "muted small" },
      t("Lower is better. The line pools the decisions of the last ten matches."),
    ),
  ];
}

/**
 * The rating of all these matches' decisions together, so that a short match counts for little.
 * @param {{pr: number, decisions: number}[]} rated
 */
function pooled(rated) {
  const total = rated.reduce((sum, { decisions }) => sum + decisions, 0);
  return rated.reduce((sum, { pr, decisions }) => sum + pr * decisions, 0) / total;
}
