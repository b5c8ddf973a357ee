import { api } from "../app/api.js";
import { button, field, input, segments, select, toggle } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { icon } from "../app/icons.js";
import { go } from "../app/router.js";
import { recall, remember } from "../app/storage.js";
import { lengthName, LEVELS } from "../app/words.js";
import { gameSelect, houseRulesButton, openRules } from "../stage/rules-form.js";

/** @import { Choices } from "../app/controls.js" */
/** @import { Game, Games } from "../stage/rules-form.js" */

const USUAL = {
  variant: "backgammon",
  /** @type {import("../app/protocol.js").Options} */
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

/** @typedef {typeof USUAL} Wishes */

/**
 * @param {Games} games
 * @param {import("../app/protocol.js").Moment | null} from A position brings its rules and score.
 * @param {string | null} variant
 * @param {(game: Game) => unknown} preview
 */
export function newGameForm(games, from, variant, preview) {
  /** @type {Wishes} */
  const wishes = {
    ...USUAL,
    ...recall("new-game", {}),
    ...(variant ? { variant, options: {} } : {}),
  };
  if (!games.variants.some(({ id }) => id === wishes.variant))
    Object.assign(wishes, { variant: USUAL.variant, options: {} });
  const [ruleButtons, particulars, extras] = [
    h("div", { class: "row rule-buttons" }),
    h("div", { class: "columns" }),
    h("div", { class: "stack" }),
  ];
  function drawRules() {
    const explain = button([icon("book"), t("Rules")], () => openRules(wishes), { class: "quiet" });
    fill(ruleButtons, explain, houseRulesButton(games, wishes, drawRules));
    preview(wishes);
  }
  function drawOpponent() {
    fill(
      particulars,
      wishes.opponent === "engine" && levelField(wishes),
      !from && lengthField(wishes),
    );
    fill(extras, moreOptions(wishes));
  }
  drawRules();
  drawOpponent();
  const chooseGame = (/** @type {string} */ variant) => (
    Object.assign(wishes, { variant, options: {} }),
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
      : h("div", {}, gameSelect(games, wishes.variant, chooseGame), ruleButtons),
    segments(
      t("Opponent"),
      opponents,
      wishes.opponent,
      (opponent) => ((wishes.opponent = opponent), drawOpponent()),
    ),
    particulars,
    h("details", {}, h("summary", {}, t("Names, clock and dice")), extras),
    button(t("Start the game"), () => start(wishes, from?.id), { class: "primary large" }),
  );
}

/** @param {Wishes} wishes */
function levelField(wishes) {
  return field(
    t("Level"),
    select(Object.entries(LEVELS), wishes.level, (level) => (wishes.level = level)),
  );
}

/** @param {{length: number}} wishes */
export function lengthField(wishes, changed = () => {}) {
  /** @type {Choices} */
  const lengths = [...new Set([...LENGTHS, wishes.length])].map((length) => [
    `${length}`,
    lengthName(length),
  ]);
  return field(
    t("Length"),
    select(lengths, `${wishes.length}`, (length) => ((wishes.length = Number(length)), changed())),
  );
}

export function nameField() {
  return field(
    t("Your name"),
    input(recall("name", ""), (name) => remember("name", name), { maxlength: 30 }),
  );
}

/** @param {Wishes} wishes */
function moreOptions(wishes) {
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
  const second = input(wishes.opponentName, (name) => (wishes.opponentName = name), {
    maxlength: 30,
  });
  return [
    h(
      "div",
      { class: "columns" },
      nameField(),
      wishes.opponent === "local" && field(t("The other player's name"), second),
    ),
    h(
      "div",
      { class: "columns" },
      field(
        t("Clock"),
        select([["", t("No clock")], ...clocks], wishes.clock, (clock) => (wishes.clock = clock)),
      ),
      field(
        t("Dice"),
        select(dice, wishes.dice, (kind) => (wishes.dice = kind)),
      ),
    ),
    wishes.opponent === "friend" &&
      toggle(t("Allow hints if we both agree"), wishes.help, (help) => (wishes.help = help)),
  ];
}

/**
 * @param {Wishes} wishes
 * @param {string} [position]
 */
async function start(wishes, position) {
  const { variant, options, length, opponent, level, dice, help } = wishes;
  const [minutes, delay] = wishes.clock.split("+").map(Number);
  const table = await api.post("/tables", {
    ...(position ? { position } : { variant, options, length }),
    ...{ opponent, level, dice, help },
    name: recall("name", "") || undefined,
    opponent_name: (opponent === "local" && wishes.opponentName) || undefined,
    clock: minutes ? { seconds: 60 * minutes, delay } : null,
  });
  remember("new-game", wishes);
  go(`/table/${table.id}`);
}
