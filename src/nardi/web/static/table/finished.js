// What a finished table offers: its dice check, its record, a review and a rematch.
import { api, download } from "../app/api.js";
import { button } from "../app/controls.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { go } from "../app/router.js";
import { choiceButton } from "./choices.js";
import { checkDice } from "./heading.js";

/**
 * @param {import("../stage/stage.js").Stage} stage
 * @param {import("./seat.js").Seat} seat
 */
export function offerAfterPlay(stage, seat) {
  const { id, state, screen, log, proof, tournament } = seat.table;
  const table = { table_id: id };
  async function review() {
    go(`/review/${(await api.post("/tables/{table_id}/review", undefined, table)).id}`);
  }
  const save = () => download(`${id}.nardi`, "/tables/{table_id}/record", table);
  const played = log.length > 0;
  const rematch = state.rematch.table && `#/table/${state.rematch.table}`;
  stage.offer(
    played &&
      h(
        "div",
        { class: "row wide" },
        proof &&
          button(t("Check the dice"), () => checkDice(seat), { "data-action": "check_dice" }),
        button(t("Save the record"), save),
      ),
    played && seat.me !== undefined && button(t("Review"), review, { "data-action": "review" }),
    tournament &&
      h("a", { class: "button primary", href: `#/tournament/${tournament}` }, t("Tournament")),
    rematch && h("a", { class: "button primary", href: rematch }, t("Go to the rematch")),
    screen.choices.map((choice) =>
      choiceButton({ ...choice, primary: choice.primary && !tournament }, () =>
        seat.choose(choice),
      ),
    ),
  );
}
