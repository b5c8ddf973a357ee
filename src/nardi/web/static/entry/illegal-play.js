// Over a real board an illegal play stands unless it is challenged, so a record must hold one.
import { button } from "../app/controls.js";
import { t } from "../app/i18n.js";
import { BAR, OFF } from "../board/geometry.js";
import { checkersOf } from "../board/scene.js";
import { arrangeByHand } from "../editor/brush.js";
import { draftOf } from "../editor/draft.js";

/** @import { RecordAction } from "../app/actions.js" */
/** @import { MomentView } from "../app/schema.js" */

/**
 * @param {import("../stage/stage.js").Stage} stage
 * @param {MomentView} moment
 * @param {{submit: (action: RecordAction) => unknown, cancel: () => unknown, signal: AbortSignal}} options
 */
export function askIllegalPlay(stage, moment, { submit, cancel, signal }) {
  const draft = draftOf(moment);
  const changed = () => stage.board.update(checkersOf(draft));
  const after = () =>
    [moment.player, 1 - moment.player]
      .map((player) => sideText(draft.sides[player], draft.pinned[player]))
      .join(" / ");
  stage.show(moment);
  stage.prompt(
    t("Drag the checkers to where they stood after the play"),
    button(t("Cancel"), cancel),
    button(t("Done"), () => submit({ type: "illegal_play", after: after() }), { class: "primary" }),
  );
  arrangeByHand(stage.board, draft, { brush: () => null, changed, signal });
}

/**
 * @param {number[]} side
 * @param {number[]} pinned
 */
function sideText(side, pinned) {
  const stacks = side.map((count, point) => {
    if (pinned.includes(point)) return `${point}p`;
    return point !== OFF && count && `${point === BAR ? "bar" : point}:${count}`;
  });
  return stacks.filter(Boolean).join(" ") || "-";
}
