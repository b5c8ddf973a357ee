// The cube in depth: the doubling window, take points, gammon values and market losers.
import { api } from "../app/api.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { percent } from "../app/words.js";
import { footnote, grid } from "./parts.js";

/** @import { CubeStudyView, GammonValuesView, RangeView, WindowView } from "../app/schema.js" */

/** @param {import("./tools.js").Subject} subject */
export async function cubeTool({ moment, names }) {
  const study = await api.post("/study/cube", { position: moment.id });
  const { cube, window, take_point, notice } = study;
  return [
    h("strong", { class: "cube-verdict" }, `${names[0]}: ${cube.text}`),
    window && windowView(window, names[0]),
    window && take_point && takePoints(take_point, window.take_point, names[1]),
    gammonValues(study, names),
    marketLosers(study),
    footnote(notice),
  ];
}

/**
 * @param {WindowView} window
 * @param {string} name
 */
function windowView({ doubling_point, cash_point, too_good_point, wins }, name) {
  const [early, late] = [cash_point.dead, cash_point.live].toSorted((a, b) => a - b);
  const tooGood = Math.min(too_good_point ?? 1, 1);
  /** @type {(look: string, from: number, to: number) => HTMLElement} */
  function zone(look, from, to) {
    const element = h("span", { class: look });
    element.style.left = `${100 * from}%`;
    element.style.width = `${100 * Math.max(to - from, 0)}%`;
    return element;
  }
  const bar = h(
    "div",
    { class: "window", "aria-hidden": true },
    zone("double_take", doubling_point, late),
    zone("double_pass", (early + late) / 2, 1),
    zone("too_good", tooGood, 1),
    zone("now", wins, wins),
  );
  /** @type {(look: string, text: string) => HTMLElement} */
  const key = (look, text) => h("span", { class: "key" }, h("i", { class: look }), text);
  const rows = [
    [key("now", t("Wins here")), percent(wins)],
    [key("double_take", t("Doubling point, on the last roll")), percent(doubling_point)],
    [key("double_pass", t("Cash point")), [...new Set([early, late].map(percent))].join("–")],
    ...(tooGood < 0.9995
      ? [[key("too_good", t("Playing to the end beats cashing")), percent(tooGood)]]
      : []),
  ];
  return h(
    "div",
    { class: "stack tight" },
    grid(t("The doubling window of {name}", { name }), [], rows),
    bar,
    footnote(t("These thresholds leave out the worth of doubling later. The verdict counts it.")),
  );
}

/**
 * @param {RangeView} plain
 * @param {RangeView} full
 * @param {string} name
 */
function takePoints(plain, full, name) {
  /** @type {(label: string, point: RangeView) => string[]} */
  const row = (label, { dead, live }) => [label, percent(dead), percent(live)];
  return grid(
    t("The take point of {name}", { name }),
    ["", t("Dead cube"), t("Live cube")],
    [row(t("Single games only"), plain), row(t("With gammons"), full)],
  );
}

/**
 * @param {CubeStudyView} study
 * @param {string[]} names
 */
function gammonValues({ gammon_values, gammon_values_doubled }, names) {
  /** @type {(label: string, values: GammonValuesView | null) => string[][]} */
  const row = (label, values) =>
    values ? [[label, values.mover.toFixed(2), values.opponent.toFixed(2)]] : [];
  const rows = [
    ...row(t("At this cube"), gammon_values),
    ...row(t("After a double"), gammon_values_doubled),
  ];
  return rows.length > 0 && grid(t("Gammon value"), ["", ...names], rows);
}

/** @param {CubeStudyView} study */
function marketLosers({ market_losers, market_losing_rolls }) {
  if (market_losers === null) return null;
  const rolls = market_losing_rolls.map(({ dice, replies }) =>
    h("li", {}, h("b", {}, dice), ` ${replies}`),
  );
  return h(
    "div",
    { class: "stack tight" },
    h(
      "h2",
      { class: "caption" },
      `${t("Market losers")}: ${t("{losers} of 1296", { losers: market_losers })}`,
    ),
    rolls.length > 0 && [
      footnote(t("Each roll, with the replies out of 36 after which a double would be passed:")),
      h("ul", { class: "losers" }, rolls),
    ],
  );
}
