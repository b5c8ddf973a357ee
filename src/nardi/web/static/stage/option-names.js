// What the options of a rule file are called on the page. One that is missing here shows its key.
import { t } from "../app/i18n.js";

/** @type {Record<string, string>} */
export const OPTION_NAMES = {
  scoring: t("Scoring"),
  cube: t("Cube"),
  crawford: t("Crawford rule"),
  jacoby: t("Jacoby rule"),
  beavers: t("Beavers"),
  automatic_doubles: t("Automatic doubles, at most"),
  opening_roll: t("The opening throw"),
  higher_die: t("The higher die must be played"),
  head_limit: t("Checkers from the head in a turn"),
  first_turn: t("A second checker on the first turn"),
  block_check: t("The six-block rule is checked"),
  last_roll: t("Black has a last roll to draw"),
  draw_score: t("A draw scores"),
  extra_roll: t("A double played in full rolls again"),
  handover: t("Unplayed dice are handed over"),
  ladder_from_roll: t("Doubles are ladders from roll"),
  ladder_at_home: t("Ladders go on while bearing off"),
  matador: t("4-3 is a matador"),
  frozen_home: t("Checkers at home do not move"),
  giveaway: t("The first to bear off loses"),
  direction: t("The sides move"),
  hitting: t("Lone checkers can be hit"),
};

/** @type {Record<string, Record<string, string>>} */
const VALUE_NAMES = {
  scoring: {
    backgammon: t("Gammon and backgammon"),
    classic: t("Oin and mars"),
    amateur: t("With koks and home mars"),
    flat: t("Every win is 1"),
    margin: t("A point for each checker left"),
  },
  cube: { none: t("No cube"), geometric: "2, 4, 8", arithmetic: "2, 3, 4" },
  opening_roll: { keep: t("Is played"), reroll: t("Only decides who starts") },
  head_limit: { 0: t("No limit") },
  first_turn: {
    blocked: t("Whenever the first is blocked"),
    doubles: t("With 6-6, 4-4 and 3-3"),
    strict: t("With those doubles, strictly"),
  },
  block_check: { turn: t("At the end of the turn"), step: t("After every step"), none: t("Never") },
  draw_score: { half: "½–½", one: "1–1" },
  handover: {
    none: t("Never"),
    doubles: t("From doubles"),
    ladders: t("From ladders"),
    all: t("Always"),
  },
  ladder_from_roll: { 0: t("Never") },
  direction: { opposite: t("Against each other"), same: t("The same way") },
};

/**
 * @param {string} key
 * @param {string | number | boolean} value
 */
export function valueName(key, value) {
  return VALUE_NAMES[key]?.[`${value}`] ?? `${value}`;
}
