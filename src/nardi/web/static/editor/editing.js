import { api } from "../app/api.js";
import { button, segments } from "../app/controls.js";
import { fill, h } from "../app/dom.js";
import { describeError } from "../app/errors.js";
import { t } from "../app/i18n.js";
import { checkersOf } from "../board/scene.js";
import { houseRulesButton } from "../stage/rules-form.js";
import { arrangeByHand } from "./brush.js";
import { clear, draftOf, followRules, requestFor } from "./draft.js";
import { sideChoices, situationFields } from "./fields.js";

/** @import { MomentView, VariantsView } from "../app/schema.js" */

/**
 * Let a person rearrange a moment, until they are done and it is a possible one.
 * @param {import("../stage/stage.js").Stage} stage
 * @param {MomentView} moment
 * @param {object} options
 * @param {VariantsView} options.games
 * @param {(moment: MomentView) => void} options.shown Told of each edit that gives a possible one.
 * @param {(moment: MomentView) => void} options.done
 * @param {AbortSignal} options.signal
 * @returns {() => Promise<MomentView>} Gives the moment as edited, or fails with what is wrong.
 */
export function edit(stage, moment, { games, shown, done, signal }) {
  const draft = draftOf(moment);
  /** @type {number | null} */
  let brush = draft.light;
  let edits = 0;
  async function changed() {
    const edit = ++edits;
    stage.board.update({ ...checkersOf(draft), arrows: [] });
    const reply = await api.post("/position", requestFor(draft)).catch(describeError);
    if (edit !== edits || signal.aborted) return;
    if (typeof reply !== "string") (stage.show(reply), shown(reply));
    stage.remark(typeof reply === "string" ? reply : "");
  }
  const edited = async () => (edits ? api.post("/position", requestFor(draft)) : moment);
  const finish = async () => done(await edited());
  const brushes = segments(
    t("A tap on a point"),
    [...sideChoices(draft), ["", t("Remove")]],
    `${brush}`,
    (player) => (brush = player ? Number(player) : null),
  );
  const fields = h("div", { class: "stack" }, situationFields(draft, changed));
  function rulesChanged() {
    followRules(draft, games);
    fill(fields, situationFields(draft, changed));
    return changed();
  }
  const houseRules = h(
    "div",
    { class: "row rule-buttons" },
    houseRulesButton(games, draft, rulesChanged),
  );
  fill(stage.panel, h("div", { class: "stack" }, fields, houseRules));
  stage.show(moment);
  stage.prompt(
    t("Tap to add checkers, or drag them"),
    h("div", {}, brushes),
    button(t("Clear the board"), () => (clear(draft), changed())),
    button(t("Done"), finish, { class: "primary", "data-key": "main" }),
  );
  arrangeByHand(stage.board, draft, { brush: () => brush, changed, signal });
  return edited;
}
