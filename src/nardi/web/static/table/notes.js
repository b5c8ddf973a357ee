// What the table says under the prompt about absence, claims and the engine. Some notes appear
// only after a time, and some count down.
import { h } from "../app/dom.js";
import { refill, syncList } from "../app/live.js";
import { choiceButton, waitingChoices } from "./choices.js";
import { minutes } from "./clocks.js";

/** @import { Seat } from "./seat.js" */

/**
 * @param {import("../stage/stage.js").Stage} stage
 * @param {Seat} seat
 * @returns {() => void} Brings the notes up to date.
 */
export function notesOf(stage, seat) {
  const [list, buttons] = [h("div", { "aria-live": "polite" }), h("div", { class: "actions" })];
  stage.notes.append(list, buttons);
  return () => {
    const { screen } = seat.table;
    const elapsed = performance.now() - seat.screenAt;
    const notes = screen.notes.filter(
      ({ after, countdown }) => after <= elapsed && elapsed < (countdown ?? Infinity),
    );
    syncList(
      list,
      notes.map(({ kind, text }) => ({ kind, text })),
      ({ text }) => text,
      ({ kind, text }) =>
        h("p", { class: "note small", "data-kind": kind }, text, " ", h("b", { role: "timer" })),
    );
    list.querySelectorAll("b").forEach((timer, index) => {
      const { countdown } = notes[index];
      const text = countdown === null ? "" : minutes(countdown - elapsed);
      refill(timer, text, () => text);
    });
    const choices = waitingChoices(screen).filter(({ after }) => after <= elapsed);
    syncList(
      buttons,
      choices.map((choice) => ({ ...choice, after: 0 })),
      ({ id }) => id,
      (choice) => choiceButton(choice, () => seat.choose(choice)),
    );
    stage.notes.hidden = notes.length + choices.length === 0;
  };
}
