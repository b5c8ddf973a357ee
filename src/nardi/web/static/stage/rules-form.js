// Choosing a game and its house rules, and reading what they come to.
import { api, constant } from "../app/api.js";
import { button, dialog, field, select, toggle } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { describeError } from "../app/errors.js";
import { plural, t } from "../app/i18n.js";
import { icon } from "../app/icons.js";
import { OPTION_NAMES, valueName } from "./option-names.js";

/** @import { RulesRequest, VariantsView } from "../app/schema.js" */

export function loadGames() {
  return constant("/variants");
}

/**
 * @param {VariantsView} games
 * @param {string} variant
 * @param {(variant: string) => unknown} choose
 */
export function gameSelect({ variants }, variant, choose) {
  return field(
    t("Game"),
    select(
      variants.map(({ id, name }) => [id, name]),
      variant,
      choose,
    ),
  );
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
 * @param {() => unknown} changed Called when the dialog closes.
 */
export function houseRulesButton(games, game, changed) {
  const count = Object.keys(game.options ?? {}).length;
  const label = count
    ? plural("{count} house rule", "{count} house rules", count)
    : t("House rules");
  const open = () => openHouseRules(games, game).addEventListener("close", changed);
  return button([icon("settings"), label], open, { class: "quiet" });
}

/**
 * @param {VariantsView} games
 * @param {RulesRequest} game
 */
function openHouseRules({ variants, choices }, game) {
  const usual = variants.find(({ id }) => id === game.variant)?.options ?? {};
  const options = { ...game.options };
  const problem = h("p", { class: "notice remark pinned", role: "alert" });
  /** @type {(key: string, value: string | number | boolean) => Promise<void>} */
  async function change(key, value) {
    if (value === usual[key]) delete options[key];
    else options[key] = value;
    // Only a combination that the server accepts is kept.
    await api.post("/rules", { variant: game.variant, options }).then(
      () => (fill(problem), (game.options = { ...options })),
      (error) => fill(problem, describeError(error)),
    );
  }
  /** @param {string} key */
  function control(key) {
    const [label, values, value] = [
      OPTION_NAMES[key] ?? key,
      choices[key],
      options[key] ?? usual[key],
    ];
    if (typeof value === "boolean") return toggle(label, value, (on) => change(key, on));
    const menu = select(
      values.map((each, index) => [`${index}`, valueName(key, each)]),
      `${values.indexOf(value)}`,
      (index) => change(key, values[Number(index)]),
    );
    return h("label", { class: "toggle" }, h("span", {}, label), menu);
  }
  const keys = [...new Set([...Object.keys(OPTION_NAMES), ...Object.keys(choices)])].filter(
    (key) => key in choices,
  );
  const reset = button(t("Back to the usual rules"), () => ((game.options = {}), element.close()));
  const element = dialog(
    t("House rules"),
    problem,
    h("div", { class: "stack tight" }, keys.map(control)),
    reset,
  );
  return element;
}
