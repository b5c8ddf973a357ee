import { api } from "../app/api.js";
import { button, field, input, segments, select, toggle } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { icon } from "../app/icons.js";
import { refill } from "../app/live.js";
import { loadName, saveName } from "../app/profile.js";
import { go } from "../app/router.js";
import { recall, remember } from "../app/storage.js";
import { gameTitle, lengthName, LEVEL_NAMES } from "../app/words.js";
import { gameChooser } from "../stage/game-chooser.js";
import { houseRulesButton, openRules } from "../stage/rules-form.js";

/** @import { Choices } from "../app/controls.js" */
/** @import { MomentView, RulesRequest, TableRequest, VariantsView } from "../app/schema.js" */

const DEFAULTS = {
  variant: "",
  /** @type {NonNullable<RulesRequest["options"]>} */
  options: {},
  opponent: "engine",
  level: "casual",
  length: 1,
  /** @type {boolean | null} Null leaves it to the house rules. */
  cube: null,
  clock: "",
  dice: "fair",
  help: false,
  listed: false,
  rated: false,
  opponentName: "",
};
const LENGTHS = [1, 2, 3, 5, 7, 9, 11, 13, 15, 17, 21, 25, 0];
const MAX_LENGTH = 9999;
const USUAL_MIXED_LENGTH = 5;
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
  };
  const isKnown = (/** @type {string | null} */ wanted) =>
    games.variants.some(({ id }) => id === wanted);
  if (variant && isKnown(variant)) switchGame(games, chosen, variant);
  else if (!isKnown(chosen.variant)) switchGame(games, chosen, games.local[0]);
  const ruleButtons = h("div", { class: "row rule-buttons" });
  const opponentFields = h("div", { class: "columns top" });
  const cube = h("div", { class: "optional" });
  const extras = h("div", { class: "stack" });
  const openness = h("div", { class: "optional" });
  const [length, name] = [h("div", {}, lengthField(chosen)), nameField()];
  // It follows the menu and not a typed length, which would move Start while it is being pressed.
  const isSingle = () => !from && length.querySelector("select")?.value === "1";
  const drawCube = () => fill(cube, isSingle() && cubeSwitch(games, chosen));
  length.addEventListener("change", drawCube);
  let cubeRule = chosen.options.cube;
  function drawRules() {
    const explain = button([icon("book"), t("Rules")], () => openRules(chosen), { class: "quiet" });
    fill(ruleButtons, explain, houseRulesButton(games, chosen, drawRules));
    if (chosen.options.cube !== cubeRule) [cubeRule, chosen.cube] = [chosen.options.cube, null];
    drawCube();
    preview(chosen);
  }
  function drawOpponent() {
    fill(opponentFields, chosen.opponent === "engine" && levelField(chosen), !from && length);
    drawOpenness();
  }
  function drawOpenness() {
    const isFriend = chosen.opponent === "friend";
    const needsName = isFriend && (chosen.listed || (chosen.rated && !from));
    /** @param {"listed" | "rated"} key */
    const set = (key) => (/** @type {boolean} */ on) => ((chosen[key] = on), drawOpenness());
    refill(openness, [isFriend, chosen.listed, chosen.rated], () => [
      isFriend && toggle(t("List it, for anybody to join and watch"), chosen.listed, set("listed")),
      isFriend && !from && toggle(t("Rated, with no hints"), chosen.rated, set("rated")),
      needsName && name,
    ]);
    fill(extras, moreOptions(chosen, !needsName && name));
  }
  drawRules();
  drawOpponent();
  /** @param {string} variant */
  function chooseGame(variant) {
    const before = chosen.length;
    switchGame(games, chosen, variant);
    if (chosen.length !== before) fill(length, lengthField(chosen));
    drawRules();
  }
  /** @type {Choices} */
  const opponents = [
    ["engine", t("Computer")],
    ["friend", t("Friend by link")],
    ["local", t("Same screen")],
  ];
  /** @type {() => unknown} */
  const submit = () =>
    [...form.querySelectorAll("input")].every((box) => box.reportValidity()) &&
    start(chosen, from?.id);
  const form = h(
    "div",
    { class: "card stack" },
    from
      ? h("h2", {}, `${gameTitle(from)} · ${lengthName(from.match_length)}`)
      : h("div", {}, gameChooser(games, chosen.variant, chooseGame), ruleButtons),
    segments(
      t("Opponent"),
      opponents,
      chosen.opponent,
      (opponent) => ((chosen.opponent = opponent), drawOpponent()),
    ),
    opponentFields,
    cube,
    openness,
    h("details", {}, h("summary", {}, t("Names, clock and dice")), extras),
    button(t("Start the game"), submit, { class: "primary large", "data-action": "start" }),
  );
  return form;
}

/**
 * A single game would be only the first of a mixed match, so that gets its usual length instead.
 * @param {VariantsView} games
 * @param {TableOptions} chosen
 * @param {string} variant
 */
function switchGame({ variants }, chosen, variant) {
  Object.assign(chosen, { variant, options: {} });
  const isMixed = variants.some(({ id, games }) => id === variant && games.length > 0);
  if (isMixed && chosen.length === 1) chosen.length = USUAL_MIXED_LENGTH;
}

/** @param {TableOptions} chosen */
function levelField(chosen) {
  return field(
    t("Level"),
    select(Object.entries(LEVEL_NAMES), chosen.level, (level) => (chosen.level = level)),
  );
}

/**
 * The usual lengths in a menu, whose last entry opens a box for any other.
 * @param {{length: number}} chosen
 */
export function lengthField(chosen, changed = () => {}, allowsMoney = true) {
  /** @param {string} length */
  const choose = (length) => ((chosen.length = Number(length)), changed());
  const box = input("", (length) => box.reportValidity() && choose(length), {
    type: "number",
    inputmode: "numeric",
    min: 1,
    max: MAX_LENGTH,
    required: true,
  });
  const [other, points] = [h("div", { class: "stack tight" }), field(t("Points to win"), box)];
  const lengths = [...new Set([...LENGTHS, chosen.length])].filter((each) => each || allowsMoney);
  /** @type {Choices} */
  const choices = lengths.map((length) => [`${length}`, lengthName(length)]);
  const menu = select([...choices, ["other", t("Other…")]], `${chosen.length}`, (length) => {
    if (length !== "other") return (points.remove(), choose(length));
    box.value = "";
    other.append(points);
    box.focus();
  });
  return fill(other, field(t("Length"), menu));
}

/** @param {{clock: string}} chosen */
export function clockField(chosen) {
  /** @type {Choices} */
  const clocks = CLOCKS.map(([minutes, delay]) => [
    `${minutes}+${delay}`,
    t("{minutes} min, {delay} s delay", { minutes, delay }),
  ]);
  return field(
    t("Clock"),
    select([["", t("No clock")], ...clocks], chosen.clock, (clock) => (chosen.clock = clock)),
  );
}

/** @param {{clock: string}} chosen */
export function timeControl({ clock }) {
  const [minutes, delay] = clock.split("+").map(Number);
  return minutes ? { seconds: 60 * minutes, delay } : null;
}

/** The name that this person last gave, on any of their devices. */
export function nameField() {
  const box = input(recall("name", ""), saveName, { maxlength: 30 });
  // This sets only the default value, which does not replace what has been typed meanwhile.
  loadName().then((name) => (box.defaultValue = name));
  return field(t("Your name"), box);
}

/**
 * A single game has no cube unless it is asked for, here or by a house rule.
 * @param {VariantsView} games
 * @param {TableOptions} chosen
 */
function cubeSwitch({ variants }, chosen) {
  const { cube } = {
    ...variants.find(({ id }) => id === chosen.variant)?.options,
    ...chosen.options,
  };
  if (cube === "none") return null;
  const on = chosen.cube ?? "cube" in chosen.options;
  return toggle(t("Play with the doubling cube"), on, (cube) => (chosen.cube = cube));
}

/**
 * @param {TableOptions} chosen
 * @param {HTMLElement | false} name
 */
function moreOptions(chosen, name) {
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
      name,
      chosen.opponent === "local" && field(t("The other player's name"), second),
    ),
    h(
      "div",
      { class: "columns" },
      clockField(chosen),
      field(
        t("Dice"),
        select(dice, chosen.dice, (kind) => (chosen.dice = kind)),
      ),
    ),
    chosen.opponent === "friend" &&
      !chosen.rated &&
      toggle(t("Allow hints if we both agree"), chosen.help, (help) => (chosen.help = help)),
  ];
}

/**
 * @param {TableOptions} chosen
 * @param {string} [position]
 */
async function start(chosen, position) {
  const { variant, options, length, cube, opponent, level, dice, help } = chosen;
  const table = await api.post("/tables", {
    ...(position ? { position } : { variant, options, length, cube }),
    .../** @type {TableRequest} */ ({ opponent, level, dice, help }),
    listed: opponent === "friend" && chosen.listed,
    rated: opponent === "friend" && !position && chosen.rated,
    name: recall("name", "") || undefined,
    opponent_name: (opponent === "local" && chosen.opponentName) || undefined,
    clock: timeControl(chosen),
  });
  remember("new-game", chosen);
  go(`/table/${table.id}`);
}
