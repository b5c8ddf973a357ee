import { dialog, field, segments, select, toggle } from "./controls.js";
import { h } from "./dom.js";
import { LANGUAGES, t } from "./i18n.js";
import { changeSettings, settings } from "./settings.js";
import { playSound } from "./sounds.js";

/** @import { Choices } from "./controls.js" */

export function openSettings() {
  /** @type {Choices} */
  const languages = [["auto", t("Automatic")], ...Object.entries(LANGUAGES)];
  dialog(
    t("Settings"),
    choice("theme", t("Theme"), [
      ["auto", t("Automatic")],
      ["light", t("Light")],
      ["dark", t("Dark")],
    ]),
    choice("wood", t("Board"), [
      ["walnut", t("Walnut")],
      ["felt", t("Green felt")],
      ["sea", t("Sea")],
      ["slate", t("Slate")],
    ]),
    choice("numbers", t("Point numbers"), [
      ["own", t("Each side's own")],
      ["white", t("White's")],
      ["none", t("Hidden")],
    ]),
    choice("tap", t("A tap on a checker"), [
      ["move", t("Plays the first die")],
      ["select", t("Picks it up")],
    ]),
    h(
      "div",
      {},
      flag("mirrored", t("Mirror the board")),
      flag("pips", t("Show pip counts")),
      flag("autoplay", t("Play forced moves for me")),
      flag("autoroll", t("Roll for me when I cannot double")),
      flag("tutor", t("Tutor: stop me before a blunder")),
      toggle(t("Sounds"), settings.sounds, switchSounds),
    ),
    h(
      "div",
      { class: "columns" },
      field(
        t("Animation"),
        select(speeds(), settings.speed, (speed) => changeSettings({ speed })),
      ),
      field(t("Language"), select(languages, settings.language, changeLanguage)),
    ),
  );
}

/** @returns {Choices} */
function speeds() {
  return [
    ["slow", t("Slow")],
    ["normal", t("Normal")],
    ["fast", t("Fast")],
    ["still", t("No motion")],
    ["instant", t("Instant")],
  ];
}

/** @param {boolean} sounds */
function switchSounds(sounds) {
  changeSettings({ sounds });
  playSound("checker");
}

/** @param {string} language */
function changeLanguage(language) {
  changeSettings({ language });
  location.reload();
}

/**
 * @param {"theme" | "wood" | "numbers" | "tap"} key
 * @param {string} label
 * @param {Choices} choices
 */
function choice(key, label, choices) {
  return segments(label, choices, settings[key], (value) => changeSettings({ [key]: value }));
}

/**
 * @param {"mirrored" | "pips" | "autoplay" | "autoroll" | "tutor"} key
 * @param {string} label
 */
function flag(key, label) {
  return toggle(label, settings[key], (value) => changeSettings({ [key]: value }));
}
