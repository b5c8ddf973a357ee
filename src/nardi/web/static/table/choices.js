// The buttons that the server offers. Their labels, prices and commands come ready-made.
import { ask, button, dialog } from "../app/controls.js";
import { classes, h } from "../app/dom.js";
import { t } from "../app/i18n.js";

/** @import { Choice, Screen } from "../app/schema.js" */

/** These concern the wait and not the game, and are drawn among the notes. */
const ABOUT_WAITING = ["claim", "more_time"];
/** These cost nothing, so the space bar may press them. */
const KEYED = ["roll", "next_game"];
const TOUCH = matchMedia("(pointer: coarse)");

/** @param {Screen} screen */
export function dueChoices({ choices }) {
  return choices.filter(({ id }) => !ABOUT_WAITING.includes(id));
}

/** @param {Screen} screen */
export function waitingChoices({ choices }) {
  return choices.filter(({ id }) => ABOUT_WAITING.includes(id));
}

/**
 * A finger slips more easily than a mouse, so on a touch screen a choice's question is asked.
 * @param {Choice} choice
 * @param {() => unknown} choose
 * @param {AbortSignal} [signal] Withdraws the question.
 */
export function choiceButton(choice, choose, signal) {
  const work = async () => (!TOUCH.matches || (await confirmed(choice, signal))) && choose();
  return button(choice.label, work, attributesOf(choice));
}

/**
 * Offer the ways to give up. Here a choice's question is always asked.
 * @param {Choice[]} exits
 * @param {(choice: Choice) => unknown} choose
 * @param {AbortSignal} signal Withdraws the offer, and its question.
 */
export function openExits(exits, choose, signal) {
  const buttons = exits.map((exit) => {
    const work = async () => (element.close(), (await confirmed(exit, signal)) && choose(exit));
    return button(exit.label, work, attributesOf(exit));
  });
  const offers = exits.some(({ id }) => id === "resign");
  const stay = { class: "primary", autofocus: true, "data-action": "no" };
  const element = dialog(
    t("Resign or leave"),
    offers && h("p", {}, t("Your opponent may accept a resignation, or play on.")),
    h(
      "div",
      { class: "stack tight" },
      buttons,
      button(t("Cancel"), () => element.close(), stay),
    ),
  );
  signal.addEventListener("abort", () => element.close());
  // A long list opens at the cheapest resignation, and not at Cancel, which has the focus.
  element.querySelector(".dialog-body")?.scrollTo(0, 0);
  return element;
}

/**
 * @param {Choice} choice
 * @param {AbortSignal} [signal]
 */
async function confirmed({ confirm, label }, signal) {
  /** @type {[boolean, string, string][]} */
  const answers = [
    [false, t("Cancel"), "no"],
    [true, label, "yes"],
  ];
  return confirm === null || ask(confirm, null, answers, signal);
}

/** @param {Choice} choice */
function attributesOf({ id, points, primary }) {
  return {
    class: classes({ primary }),
    "data-action": id,
    "data-points": points,
    "data-key": KEYED.includes(id) ? "main" : null,
  };
}
