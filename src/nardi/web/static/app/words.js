// Names and figures that several pages show.
import { language, t } from "./i18n.js";

/** @type {Record<string, string>} */
export const LEVEL_NAMES = {
  beginner: t("Beginner"),
  casual: t("Casual"),
  advanced: t("Advanced"),
  expert: t("Expert"),
  master: t("Master"),
  grandmaster: t("Grandmaster"),
};

/** @type {Record<string, string>} */
export const GRADE_NAMES = {
  best: t("Best"),
  good: t("Good"),
  doubtful: t("Doubtful"),
  error: t("Error"),
  blunder: t("Blunder"),
  illegal: t("Illegal play"),
};

/** The grades that count as a mistake, with the marks that scoresheets give them. */
export const MISTAKE_MARKS = /** @type {Record<string, string>} */ ({
  doubtful: "?!",
  error: "?",
  blunder: "??",
  illegal: "×",
});

/** @param {number} length */
export function lengthName(length) {
  if (length === 0) return t("Money session");
  return length === 1 ? t("Single game") : t("Match to {length}", { length });
}

/** @param {import("./schema.js").MomentView} moment Its game, after any mixed match's name. */
export function gameTitle({ mixed, rules }) {
  return mixed ? `${mixed.name}: ${rules.name}` : rules.name;
}

/**
 * Names for the two sides of a position that has no players.
 * @param {number} light The player with the light checkers.
 */
export function colourNames(light) {
  return light === 0 ? [t("White"), t("Black")] : [t("Black"), t("White")];
}

/** @param {number} value */
export function signed(value) {
  const digits = Math.abs(value).toFixed(3);
  return `${value < 0 && Number(digits) ? "−" : "+"}${digits}`;
}

/** @param {number} chance */
export function percent(chance) {
  return `${(100 * chance).toFixed(1)}%`;
}

/** @param {number | null | undefined} pr */
export function rating(pr) {
  return pr?.toFixed(1) ?? "–";
}

/** @param {string} day As YYYY-MM-DD. */
export function dayName(day) {
  const date = new Date(day);
  if (Number.isNaN(date.getTime())) return day;
  return date.toLocaleDateString(language, { dateStyle: "medium", timeZone: "UTC" });
}

/** @param {number[]} dice A whole double is named as it is thrown; part of one, die by die. */
export function diceName(dice) {
  return (dice.length === 4 ? dice.slice(2) : dice).toSorted((a, b) => b - a).join("-");
}

/**
 * A player who gave no name is called by number, in the reader's language.
 * @param {string} name
 * @param {number} player
 */
export function playerName(name, player) {
  const number = player + 1;
  return name && name !== `Player ${number}` ? name : t("Player {number}", { number });
}
