// How a rollout is to be played: the dialog that asks, and the words for what was chosen.
import { button, dialog, field, select, toggle } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { plural, t } from "../app/i18n.js";

/** @import { PlayView, RolloutLimitsView, RolloutView } from "../app/schema.js" */
/** @typedef {{games: number, plies: number, truncate: number | null, plays: string[]}} Settings */

const GAMES = [144, 432, 1296, 2592, 5184, 10368, 20736];
const TRUNCATIONS = [null, 5, 7, 11, 21];
const FIRST_PLAYS = 3;

/** @type {Omit<Settings, "plays">} They stay from one rollout to the next. */
const chosen = { games: 432, plies: 0, truncate: null };

/** @param {number} games */
const gamesName = (games) => plural("{count} game", "{count} games", games);
/** @param {number} plies */
const pliesName = (plies) => (plies ? t("{plies}-ply", { plies }) : t("No look-ahead"));
/** @param {number | null} rolls */
const lengthName = (rolls) =>
  rolls ? plural("Cut after {count} roll", "Cut after {count} rolls", rolls) : t("To the end");

/** @param {RolloutView} rollout */
export function describeRollout({ games, plies, truncate }) {
  const parts = [gamesName(games), plies > 0 && pliesName(plies), truncate && lengthName(truncate)];
  return [t("Rollout"), ...parts].filter(Boolean).join(" · ");
}

/** @param {RolloutView} rollout */
export function describeProgress({ status, played, games }) {
  if (status === "failed") return t("The rollout failed. The games so far are kept.");
  if (status === "stopped") return t("Stopped at {played} of {games} games.", { played, games });
  return status === "running" && t("Games played: {played} of {games}", { played, games });
}

/**
 * @param {PlayView[]} plays None for the cube.
 * @param {string[]} needed Those that cannot be left out.
 * @param {RolloutLimitsView} limits
 * @returns {Promise<Settings | undefined>} Undefined if the dialog is closed.
 */
export function askForRollout(plays, needed, limits) {
  const listed = plays.map(({ play }) => play);
  const picked = new Set(
    listed.filter((play, rank) => rank < FIRST_PLAYS || needed.includes(play)),
  );
  const switches = listed.map((play) => {
    const row = toggle(play, picked.has(play), (on) => {
      if (on) picked.add(play);
      else picked.delete(play);
      start.disabled = picked.size === 0 || picked.size > limits.plays;
    });
    row.querySelector("input")?.toggleAttribute("disabled", needed.includes(play));
    return row;
  });
  const games = h("div");
  function drawGames() {
    chosen.games = Math.min(chosen.games, limits.games[chosen.plies]);
    const counts = GAMES.filter((count) => count <= limits.games[chosen.plies]);
    fill(
      games,
      menu(
        t("Games for each choice"),
        counts,
        gamesName,
        chosen.games,
        (count) => (chosen.games = count),
      ),
    );
  }
  drawGames();
  const depths = [...limits.games.keys()];
  const start = button(t("Start the rollout"), () => element.close("start"), { class: "primary" });
  const element = dialog(
    t("Rollout"),
    switches.length > 0 &&
      h(
        "fieldset",
        { class: "field" },
        h("legend", {}, t("Plays, at most {limit}", { limit: limits.plays })),
        h("div", {}, switches),
      ),
    h(
      "div",
      { class: "rollout-settings" },
      games,
      menu(
        t("Look-ahead"),
        depths,
        pliesName,
        chosen.plies,
        (plies) => ((chosen.plies = plies), drawGames()),
      ),
      menu(
        t("Length of the games"),
        TRUNCATIONS,
        lengthName,
        chosen.truncate,
        (rolls) => (chosen.truncate = rolls),
      ),
    ),
    h(
      "p",
      { class: "muted small" },
      t(
        "Look-ahead makes the games better, and far slower. The rollout is kept, and goes on if you leave the page.",
      ),
    ),
    start,
  );
  return new Promise((resolve) =>
    element.addEventListener("close", () =>
      resolve(element.returnValue ? { ...chosen, plays: [...picked] } : undefined),
    ),
  );
}

/**
 * @template T
 * @param {string} label
 * @param {T[]} values
 * @param {(value: T) => string} name
 * @param {T} current
 * @param {(value: T) => unknown} choose
 */
function menu(label, values, name, current, choose) {
  return field(
    label,
    select(
      values.map((value) => [`${value}`, name(value)]),
      `${current}`,
      (picked) => values.filter((value) => `${value}` === picked).forEach(choose),
    ),
  );
}
