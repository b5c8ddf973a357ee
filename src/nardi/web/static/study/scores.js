// The same position at every score of a match.
import { api } from "../app/api.js";
import { field, select } from "../app/controls.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { lengthName } from "../app/words.js";
import { footnote, grid, loading, positionLink } from "./parts.js";

/** @import { ScoreView } from "../app/schema.js" */

const LENGTHS = [3, 5, 7, 9, 11];
const ACTIONS = {
  no_double: [t("ND"), t("No double")],
  double_take: [t("D/T"), t("Double, take")],
  double_pass: [t("D/P"), t("Double, pass")],
  too_good: [t("TG"), t("Too good to double")],
};

/** @param {import("./tools.js").Subject} subject */
export async function scoresTool({ moment, names }) {
  const table = h("div", { class: "stack tight" });
  /** @param {string} length */
  const show = (length) =>
    loading(table, async () => {
      const request = { position: moment.id, length: Number(length) };
      return scoresGrid(
        (await api.post("/study/scores", request)).scores,
        names,
        moment.cube.value,
      );
    });
  show("5");
  const lengths = select(
    LENGTHS.map((length) => [`${length}`, lengthName(length)]),
    "5",
    show,
  );
  return [field(t("Length"), lengths), table];
}

/**
 * @param {ScoreView[]} scores
 * @param {string[]} names
 * @param {number} cube
 */
function scoresGrid(scores, [mover, opponent], cube) {
  if (scores.length === 0)
    return h(
      "p",
      {},
      t("{name} cannot turn this cube at any score of that match.", { name: mover }),
    );
  const [rows, columns] = [0, 1].map((side) => [...new Set(scores.map(({ away }) => away[side]))]);
  /** @type {(mine: number, theirs: number) => HTMLElement} */
  function cell(mine, theirs) {
    const score = scores.find(({ away }) => away[0] === mine && away[1] === theirs);
    if (!score) return h("td");
    const [short] = ACTIONS[score.action];
    const link = positionLink(score.id, short, `${short}: ${score.text}`);
    return h("td", { class: score.action }, link);
  }
  const legend = Object.entries(ACTIONS).map(([look, [short, long]]) =>
    h("span", { class: "key" }, h("i", { class: look }), `${short}: ${long}`),
  );
  return [
    grid(
      t("Points needed by {mover} (down) and by {opponent} (across)", { mover, opponent }),
      ["", ...columns],
      rows.map((mine) => [mine, ...columns.map((theirs) => cell(mine, theirs))]),
      "tiled",
    ),
    h("div", { class: "row small" }, legend),
    footnote(
      cube > 1 &&
        t(
          "The cube is on {cube}. A player who needs no more than that gains nothing by doubling, so those rows are left out.",
          { cube },
        ),
    ),
    footnote(
      t("An opponent who needs 1 point is past the Crawford game. Press a score to open it."),
    ),
  ];
}
