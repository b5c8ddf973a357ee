// A table that waits for its second player: the link to send, and the form to join by.
import { button, copyable, toggle } from "../app/controls.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { go, rewriteAddress } from "../app/router.js";
import { recall } from "../app/storage.js";
import { nameField } from "../lobby/form.js";
import { localOnlyWarning } from "../stage/analysis.js";
import { choiceButton } from "./choices.js";

/** @import { Stage } from "../stage/stage.js" */
/** @import { Seat } from "./seat.js" */

/**
 * @param {Stage} stage
 * @param {Seat} seat
 */
export function offerLink(stage, seat) {
  const { table } = seat;
  const link = copyable(t("Send this link to your friend"), table.invite ?? "");
  stage.offer(
    h("div", { class: "stack" }, link, localOnlyWarning(table)),
    table.screen.choices.map((choice) =>
      choiceButton(choice, () => seat.choose(choice).then(() => go("/"))),
    ),
  );
}

/**
 * @param {Stage} stage
 * @param {Seat} seat
 * @param {string} invite The secret in the invitation's link.
 */
export function offerSeat(stage, seat, invite) {
  const { id, state, name, terms, screen, rated } = seat.table;
  let help = false;
  async function join() {
    await seat.send({ do: "join", invite, help, rated, name: recall("name", "") || undefined });
    rewriteAddress(`/table/${id}`);
  }
  const form = h(
    "div",
    { class: "stack tight" },
    h("p", { class: "muted terms" }, [name, ...terms].join(" · ")),
    nameField(),
    state.help_votes[0] &&
      toggle(t("Allow hints if we both agree"), help, (agree) => (help = agree)),
  );
  const main = { class: "primary", "data-key": "main", "data-action": "join" };
  const label = rated ? t("Join the rated game") : t("Join the game");
  stage.prompt(screen.invitation, form, button(label, join, main));
}
