// The engine's view of a decision: ranked plays with arrows on the board, or the cube's equities.
import { readStep } from "../app/actions.js";
import { button } from "../app/controls.js";
import { classes, fill, h } from "../app/dom.js";
import { plural, t } from "../app/i18n.js";
import { GRADE_NAMES, LEVEL_NAMES, percent, signed } from "../app/words.js";
import { afterSteps, sceneOf } from "../board/scene.js";

/** @import { Action, WireStep } from "../app/actions.js" */
/** @import { ChancesView, CubeAdviceView, HintView, MomentView, PlayView, VerdictView } from "../app/schema.js" */
/** @import { Board } from "../board/board.js" */
/**
 * @typedef {object} HintOptions
 * @property {import("../board/mover.js").Mover} [mover] Lets the chosen play be put on the board.
 * @property {string} [played] The play that was made, in notation.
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
    hint.plays && playsView(board, moment.player, hint.plays, options),
    hint.cube && cubeView(hint.cube, moment.due.kind === "take"),
    hint.doubles?.map(({ die, equity, loss }, rank) =>
      line(`${die}-${die}`, equity, rank ? -loss : null, rank === 0),
    ),
    h(
      "p",
      { class: "muted small source" },
      source,
      typeof hint.cube?.stderr === "number" && ` · ±${hint.cube.stderr.toFixed(3)}`,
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
 * @param {number} player
 * @param {PlayView[]} plays
 * @param {HintOptions} options
 */
function playsView(board, player, plays, { mover, played }) {
  if (plays.length === 0) return h("p", { class: "muted" }, t("No legal move"));
  const shown = plays.filter(({ play }, rank) => rank < SHOWN_PLAYS || play === played);
  const made = plays.find(({ play }) => play === played);
  const details = h("div", { class: "stack tight details" });
  const rows = shown.map((ranked, rank) => {
    const label = cells(ranked.play, ranked.equity, rank ? -ranked.loss : null, ranked.stderr);
    const look = classes({ line: true, top: rank === 0, made: ranked === made });
    return h(
      "button",
      { type: "button", class: look, onclick: () => (mover?.follow([]), choose(ranked)) },
      label,
    );
  });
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
    fill(details, chosen.chances && chancesView(chosen.chances), follow);
  }
  choose(plays[0]);
  return [h("div", { class: "plays" }, rows), details];
}

/**
 * @param {CubeAdviceView} cube
 * @param {boolean} answering
 */
function cubeView(cube, answering) {
  const doubled = Math.min(cube.double_take, cube.double_pass);
  const best = cube.double ? doubled : cube.no_double;
  /** @type {(label: string, equity: number, right: boolean) => HTMLElement} */
  const row = (label, equity, right) => line(label, equity, right ? null : equity - best, right);
  return [
    h("strong", {}, answering ? answerName(cube) : cubeActionName(cube)),
    h(
      "div",
      {},
      row(t("No double"), cube.no_double, !cube.double),
      row(t("Double, take"), cube.double_take, cube.double && cube.take),
      row(t("Double, pass"), cube.double_pass, cube.double && !cube.take),
    ),
    answering &&
      h("p", { class: "muted small" }, t("The figures are those of the player who doubled.")),
    chancesView(cube.chances),
  ];
}

/** @param {CubeAdviceView} cube */
function answerName(cube) {
  if (cube.beaver) return t("Beaver");
  return cube.take ? t("Take") : t("Pass");
}

/** @param {CubeAdviceView} cube */
function cubeActionName(cube) {
  if (cube.double) return cube.take ? t("Double, take") : t("Double, pass");
  return cube.too_good ? t("Too good to double") : t("No double");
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
 * @param {number | null} difference
 * @param {number} [stderr]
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
    h("span", { class: "muted" }, difference !== null && signed(difference)),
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
