import { api } from "../app/api.js";
import { button, segments } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { describeError } from "../app/errors.js";
import { t } from "../app/i18n.js";
import { houseRulesButton } from "../stage/rules-form.js";
import { arrangeByHand } from "./brush.js";
import { clear, draftOf, requestFor } from "./draft.js";
import { sideChoices, situationFields } from "./fields.js";

/** @import { MomentView, VariantsView } from "../app/schema.js" */

/**
 * Let a person rearrange a moment, until they are done and it is a possible one.
 * @param {import("../stage/stage.js").Stage} stage
 * @param {MomentView} moment
 * @param {{games: VariantsView, done: (moment: MomentView) => void, signal: AbortSignal}} options
 */
export function edit(stage, moment, { games, done, signal }) {
  const draft = draftOf(moment);
  /** @type {number | null} */
  let brush = draft.light;
  let edits = 0;
  async function changed() {
    const edit = ++edits;
    stage.board.update({ sides: draft.sides.map((side) => [...side]), arrows: [] });
    const reply = await api.post("/position", requestFor(draft)).catch(describeError);
    if (edit !== edits || signal.aborted) return;
    if (typeof reply !== "string") stage.show(reply);
    stage.remark(typeof reply === "string" ? reply : "");
  }
  async function finish() {
    done(edits ? await api.post("/position", requestFor(draft)) : moment);
  }
  const brushes = segments(
    t("A tap on a point"),
    [...sideChoices(draft), ["", t("Remove")]],
    `${brush}`,
    (player) => (brush = player ? Number(player) : null),
  );
  const houseRules = h(
    "div",
    { class: "row rule-buttons" },
    houseRulesButton(games, draft, changed),
  );
  fill(stage.panel, h("div", { class: "stack" }, situationFields(draft, changed), houseRules));
  stage.show(moment);
  stage.prompt(
    t("Tap to add checkers, or drag them"),
    h("div", {}, brushes),
    button(t("Clear the board"), () => (clear(draft), changed())),
    button(t("Done"), finish, { class: "primary", "data-key": "main" }),
  );
  arrangeByHand(stage.board, draft, { brush: () => brush, changed, signal });
}
