// The engine's view of a decision: ranked plays with arrows on the board, or the cube's equities.
import { readStep } from "../app/actions.js";
import { button } from "../app/controls.js";
import { classes, fill, h } from "../app/dom.js";
import { plural, t } from "../app/i18n.js";
import { GRADE_NAMES, LEVEL_NAMES, percent, signed } from "../app/words.js";
import { afterSteps, checkersOf, sceneOf } from "../board/scene.js";
import { keyReplies } from "./key-replies.js";

/** @import { Action, WireStep } from "../app/actions.js" */
/** @import { ChancesView, CubeActionView, HintView, MomentView, PlayView, StoredReply, VerdictView } from "../app/schema.js" */
/** @import { Child } from "../app/dom.js" */
/** @import { Board } from "../board/board.js" */
/**
 * @typedef {object} HintOptions
 * @property {import("../board/mover.js").Mover} [mover] Lets the chosen play be put on the board.
 * @property {string} [played] The play that was made, in notation, or the cube action.
 * @property {string} [name] Who decided, where that need not be the reader.
 * @property {StoredReply[]} [replies] In place of the verdict's key replies.
 * @property {(play: PlayView) => Child} [offer] What can be done with the chosen play.
 */

const SHOWN_PLAYS = 5;

/**
 * @param {Board} board
 * @param {MomentView} moment
 * @param {HintView} hint
 * @param {HintOptions} [options]
 */
export function hintView(board, moment, hint, options = {}) {
  const source = hint.games
    ? plural("Rollout of {count} game", "Rollout of {count} games", hint.games)
    : (LEVEL_NAMES[hint.level] ?? hint.level);
  return h(
    "div",
    { class: "hint-view stack tight" },
    hint.verdict && verdictView(hint.verdict),
    hint.plays &&
      playsView(board, moment, hint.plays, { replies: hint.verdict?.key_replies, ...options }),
    hint.cube_action && cubeView(hint.cube_action, options.played),
    hint.doubles?.map(({ die, equity, loss }, rank) =>
      line(`${die}-${die}`, equity, rank ? -loss : null, rank === 0),
    ),
    h(
      "p",
      { class: "muted small source" },
      source,
      options.name && ` · ${t("Figures for {name}", { name: options.name })}`,
      hint.notice && ` · ${hint.notice}`,
    ),
  );
}

/**
 * The notation of the listed play that leaves the same position as an action.
 * @param {Action} action
 * @param {HintView} hint
 * @param {MomentView} moment
 */
export function notationOf(action, { plays }, moment) {
  if (action.type !== "play") return undefined;
  /** @param {WireStep[]} steps */
  const after = (steps) =>
    `${afterSteps(sceneOf(moment), moment.player, steps.map(readStep)).sides}`;
  const made = after(/** @type {WireStep[]} */ (action.steps));
  return plays?.find(({ steps }) => after(steps) === made)?.play;
}

/** @param {VerdictView} verdict */
export function verdictView({ grade, loss, words }) {
  return h(
    "div",
    { class: "verdict" },
    h("strong", { class: grade }, GRADE_NAMES[grade], loss >= 0.0005 && ` ${signed(-loss)}`),
    words.map((sentence) => h("p", { class: "small" }, sentence)),
  );
}

/**
 * @param {Board} board
 * @param {MomentView} moment
 * @param {(PlayView & {tied?: boolean})[]} plays
 * @param {HintOptions} options
 */
export function playsView(board, moment, plays, { mover, played, replies = [], offer }) {
  if (plays.length === 0) return h("p", { class: "muted" }, t("No legal move"));
  const { player } = moment;
  const shown = plays.filter(
    ({ play, stderr }, rank) => rank < SHOWN_PLAYS || play === played || stderr !== undefined,
  );
  const made = plays.find(({ play }) => play === played);
  const details = h("div", { class: "stack tight details" });
  const rows = shown.map((ranked, rank) => {
    const behind = ranked.tied ? t("tie") : rank ? -ranked.loss : null;
    const label = cells(ranked.play, ranked.equity, behind, ranked.stderr);
    const look = classes({ line: true, top: rank === 0 || ranked.tied, made: ranked === made });
    return h("button", { type: "button", class: look, onclick: () => reset(ranked) }, label);
  });
  const differences =
    made && replies.length > 0
      ? keyReplies(board, moment, replies, { made, best: plays[0], back: () => reset(plays[0]) })
      : null;
  /** @param {PlayView} chosen */
  function reset(chosen) {
    if (mover) mover.follow([]);
    else if (differences) board.update({ ...checkersOf(moment), dice: sceneOf(moment).dice });
    choose(chosen);
  }
  /** @param {PlayView} chosen */
  function choose(chosen) {
    /** @type {(ranked: PlayView, kind: "best" | "played") => import("../board/scene.js").Arrows} */
    const arrows = (ranked, kind) => ({ player, steps: ranked.steps.map(readStep), kind });
    const mistake = made && made !== plays[0];
    const compared = mistake ? [arrows(made, "played")] : [];
    if (!mover?.steps.length)
      board.update({
        arrows: mistake && chosen === made ? compared : [arrows(chosen, "best"), ...compared],
      });
    rows.forEach((row, rank) => (row.ariaPressed = `${shown[rank] === chosen}`));
    const follow =
      mover && button(t("Make this play"), () => mover.follow(chosen.steps.map(readStep)));
    fill(details, chosen.chances && chancesView(chosen.chances), follow, offer?.(chosen));
  }
  choose(plays[0]);
  return [h("div", { class: "plays" }, rows), details, differences];
}

/**
 * @param {CubeActionView} action
 * @param {string} [played]
 */
function cubeView({ verdict, lines, chances, figures }, played) {
  const rows = lines.map(({ label, choice, equity, stderr, difference }) => {
    const look = classes({ line: true, top: difference === null, made: choice === played });
    return h("div", { class: look }, cells(label, equity, difference, stderr));
  });
  const facts = figures.map(({ name, value }) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, value)),
  );
  return [
    verdict && h("strong", { class: "cube-verdict" }, verdict),
    h("div", {}, rows),
    chancesView(chances),
    facts.length > 0 && h("dl", { class: "figures" }, facts),
  ];
}

/**
 * @param {string} label
 * @param {number} equity
 * @param {number | null} difference
 * @param {boolean} top
 */
function line(label, equity, difference, top) {
  return h("div", { class: classes({ line: true, top }) }, cells(label, equity, difference));
}

/**
 * @param {string} label
 * @param {number} equity
 * @param {number | string | null} difference
 * @param {number | null} [stderr]
 */
function cells(label, equity, difference, stderr) {
  return [
    h("span", {}, label),
    h(
      "span",
      {},
      signed(equity),
      typeof stderr === "number" && h("small", {}, ` ±${stderr.toFixed(3)}`),
    ),
    h("span", { class: "muted" }, typeof difference === "number" ? signed(difference) : difference),
  ];
}

/** @param {ChancesView} chances */
function chancesView({ win, lose, draw, win_at_least, lose_at_least }) {
  const sizes = [2, 3].filter((points) => points <= win_at_least.length);
  /** @type {(label: string, chance: number, atLeast: number[]) => HTMLElement} */
  const side = (label, chance, atLeast) =>
    h(
      "span",
      {},
      h("b", {}, `${label} ${percent(chance)}`),
      h(
        "span",
        { class: "muted", title: t("The chance of at least this many points") },
        sizes.map((points) => `${points}+ ${percent(atLeast[points - 1])}`).join(" · "),
      ),
    );
  const drawn = draw >= 0.0005 && h("span", {}, h("b", {}, `${t("Draw")} ${percent(draw)}`));
  return h(
    "div",
    { class: "chances" },
    side(t("Win"), win, win_at_least),
    drawn,
    side(t("Lose"), lose, lose_at_least),
  );
}
