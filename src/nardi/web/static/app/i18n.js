import { settings } from "./settings.js";

export const LANGUAGES = {
  en: "English",
  ru: "Русский",
  bg: "Български",
  ro: "Română",
  el: "Ελληνικά",
  tr: "Türkçe",
};

const wanted = [settings.language, ...navigator.languages].map((tag) => tag.split("-")[0]);
export const language = wanted.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
document.documentElement.lang = language;

// Awaited here, so that every module that imports t() may call it as it loads.
const { messages, plurals } = await loadCatalogue();
const pluralRules = new Intl.PluralRules(language);

async function loadCatalogue() {
  const response =
    language === "en" ? null : await fetch(`/api/catalogue?lang=${language}`).catch(() => null);
  /** @type {import("./schema.js").CatalogueView} */
  const { messages, plurals } = response?.ok
    ? await response.json()
    : { messages: {}, plurals: {} };
  return { messages: new Map(Object.entries(messages)), plurals: new Map(Object.entries(plurals)) };
}

/** @typedef {Record<string, string | number>} Fields */

/**
 * Translate a literal English string and fill in its {fields}.
 * @param {string} english
 * @param {Fields} [fields]
 */
export function t(english, fields = {}) {
  return format(messages.get(english) ?? english, fields);
}

/**
 * Translate a text whose wording depends on a number, which is its {count} field.
 * @param {string} one The literal English for a count of 1.
 * @param {string} other The literal English for any other count.
 * @param {number} count
 * @param {Fields} [fields]
 */
export function plural(one, other, count, fields = {}) {
  const template = plurals.get(one)?.[pluralRules.select(count)] ?? (count === 1 ? one : other);
  return format(template, { count, ...fields });
}

/**
 * A copy in the order of the reader's alphabet.
 * @template {{name: string}} T
 * @param {T[]} items
 */
export function sortedByName(items) {
  return items.toSorted((a, b) => a.name.localeCompare(b.name, language));
}

/**
 * @param {string} template
 * @param {Fields} fields
 */
function format(template, fields) {
  return template.replace(/\{(\w+)\}/g, (whole, name) => `${fields[name] ?? whole}`);
}
