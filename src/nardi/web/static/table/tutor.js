// The tutor judges an action before it is sent, and stops the player if it is a blunder.
import { ask } from "../app/controls.js";
import { describeError } from "../app/errors.js";
import { t } from "../app/i18n.js";
import { verdictView } from "../stage/hint.js";

/** @import { HintView } from "../app/schema.js" */
/** @typedef {"send" | "show" | undefined} Answer Undefined: the player wants to think again. */

/** In milliseconds: when to say that the tutor is at work, and when to stop waiting for it. */
const [SLOW, TOO_SLOW] = [400, 8000];

/**
 * @param {import("../stage/stage.js").Stage} stage
 * @param {Promise<HintView>} judgement
 * @param {AbortSignal} signal Abort it when the action is withdrawn.
 * @returns {Promise<{answer: Answer, hint?: HintView}>}
 */
export async function consultTutor(stage, judgement, signal) {
  const remark = setTimeout(() => stage.remark(t("The tutor is thinking…")), SLOW);
  /** @type {HintView | string} The hint, or why there is none. */
  const hint = await new Promise((resolve) => {
    judgement.catch(describeError).then(resolve);
    setTimeout(resolve, TOO_SLOW, t("It is taking too long."));
    signal.addEventListener("abort", () => resolve(""));
  });
  clearTimeout(remark);
  if (signal.aborted) return { answer: undefined };
  stage.remark("");
  /** @type {[Answer, string, string][]} */
  const [think, show, send] = [
    [undefined, t("Think again"), "no"],
    ["show", t("Show me"), "hint"],
    ["send", t("Do it anyway"), "yes"],
  ];
  if (typeof hint === "string")
    return { answer: await ask(t("The tutor did not answer"), hint, [send, think], signal) };
  if (hint.verdict?.grade !== "blunder") return { answer: "send", hint };
  const verdict = verdictView(hint.verdict);
  return { answer: await ask(t("Are you sure?"), verdict, [think, show, send], signal), hint };
}
