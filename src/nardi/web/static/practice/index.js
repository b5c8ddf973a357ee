// Spaced repetition of the player's own mistakes: a position solved correctly returns less often.
import { api } from "../app/api.js";
import { button, field, select } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { plural, t } from "../app/i18n.js";
import { setTitle } from "../app/router.js";
import { lengthName } from "../app/words.js";
import { decide } from "../stage/decide.js";
import { hintView, notationOf } from "../stage/hint.js";
import { announce } from "../stage/result.js";
import { loadGames } from "../stage/rules-form.js";
import { Stage } from "../stage/stage.js";

/** @import { Choices } from "../app/controls.js" */
/** @import { Action } from "../app/actions.js" */
/** @import { CardView } from "../app/schema.js" */

/** @type {Record<string, string>} */
const PHASES = {
  opening: t("Opening"),
  middle: t("Middle game"),
  race: t("Race"),
  bearoff: t("Bearing off"),
};
const MAIN = { class: "primary", "data-key": "main" };

/**
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, route) {
  setTitle(t("Practice"));
  const [{ variants }, { phases, total }] = await Promise.all([
    loadGames(),
    api.get("/library/practice"),
  ]);
  if (route.signal.aborted) return;
  if (total === 0) return void fill(root, nothingYet());
  const stage = new Stage(root, route.signal);
  /** @type {Record<string, string | undefined>} */
  const filters = {};
  const answered = new Set();
  let question = new AbortController();
  route.signal.addEventListener("abort", () => question.abort());

  /** A position that is answered early keeps its place in the list, so look past those. */
  async function firstUnanswered() {
    for (let offset = 0; ;) {
      const { due, total, cards } = await api.get("/library/practice", { ...filters, offset });
      const card = cards.find(({ id }) => !answered.has(id));
      if (card || cards.length === 0) return { due, total, card };
      offset += cards.length;
    }
  }

  async function next() {
    question.abort();
    const { signal } = (question = new AbortController());
    const { due, total, card } = await firstUnanswered();
    if (signal.aborted) return;
    const counts = plural("{count} of {total} is due", "{count} of {total} are due", due, {
      total,
    });
    const about = card && `${card.moment.rules.name} · ${lengthName(card.moment.match_length)} · `;
    fill(
      stage.heading,
      h("h1", {}, t("Practice")),
      h("p", { class: "muted small" }, about, counts),
    );
    fill(stage.advice);
    if (card) return pose(card, signal);
    const early = () => ((filters.all = "1"), answered.clear(), next());
    stage.prompt(t("Nothing more is due."), total > 0 && button(t("Practise anyway"), early));
  }

  /**
   * @param {CardView} card
   * @param {AbortSignal} signal
   */
  function pose({ id, moment }, signal) {
    const viewer = moment.due.player ?? moment.player;
    stage.show(moment, { viewer });
    /** @param {Action} action */
    async function submit(action) {
      const { correct, hint, played, next_days } = await api.post(
        "/library/practice/{card_id}",
        { action },
        { card_id: id },
      );
      if (signal.aborted) return;
      question.abort();
      answered.add(id);
      stage.show(moment, { viewer });
      fill(
        stage.advice,
        hintView(stage.board, moment, hint, { played: notationOf(action, hint, moment) }),
      );
      const details = [
        t("In the match: {play}", { play: played }),
        next_days > 0 && plural("Back in {count} day", "Back in {count} days", next_days),
      ];
      stage.prompt(
        announce(correct ? t("Right") : t("Not the best"), details.filter(Boolean).join(" · ")),
        button(t("Next position"), next, MAIN),
      );
    }
    decide(stage, moment, { signal, submit, rollLabel: t("No double") });
  }

  /** @type {(key: string, label: string, choices: Choices) => HTMLElement} */
  const filter = (key, label, choices) =>
    field(
      label,
      select(
        [["", t("Any")], ...choices],
        "",
        (value) => ((filters[key] = value || undefined), next()),
      ),
    );
  const form = h(
    "div",
    { class: "pair" },
    filter(
      "variant",
      t("Game"),
      variants.map(({ id, name }) => [id, name]),
    ),
    filter(
      "phase",
      t("Phase"),
      phases.map((phase) => [phase, PHASES[phase] ?? phase]),
    ),
    filter("kind", t("Decision"), [
      ["play", t("Checker play")],
      ["cube", t("Cube")],
      ["name_double", t("Naming a double")],
    ]),
    filter(
      "min_loss",
      t("Equity lost"),
      ["0.08", "0.16", "0.32"].map((loss) => [loss, `≥ ${loss}`]),
    ),
  );
  fill(stage.panel, h("div", { class: "stack" }, form));
  await next();
}

function nothingYet() {
  return h(
    "div",
    { class: "page narrow empty" },
    h("h1", {}, t("Practice")),
    h(
      "p",
      { class: "muted" },
      t(
        "Your mistakes in analysed matches come back here as positions to solve. There are none yet.",
      ),
    ),
    h("a", { class: "button primary", href: "#/library" }, t("Library")),
  );
}
