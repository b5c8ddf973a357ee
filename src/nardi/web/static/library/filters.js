// Filters that are kept in the page's address, so that a reload, Back or a bookmark finds them.
import { field, input, select } from "../app/controls.js";
import { t } from "../app/i18n.js";
import { rewriteAddress } from "../app/router.js";

/** @import { Choices } from "../app/controls.js" */
/** @import { Attributes } from "../app/dom.js" */
/** @import { ChoiceView } from "../app/schema.js" */
/** @typedef {Record<string, string>} Values */

/** @type {Choices} */
export const DECISION_KINDS = [
  ["play", t("Checker play")],
  ["cube", t("Cube")],
  ["double", t("Doubling")],
  ["take", t("Taking or passing")],
  ["name_double", t("Naming a double")],
];

/** @type {Choices} The sizes above that of any mistake. */
export const LOSSES = [
  ["0.04", t("Errors and blunders")],
  ["0.08", t("Blunders")],
  ["0.16", "≥ 0.16"],
  ["0.32", "≥ 0.32"],
];

/**
 * @param {ChoiceView[]} views
 * @returns {Choices}
 */
export function choicesOf(views) {
  return views.map(({ id, name }) => [id, name]);
}

/**
 * @param {string} page
 * @param {Values} values Empty ones are left out.
 */
export function addressWith(page, values) {
  const query = new URLSearchParams(Object.entries(values).filter(([, value]) => value));
  return query.size ? `${page}?${query}` : page;
}

export class Filters {
  #page;
  #changed;

  /**
   * @param {string} page Its address, without a query.
   * @param {URLSearchParams} query
   * @param {() => unknown} changed
   */
  constructor(page, query, changed) {
    this.#page = page;
    this.#changed = changed;
    /** @type {Values} */
    this.values = Object.fromEntries([...query].filter(([, value]) => value));
  }

  /** @param {Values} changes An empty value drops its filter. A list goes back to its first page. */
  set(changes) {
    this.note({ offset: "", ...changes });
    return this.#changed();
  }

  /** @param {Values} changes They go into the address, and nothing is fetched. */
  note(changes) {
    const entries = Object.entries({ ...this.values, ...changes });
    this.values = Object.fromEntries(entries.filter(([, value]) => value));
    rewriteAddress(addressWith(this.#page, this.values));
  }

  /**
   * @param {string} key
   * @param {string} label
   * @param {Choices} choices
   * @param {string} [unset] The label of the choice that sets nothing.
   */
  select(key, label, choices, unset = t("Any")) {
    const chosen = this.values[key] ?? "";
    /** @type {Choices} */
    const all = choices.some(([value]) => value === "") ? [...choices] : [["", unset], ...choices];
    if (!all.some(([value]) => value === chosen)) all.push([chosen, chosen]);
    return field(
      label,
      select(all, chosen, (value) => this.set({ [key]: value })),
    );
  }

  /**
   * @param {string} key
   * @param {string} label
   * @param {Attributes} [attributes]
   */
  input(key, label, attributes) {
    const change = (/** @type {string} */ value) => this.set({ [key]: value });
    return field(label, input(this.values[key] ?? "", change, attributes));
  }

  /** @param {string[]} opponents */
  matchFields(opponents) {
    return [
      this.select(
        "opponent",
        t("Opponent"),
        opponents.map((name) => [name, name]),
      ),
      this.input("since", t("From the date"), { type: "date", max: "9999-12-31" }),
      this.input("until", t("To the date"), { type: "date", max: "9999-12-31" }),
    ];
  }
}
