// The counts of a race.
import { api } from "../app/api.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { footnote, grid } from "./parts.js";

/** @param {import("./tools.js").Subject} subject */
export async function raceTool({ moment, names }) {
  const { pips, effective_pips, keith, text } = await api.post("/study/race", {
    position: moment.id,
  });
  const rows = [
    [t("Pips"), ...pips],
    [t("Effective pip count"), ...effective_pips.map((count) => count?.toFixed(1) ?? "–")],
    [t("Keith count"), ...(keith ?? ["–", "–"])],
  ];
  return [
    grid(t("{name} to roll", { name: names[0] }), ["", ...names], rows),
    text && h("strong", {}, text),
    footnote(
      t(
        "The effective pip count needs a side that is all home, and the Keith count a position without contact. Both need the usual bear-off. Keith's rule adds a seventh to the count of the player on roll.",
      ),
    ),
  ];
}
