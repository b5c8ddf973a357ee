import { api } from "../app/api.js";
import { button, field, input, segments, select, toggle } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { icon } from "../app/icons.js";
import { go } from "../app/router.js";
import { recall, remember } from "../app/storage.js";
import { lengthName, LEVEL_NAMES } from "../app/words.js";
import { gameSelect, houseRulesButton, openRules } from "../stage/rules-form.js";

/** @import { Choices } from "../app/controls.js" */
/** @import { MomentView, RulesRequest, TableRequest, VariantsView } from "../app/schema.js" */

const DEFAULTS = {
  variant: "backgammon",
  /** @type {NonNullable<RulesRequest["options"]>} */
  options: {},
  opponent: "engine",
  level: "casual",
  length: 1,
  clock: "",
  dice: "fair",
  help: false,
  opponentName: "",
};
const LENGTHS = [1, 2, 3, 5, 7, 9, 11, 13, 15, 17, 21, 25, 0];
/** Minutes for the match, and seconds of delay for each move. */
const CLOCKS = [
  [1, 8],
  [2, 12],
  [5, 12],
  [10, 12],
  [14, 12],
  [22, 12],
  [30, 15],
];

/** @typedef {typeof DEFAULTS} TableOptions */

/**
 * @param {VariantsView} games
 * @param {MomentView | null} from A position brings its rules and score.
 * @param {string | null} variant
 * @param {(game: RulesRequest) => unknown} preview
 */
export function newGameForm(games, from, variant, preview) {
  /** @type {TableOptions} */
  const chosen = {
    ...DEFAULTS,
    ...recall("new-game", {}),
    ...(variant ? { variant, options: {} } : {}),
  };
  if (!games.variants.some(({ id }) => id === chosen.variant))
    Object.assign(chosen, { variant: DEFAULTS.variant, options: {} });
  const [ruleButtons, opponentFields, extras] = [
    h("div", { class: "row rule-buttons" }),
    h("div", { class: "columns" }),
    h("div", { class: "stack" }),
  ];
  function drawRules() {
    const explain = button([icon("book"), t("Rules")], () => openRules(chosen), { class: "quiet" });
    fill(ruleButtons, explain, houseRulesButton(games, chosen, drawRules));
    preview(chosen);
  }
  function drawOpponent() {
    fill(
      opponentFields,
      chosen.opponent === "engine" && levelField(chosen),
      !from && lengthField(chosen),
    );
    fill(extras, moreOptions(chosen));
  }
  drawRules();
  drawOpponent();
  const chooseGame = (/** @type {string} */ variant) => (
    Object.assign(chosen, { variant, options: {} }),
    drawRules()
  );
  /** @type {Choices} */
  const opponents = [
    ["engine", t("Computer")],
    ["friend", t("Friend by link")],
    ["local", t("Same screen")],
  ];
  return h(
    "div",
    { class: "card stack" },
    from
      ? h("h2", {}, `${from.rules.name} · ${lengthName(from.match_length)}`)
      : h("div", {}, gameSelect(games, chosen.variant, chooseGame), ruleButtons),
    segments(
      t("Opponent"),
      opponents,
      chosen.opponent,
      (opponent) => ((chosen.opponent = opponent), drawOpponent()),
    ),
    opponentFields,
    h("details", {}, h("summary", {}, t("Names, clock and dice")), extras),
    button(t("Start the game"), () => start(chosen, from?.id), { class: "primary large" }),
  );
}

/** @param {TableOptions} chosen */
function levelField(chosen) {
  return field(
    t("Level"),
    select(Object.entries(LEVEL_NAMES), chosen.level, (level) => (chosen.level = level)),
  );
}

/** @param {{length: number}} chosen */
export function lengthField(chosen, changed = () => {}) {
  /** @type {Choices} */
  const lengths = [...new Set([...LENGTHS, chosen.length])].map((length) => [
    `${length}`,
    lengthName(length),
  ]);
  return field(
    t("Length"),
    select(lengths, `${chosen.length}`, (length) => ((chosen.length = Number(length)), changed())),
  );
}

export function nameField() {
  return field(
    t("Your name"),
    input(recall("name", ""), (name) => remember("name", name), { maxlength: 30 }),
  );
}

/** @param {TableOptions} chosen */
function moreOptions(chosen) {
  /** @type {Choices} */
  const clocks = CLOCKS.map(([minutes, delay]) => [
    `${minutes}+${delay}`,
    t("{minutes} min, {delay} s delay", { minutes, delay }),
  ]);
  /** @type {Choices} */
  const dice = [
    ["fair", t("Provably fair")],
    ["typed", t("Real dice, typed in")],
  ];
  const second = input(chosen.opponentName, (name) => (chosen.opponentName = name), {
    maxlength: 30,
  });
  return [
    h(
      "div",
      { class: "columns" },
      nameField(),
      chosen.opponent === "local" && field(t("The other player's name"), second),
    ),
    h(
      "div",
      { class: "columns" },
      field(
        t("Clock"),
        select([["", t("No clock")], ...clocks], chosen.clock, (clock) => (chosen.clock = clock)),
      ),
      field(
        t("Dice"),
        select(dice, chosen.dice, (kind) => (chosen.dice = kind)),
      ),
    ),
    chosen.opponent === "friend" &&
      toggle(t("Allow hints if we both agree"), chosen.help, (help) => (chosen.help = help)),
  ];
}

/**
 * @param {TableOptions} chosen
 * @param {string} [position]
 */
async function start(chosen, position) {
  const { variant, options, length, opponent, level, dice, help } = chosen;
  const [minutes, delay] = chosen.clock.split("+").map(Number);
  const table = await api.post("/tables", {
    ...(position ? { position } : { variant, options, length }),
    .../** @type {TableRequest} */ ({ opponent, level, dice, help }),
    name: recall("name", "") || undefined,
    opponent_name: (opponent === "local" && chosen.opponentName) || undefined,
    clock: minutes ? { seconds: 60 * minutes, delay } : null,
  });
  remember("new-game", chosen);
  go(`/table/${table.id}`);
}
