// The engine's view of a position under study, with its rollouts and the study tools.
import { api, ApiError } from "../app/api.js";
import { button, select } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { refill } from "../app/live.js";
import { attempt } from "../app/notices.js";
import { wait } from "../app/settings.js";
import { LEVEL_NAMES } from "../app/words.js";
import { hintView } from "../stage/hint.js";
import { askForRollout, describeProgress, describeRollout } from "./rollout-settings.js";
import { openTools } from "./tools.js";

/** @import { HintView, MomentView, RolloutResultView, RolloutView } from "../app/schema.js" */
/** @import { Stage } from "../stage/stage.js" */
/**
 * @typedef {object} StudyOptions
 * @property {AbortSignal} signal Abort it when the position is left.
 * @property {string} [match] With `number`, the decision of a review that a rollout corrects.
 * @property {number} [number]
 * @property {() => unknown} [corrected] Called once a rollout has replaced the verdict.
 */
/** @typedef {StudyOptions & import("../stage/hint.js").HintOptions} Options */

const POLL = 600;
/** The server may be restarting, and the rollout goes on when it is back. */
const PASSING_ERRORS = ["offline", "busy", "rate"];

/**
 * @param {Stage} stage It already shows the moment.
 * @param {MomentView} moment
 * @param {HintView} hint
 * @param {Options} options
 */
export function studiedHint(stage, moment, hint, options) {
  return new StudiedHint(stage, moment, hint, options).element;
}

class StudiedHint {
  #figures = h("div");
  #chooser = h("div", { class: "optional" });
  #progress = h("progress", { "aria-label": t("Rolling out…") });
  #controls = h("div", { class: "row wide optional" });
  #note = h("p", { class: "muted small optional" });
  /** @type {RolloutView[]} This position's, the newest first. */
  #kept = [];
  /** @type {RolloutResultView | undefined} The one that is shown. */
  #rollout;
  #gamesToCorrect = Infinity;
  #choices = 0;
  #stage;
  #moment;
  #hint;
  #options;

  /**
   * @param {Stage} stage
   * @param {MomentView} moment
   * @param {HintView} hint
   * @param {Options} options
   */
  constructor(stage, moment, hint, options) {
    this.#stage = stage;
    this.#moment = moment;
    this.#hint = hint;
    this.#options = options;
    const canRollOut = ["roll", "take"].includes(moment.due.kind) || Boolean(hint.plays?.length);
    this.element = h(
      "div",
      { class: "stack tight studied" },
      this.#chooser,
      this.#progress,
      this.#note,
      this.#controls,
      this.#figures,
      h(
        "div",
        { class: "row wide" },
        canRollOut && button(t("Roll out"), () => this.#start()),
        button(t("Study tools"), () => openTools(stage, moment)),
      ),
    );
    this.#draw();
    if (canRollOut) attempt(() => this.#openKept());
  }

  /** The decision whose verdict a rollout can replace. A forced or an illegal play has none. */
  get #decision() {
    const { match, number } = this.#options;
    const isJudged = match && number !== undefined && this.#hint.plays?.length !== 1;
    return isJudged ? { match_id: match, number } : undefined;
  }

  /** The plays that a rollout must have, to replace the verdict. */
  get #needed() {
    const best = this.#hint.plays?.[0];
    return this.#decision && best ? [best.play, this.#options.played ?? ""] : [];
  }

  /** @param {RolloutView} rollout */
  #corrects({ plays }) {
    return this.#needed.every((play) => plays.includes(play)) ? this.#decision : undefined;
  }

  /** @param {RolloutView & {hint?: HintView | null}} rollout Until its figures come, its size tells. */
  #isVerdict(rollout) {
    /** @param {HintView} hint */
    const equity = ({ plays, cube }) => plays?.[0]?.equity ?? cube?.no_double;
    const agrees = !rollout.hint || equity(rollout.hint) === equity(this.#hint);
    return Boolean(this.#corrects(rollout)) && rollout.played === this.#hint.games && agrees;
  }

  async #list() {
    const { rollouts, limits } = await api.get("/rollouts", { position: this.#moment.id });
    [this.#kept, this.#gamesToCorrect] = [rollouts, limits.games_to_correct];
    return limits;
  }

  /** A review keeps to the figures that its verdict rests on, unless new ones are on their way. */
  async #openKept() {
    await this.#list();
    const first =
      this.#kept.find(({ status }) => status === "running") ??
      this.#kept.find((rollout) => !this.#hint.verdict || this.#isVerdict(rollout));
    if (!this.#choices) this.#choose(first);
  }

  async #start() {
    const limits = await this.#list();
    const settings = await askForRollout(this.#hint.plays ?? [], this.#needed, limits);
    if (!settings) return;
    const request = { position: this.#moment.id, ...settings, corrects: this.#decision };
    const started = await api.post("/rollouts", request);
    this.#kept.unshift(started);
    this.#choose(started);
    this.#controls.scrollIntoView({ block: "nearest" });
  }

  /** @param {RolloutView | undefined} rollout Undefined for the engine's own figures. */
  #choose(rollout) {
    const choice = ++this.#choices;
    const hint = this.#rollout?.id === rollout?.id ? (this.#rollout?.hint ?? null) : null;
    this.#rollout = rollout && { ...rollout, hint };
    this.#draw();
    if (rollout) attempt(() => this.#follow(rollout, () => choice === this.#choices));
  }

  /**
   * A review follows a rollout even from another decision, since its PR is about to change.
   * @param {RolloutView} rollout
   * @param {() => boolean} isChosen
   */
  async #follow({ id, status }, isChosen) {
    const { signal, corrected } = this.#options;
    const isWanted = () =>
      isChosen() && (corrected ? this.#stage.element.isConnected : !signal.aborted);
    const which = { rollout_id: id, doubled: this.#moment.due.kind === "take" };
    for (; isWanted(); await wait(POLL)) {
      const rollout = await api.get("/rollouts/{rollout_id}", which).catch((error) => {
        if (!(error instanceof ApiError && PASSING_ERRORS.includes(error.code))) throw error;
      });
      if (!rollout || !isWanted()) continue;
      this.#rollout = rollout;
      this.#kept = this.#kept.map((each) => (each.id === id ? rollout : each));
      this.#draw();
      if (rollout.status === "running") continue;
      if (status === "running" && rollout.status === "done") await corrected?.();
      return;
    }
  }

  #draw() {
    if (this.#options.signal.aborted) return;
    const [rollout, hint] = [this.#rollout, this.#hint];
    const verdict = rollout && this.#isVerdict(rollout) ? hint.verdict : undefined;
    const shown = rollout?.hint ? { ...rollout.hint, verdict } : hint;
    refill(this.#figures, shown, () => {
      // The board may be showing one of the key replies that are about to go.
      if (!this.#options.mover) this.#stage.show(this.#moment);
      return hintView(this.#stage.board, this.#moment, shown, this.#options);
    });
    this.#drawChooser();
    this.#progress.hidden = rollout?.status !== "running";
    this.#progress.value = rollout ? rollout.played / rollout.games : 0;
    const notes = rollout ? [describeProgress(rollout), !rollout.played && this.#standIn] : [];
    fill(this.#note, notes.filter(Boolean).join(" "));
    const state = [rollout?.id, rollout?.status, rollout?.games, Boolean(verdict)];
    refill(this.#controls, state, () => rollout && this.#buttons(rollout));
  }

  /** Whose figures are shown until a rollout has its own. */
  get #standIn() {
    return this.#hint.games
      ? t("This rollout has no figures yet. Those below are the review's.")
      : t("This rollout has no figures yet. Those below are the engine's.");
  }

  #drawChooser() {
    const { games, level } = this.#hint;
    /** @type {import("../app/controls.js").Choices} */
    const choices = this.#kept.map((rollout) => [rollout.id, describeRollout(rollout)]);
    choices.unshift(["", games ? t("The review's verdict") : (LEVEL_NAMES[level] ?? level)]);
    const chosen = this.#rollout?.id ?? "";
    refill(this.#chooser, [choices, chosen], () => {
      const menu = select(choices, chosen, (id) =>
        this.#choose(this.#kept.find((rollout) => rollout.id === id)),
      );
      menu.ariaLabel = t("Figures from");
      return this.#kept.length > 0 && menu;
    });
  }

  /** @param {RolloutView} rollout */
  #buttons(rollout) {
    const { id, status, games, played, most_games } = rollout;
    const [which, corrects] = [{ rollout_id: id }, this.#corrects(rollout)];
    if (status === "running") {
      const stop = () => api.post("/rollouts/{rollout_id}/stop", undefined, which);
      return [button(t("Cancel the rollout"), async () => this.#choose(await stop()))];
    }
    /** @param {number} games */
    const goOnTo = (games) => async () => {
      const goal = { games, corrects: games >= this.#gamesToCorrect ? corrects : undefined };
      this.#choose(await api.put("/rollouts/{rollout_id}", goal, which));
    };
    const further = Math.min(2 * games, most_games);
    const canCorrect = corrects && played >= this.#gamesToCorrect && !this.#isVerdict(rollout);
    return [
      played < games
        ? button(t("Resume"), goOnTo(games))
        : further > games && button(t("Extend to {games}", { games: further }), goOnTo(further)),
      canCorrect && button(t("Use in this review"), goOnTo(played)),
    ];
  }
}
