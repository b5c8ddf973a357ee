import { api } from "../app/api.js";
import { button, field, input, segments, select, toggle } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { go } from "../app/router.js";
import { recall, remember } from "../app/storage.js";
import { clockField, lengthField, timeControl } from "../lobby/form.js";
import { gameChooser } from "../stage/game-chooser.js";
import { houseRulesButton } from "../stage/rules-form.js";
import { namesBox } from "./parts.js";

/** @import { Choices } from "../app/controls.js" */
/** @import { RulesRequest, TournamentRequest, VariantsView } from "../app/schema.js" */

const DEFAULTS = {
  variant: "",
  /** @type {NonNullable<RulesRequest["options"]>} */
  options: {},
  system: "swiss",
  length: 5,
  rounds: "",
  consolation: true,
  seeding: "random",
  venue: "both",
  clock: "",
  rated: true,
  listed: true,
};
/** @type {Choices} */
const SYSTEMS = [
  ["swiss", t("Swiss")],
  ["knockout", t("Knockout")],
  ["round_robin", t("Round robin")],
];
/** @type {Record<string, string>} */
const ABOUT = {
  swiss: t("Everybody plays every round, against somebody with the same score."),
  knockout: t("The winner of each match goes on. A consolation takes the early losers."),
  round_robin: t("Everybody plays everybody once."),
};
/** @type {Choices} */
const VENUES = [
  ["boards", t("Real boards")],
  ["online", t("Online")],
  ["both", t("Both ways")],
];
/** @type {Choices} */
const SEEDINGS = [
  ["random", t("At random")],
  ["rating", t("By rating")],
  ["entry", t("In the order of entry")],
];

/**
 * It opens with the choices of the last tournament that was made in this browser.
 * @param {VariantsView} games
 */
export function tournamentForm(games) {
  /** @type {typeof DEFAULTS} */
  const chosen = { ...DEFAULTS, ...recall("new-tournament", {}) };
  if (!games.variants.some(({ id }) => id === chosen.variant))
    Object.assign(chosen, { variant: games.local[0], options: {} });
  const name = input("", () => {}, { maxlength: 80, placeholder: t("Club night") });
  const players = namesBox();
  const [rules, details] = [h("div", { class: "row rule-buttons" }), h("div", { class: "stack" })];
  const clock = clockField(chosen);

  /** @param {string} variant */
  function chooseGame(variant) {
    if (variant !== chosen.variant) Object.assign(chosen, { variant, options: {} });
    fill(
      rules,
      houseRulesButton(games, chosen, () => {}),
    );
  }
  /** @param {string} system */
  function chooseSystem(system) {
    chosen.system = system;
    const rounds = input(chosen.rounds, (rounds) => (chosen.rounds = rounds), {
      type: "number",
      inputmode: "numeric",
      min: 1,
      max: 30,
      placeholder: t("Enough to find a winner"),
    });
    const seeding = select(SEEDINGS, chosen.seeding, (seeding) => (chosen.seeding = seeding));
    fill(
      details,
      h("p", { class: "muted small" }, ABOUT[system]),
      system === "swiss" && field(t("Rounds"), rounds),
      system === "knockout" && [
        field(t("Seeding"), seeding),
        toggle(t("Consolation"), chosen.consolation, (on) => (chosen.consolation = on)),
      ],
    );
  }
  /** @param {string} venue */
  const chooseVenue = (venue) => ((chosen.venue = venue), (clock.hidden = venue === "boards"));
  async function create() {
    if (![...form.querySelectorAll("input")].every((box) => box.reportValidity())) return;
    const isKnockout = chosen.system === "knockout";
    const request = /** @type {TournamentRequest} */ ({
      ...chosen,
      name: name.value.trim() || name.placeholder,
      rounds: Number(chosen.rounds) || null,
      consolation: isKnockout && chosen.consolation,
      seeding: isKnockout ? chosen.seeding : "random",
      clock: clock.hidden ? null : timeControl(chosen),
      players: players.names(),
    });
    const { id } = await api.post("/tournaments", request);
    remember("new-tournament", chosen);
    go(`/tournament/${id}`);
  }
  chooseGame(chosen.variant);
  chooseSystem(chosen.system);
  chooseVenue(chosen.venue);
  const form = h(
    "div",
    { class: "card stack" },
    field(t("Tournament name"), name),
    h("div", {}, gameChooser(games, chosen.variant, chooseGame), rules),
    segments(t("System"), SYSTEMS, chosen.system, chooseSystem),
    details,
    segments(t("Where people play"), VENUES, chosen.venue, chooseVenue),
    h("div", { class: "columns top" }, lengthField(chosen, undefined, false), clock),
    field(t("Players, one on each line. Others can join by a link"), players.element),
    h(
      "div",
      {},
      toggle(t("Count it for the ratings"), chosen.rated, (on) => (chosen.rated = on)),
      toggle(t("Show it to every visitor"), chosen.listed, (on) => (chosen.listed = on)),
    ),
    button(t("Create the tournament"), create, { class: "primary large" }),
  );
  return form;
}
