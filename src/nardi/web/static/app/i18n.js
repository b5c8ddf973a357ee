import { settings } from "./settings.js";

export const LANGUAGES = { en: "English", ru: "Русский", bg: "Български", ro: "Română" };

const wanted = [settings.language, ...navigator.languages].map((tag) => tag.split("-")[0]);
export const language = wanted.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
document.documentElement.lang = language;

// Awaited here, so that every module that imports t() may call it as it loads.
const messages = language === "en" ? new Map() : await loadCatalogue();

async function loadCatalogue() {
  const response = await fetch(`/api/catalogue?lang=${language}`).catch(() => null);
  return new Map(response?.ok ? Object.entries((await response.json()).messages) : []);
}

/**
 * Translate a literal English string and fill in its {fields}.
 * @param {string} english
 * @param {Record<string, string | number>} [fields]
 * @returns {string}
 */
export function t(english, fields = {}) {
  /** @type {string} */
  const template = messages.get(english) || english;
  return template.replace(/\{(\w+)\}/g, (whole, name) => `${fields[name] ?? whole}`);
}
