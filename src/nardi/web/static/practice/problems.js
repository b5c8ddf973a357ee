// A collection as a set of problems: one's own, or one that came by a link.
import { api } from "../app/api.js";
import { button } from "../app/controls.js";
import { classes, fill, h, loadStyles } from "../app/dom.js";
import { ExpectedError } from "../app/errors.js";
import { t } from "../app/i18n.js";
import { setTitle } from "../app/router.js";
import { recall, remember } from "../app/storage.js";
import { remarkView, saveButton } from "../library/saving.js";
import { announce } from "../stage/result.js";
import { judge, Solver } from "./solving.js";

await loadStyles(new URL("practice.css", import.meta.url));

/**
 * `#/practice/problems/LINK`, or `#/practice/collection/ID` for one's own.
 * @param {HTMLElement} root
 * @param {import("../app/router.js").Route} route
 */
export async function render(root, { path: [, kind, key = "-"], signal }) {
  const { name, problems } = await (kind === "problems"
    ? api.get("/problems/{link}", { link: key })
    : api.get("/library/collections/{collection_id}/problems", { collection_id: key }));
  if (signal.aborted) return;
  if (problems.length === 0) throw new ExpectedError(t("This collection has no problems yet."));
  setTitle(name);
  const solver = new Solver(root, signal);
  const { stage } = solver;
  const stored = `problems.${key}`;
  /** @type {Record<string, boolean>} Whether the first answer was right, by position. */
  let results = recall(stored, {});
  const numbers = h("div", { class: "row problem-numbers" });

  /** @param {number} [current] */
  function drawNumbers(current) {
    const buttons = problems.map(({ position }, index) => {
      const result = results[position];
      const mark = result === undefined ? "" : result ? " ✓" : " ✗";
      return button(`${index + 1}${mark}`, () => open(index), {
        class: classes({ good: result, blunder: result === false }),
        "aria-current": index === current ? "step" : null,
      });
    });
    fill(numbers, buttons);
  }

  /** @param {number} index */
  async function open(index) {
    const asking = solver.clear();
    const { position, comment } = problems[index];
    const moment = await api.post("/position", { position });
    if (asking.aborted) return;
    const place = { number: index + 1, total: problems.length };
    solver.head(name, moment, t("Problem {number} of {total}", place));
    drawNumbers(index);
    /** @param {import("../app/actions.js").Action} action */
    async function mark(action) {
      const marked = await judge(moment, action);
      results[position] ??= marked.correct;
      remember(stored, results);
      drawNumbers(index);
      return { ...marked, remark: remarkView({ comment, tags: [] }) };
    }
    solver.pose(moment, mark, t("Continue"), () => next(index));
  }

  /** @param {number} after The next unanswered problem, or else the score. */
  async function next(after) {
    const unanswered = [...problems.keys()].filter((n) => !(problems[n].position in results));
    if (unanswered.length) return open(unanswered.find((n) => n > after) ?? unanswered[0]);
    if (!stage.moment) await open(0);
    solver.clear();
    solver.head(name, undefined, "");
    drawNumbers();
    const right = problems.filter(({ position }) => results[position]).length;
    const score = t("Right: {right} of {total}", { right, total: problems.length });
    const again = () => (remember(stored, (results = {})), open(0));
    stage.prompt(announce(score, t("Only first answers count.")), button(t("Start again"), again));
  }

  const keep = saveButton(() => stage.moment?.id);
  fill(stage.panel, h("div", { class: "stack" }, h("div", { class: "copyable" }, numbers, keep)));
  await next(-1);
}
