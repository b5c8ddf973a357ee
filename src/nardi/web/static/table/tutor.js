import { ask } from "../app/controls.js";
import { t } from "../app/i18n.js";
import { attempt } from "../app/notices.js";
import { verdictView } from "../stage/hint.js";

/** @import { Action } from "../app/actions.js" */
/** @import { HintView, MomentView } from "../app/schema.js" */

/**
 * Judge an action before it is sent, and stop the player if it is a blunder.
 * @param {MomentView} moment
 * @param {Action} action
 * @param {(action: Action) => Promise<HintView>} judge
 * @returns {Promise<"go on" | "hint" | undefined>} Undefined: the player wants to think again.
 */
export async function consultTutor(moment, action, judge) {
  const { kind } = moment.due;
  const choice =
    (kind === "play" && !moment.forced) ||
    kind === "take" ||
    kind === "name_double" ||
    moment.can_double;
  // A tutor that cannot answer must not hold up the game.
  const verdict = choice && (await attempt(() => judge(action)))?.verdict;
  if (!verdict || verdict.grade !== "blunder") return "go on";
  /** @type {["go on" | "hint" | undefined, string][]} */
  const answers = [
    [undefined, t("Think again")],
    ["hint", t("Show me")],
    ["go on", t("Do it anyway")],
  ];
  return ask(t("Are you sure?"), verdictView(verdict), answers);
}
