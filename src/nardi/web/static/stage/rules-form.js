// A game's house rules, and reading what they come to.
import { api, constant } from "../app/api.js";
import { button, dialog } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { plural, t } from "../app/i18n.js";
import { icon } from "../app/icons.js";
import { chooseHouseRules } from "./house-rules.js";

/** @import { RulesRequest, VariantsView } from "../app/schema.js" */

export function loadGames() {
  return constant("/variants");
}

/** @param {RulesRequest} game */
export async function openRules({ variant, options }) {
  const { name, sections } = await api.post("/rules", { variant, options });
  const parts = sections.map(({ title, sentences }) =>
    h("section", {}, h("h3", {}, title), h("p", {}, sentences.join(" "))),
  );
  dialog(name, parts);
}

/**
 * A button that opens every option of a game. The changes are written into `game.options`.
 * @param {VariantsView} games
 * @param {RulesRequest} game
 * @param {() => unknown} changed Called when the dialog has closed.
 */
export function houseRulesButton({ variants }, game, changed) {
  function label() {
    const count = Object.keys(game.options ?? {}).length;
    const text = count
      ? plural("{count} house rule", "{count} house rules", count)
      : t("House rules");
    return [icon("settings"), text];
  }
  async function open() {
    const usual = variants.find(({ id }) => id === game.variant)?.options ?? {};
    game.options = await chooseHouseRules(game, usual);
    fill(element, label());
    await changed();
  }
  const element = button(label(), open, { class: "quiet", "data-action": "house_rules" });
  return element;
}
