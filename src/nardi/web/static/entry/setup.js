import { field, input } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { lengthField } from "../lobby/form.js";
import { gameChooser } from "../stage/game-chooser.js";
import { houseRulesButton } from "../stage/rules-form.js";

/** @import { VariantsView } from "../app/schema.js" */

/**
 * The form for the players, the length and the rules.
 * @param {VariantsView} games
 * @param {import("./transcript.js").MatchRecord} record
 * @param {() => void} changed
 */
export function setupForm(games, record, changed) {
  const houseRules = h("div", { class: "row rule-buttons" });
  const drawRules = () => fill(houseRules, houseRulesButton(games, record, rulesChanged));
  const rulesChanged = () => void (drawRules(), changed());
  const names = [t("Near player"), t("Far player")].map((label, player) =>
    field(
      label,
      input(record.players[player], (name) => ((record.players[player] = name), changed()), {
        maxlength: 40,
      }),
    ),
  );
  drawRules();
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "pair" }, names),
    lengthField(record, changed),
    h(
      "div",
      {},
      gameChooser(
        games,
        record.variant,
        (variant) => (Object.assign(record, { variant, options: {} }), rulesChanged()),
      ),
      houseRules,
    ),
  );
}
