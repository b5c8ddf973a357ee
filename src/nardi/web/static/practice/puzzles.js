// Puzzles from the engine's own games, for which a player needs no matches.
import { api } from "../app/api.js";
import { button } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { describeError } from "../app/errors.js";
import { t } from "../app/i18n.js";
import { rewriteAddress, setTitle } from "../app/router.js";
import { recall, remember } from "../app/storage.js";
import { addressWith } from "../library/filters.js";
import { saveButton } from "../library/saving.js";
import { gameChooser } from "../stage/game-chooser.js";
import { loadGames } from "../stage/rules-form.js";
import { judge, Solver } from "./solving.js";

/**
 * `#/practice/puzzles?variant=long&seed=7` is always the same puzzle.
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, { query, signal }) {
  setTitle(t("Puzzles"));
  const games = await loadGames();
  if (signal.aborted) return;
  const solver = new Solver(root, signal);
  const { stage } = solver;
  let variant = query.get("variant") ?? recall("puzzles", "backgammon");
  let [right, total] = [0, 0];

  function head() {
    const score = total ? t("Right: {right} of {total}", { right, total }) : "";
    solver.head(t("Puzzles"), stage.moment ?? undefined, score);
  }

  /**
   * @param {number} [wanted]
   * @returns {Promise<void>}
   */
  async function draw(wanted) {
    const asking = solver.clear();
    stage.prompt(t("Looking for a position…"));
    const puzzle = await api.get("/puzzle", { variant, seed: wanted }).catch(describeError);
    if (asking.aborted) return;
    if (typeof puzzle === "string")
      return stage.prompt(
        puzzle,
        button(t("Try again"), () => draw()),
      );
    const { moment, seed } = puzzle;
    rewriteAddress(addressWith("/practice/puzzles", { variant, seed: `${seed}` }));
    /** @param {import("../app/actions.js").Action} action */
    async function mark(action) {
      const marked = await judge(moment, action);
      [right, total] = [right + Number(marked.correct), total + 1];
      head();
      return marked;
    }
    solver.pose(moment, mark, t("Next puzzle"), () => draw(seed + 1));
    head();
  }

  const choose = (/** @type {string} */ game) => (remember("puzzles", (variant = game)), draw());
  const about = t("A position from the engine's own games, with one choice that is clearly best.");
  fill(
    stage.panel,
    h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "copyable" },
        gameChooser(games, variant, choose),
        saveButton(() => stage.moment?.id),
      ),
      h("p", { class: "muted small" }, about),
    ),
  );
  head();
  await draw(query.has("seed") ? Number(query.get("seed")) : undefined);
}
