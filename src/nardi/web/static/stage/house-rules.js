// The dialog of a game's options. The server names them, finds conflicts and works out the fixes.
import { api } from "../app/api.js";
import { button, dialog, select, toggle } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { syncList } from "../app/live.js";
import { toast } from "../app/notices.js";

/** @import { ConflictView, OptionView, RulesRequest } from "../app/schema.js" */
/** @typedef {NonNullable<RulesRequest["options"]>} Options */

/**
 * Let a person change a game's options. If they close the dialog on a conflict, only the changes
 * that cause it are left out, and they are told which.
 * @param {RulesRequest} game
 * @param {Options} usual The value of each option without house rules.
 * @returns {Promise<Options>} The house rules, once the dialog has closed.
 */
export async function chooseHouseRules({ variant, options: given }, usual) {
  const named = (await api.get("/rules/options", { variant })).options;
  /** In the order in which they were chosen. */
  let options = { ...given };
  const check = () => api.post("/rules/check", { variant, options });
  /** @type {ReturnType<typeof check> | undefined} The verdict on the latest change. */
  let checked;
  const notice = h("div", { class: "notice conflict stack tight", role: "alert" });
  const list = h("div", { class: "stack tight" });

  /** @param {Options} changes */
  async function change(changes) {
    const unchanged = Object.entries(options).filter(([key]) => !(key in changes));
    const changed = Object.entries(changes).filter(([key, value]) => value !== usual[key]);
    const asked = (options = Object.fromEntries([...unchanged, ...changed]));
    list.ariaBusy = "true";
    try {
      const { conflict } = await (checked = check());
      if (asked === options) draw(conflict);
    } finally {
      if (asked === options) list.ariaBusy = null;
    }
  }
  /** @param {ConflictView | null} conflict */
  function draw(conflict) {
    const fixes = conflict?.fixes.map(({ label, changes }) => button(label, () => change(changes)));
    fill(notice, conflict && h("p", {}, conflict.text), fixes);
    const rows = named.map((option) => ({
      option,
      value: options[option.key] ?? usual[option.key],
    }));
    syncList(
      list,
      rows,
      ({ option }) => option.key,
      ({ option, value }) => control(option, value, (value) => change({ [option.key]: value })),
    );
    named.forEach(({ key }, index) =>
      list.children[index].classList.toggle("conflicting", !!conflict?.options.includes(key)),
    );
  }

  draw(null);
  const reset = button(
    t("Back to the usual rules"),
    () => ((options = {}), (checked = undefined), element.close()),
  );
  const element = dialog(t("House rules"), notice, list, reset);
  await new Promise((closed) => element.addEventListener("close", closed));
  if (!checked) return options;
  const { playable, conflict } = await checked.catch(check);
  if (conflict) toast(conflict.left_out);
  return playable;
}

/**
 * @param {OptionView} option
 * @param {Options[string]} chosen
 * @param {(value: Options[string]) => unknown} choose
 */
function control({ name, values }, chosen, choose) {
  if (typeof chosen === "boolean") return toggle(name, chosen, choose);
  const menu = select(
    values.map(({ name }, index) => [`${index}`, name]),
    `${values.findIndex(({ value }) => value === chosen)}`,
    (index) => choose(values[Number(index)].value),
  );
  return h("label", { class: "toggle" }, h("span", {}, name), menu);
}
