// The 21 rolls as a heat map, and as a list with each one's best play.
import { api } from "../app/api.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { percent, signed } from "../app/words.js";
import { FACES } from "../stage/dice-picker.js";
import { footnote, grid, heatCell, positionLink } from "./parts.js";

/** A spread smaller than this is drawn pale, so that rolls which differ little look alike. */
const LEAST_SPREAD = 0.1;

/** @param {import("./tools.js").Subject} subject */
export async function rollsTool({ moment, names }) {
  const { rolls, average, notice } = await api.post("/study/rolls", { position: moment.id });
  const spread = Math.max(LEAST_SPREAD, ...rolls.map(({ luck }) => Math.abs(luck)));
  /** @type {(high: number, low: number) => HTMLElement} */
  function cell(high, low) {
    const roll = rolls.find(({ dice }) => dice === `${high}-${low}`);
    if (!roll) return h("td");
    const label = `${roll.dice}: ${roll.play || t("No legal move")}, ${signed(roll.equity)}`;
    return heatCell(roll.luck / spread, positionLink(roll.id, signed(roll.equity), label));
  }
  return [
    grid(
      t("The equity of {name} after each roll", { name: names[0] }),
      ["", ...FACES],
      FACES.map((high) => [high, ...FACES.map((low) => cell(high, low))]),
      "tiled heat-map",
    ),
    footnote(
      t("Green is above the average of {average}, and red below. Press a roll to open it.", {
        average: signed(average),
      }),
    ),
    grid(
      t("From the best roll to the worst"),
      [t("Dice"), t("Best play"), t("Luck"), t("Win")],
      rolls.map(({ dice, play, luck, chances }) => [
        dice,
        play || t("No legal move"),
        signed(luck),
        percent(chances.win),
      ]),
      "roll-list",
    ),
    footnote(notice),
  ];
}
