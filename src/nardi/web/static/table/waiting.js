// What the table says when no move is due: before play, between games, and at the end.
import { api, download } from "../app/api.js";
import { button, copyable, toggle } from "../app/controls.js";
import { h } from "../app/dom.js";
import { t } from "../app/i18n.js";
import { go, rewriteAddress } from "../app/router.js";
import { recall } from "../app/storage.js";
import { nameField } from "../lobby/form.js";
import { localOnlyWarning } from "../stage/analysis.js";
import { announce, gameResult } from "../stage/result.js";
import { checkDice } from "./heading.js";

/** @import { TableView } from "../app/schema.js" */
/** @import { Stage } from "../stage/stage.js" */
/** @import { Seat } from "./seat.js" */

/**
 * @param {Stage} stage
 * @param {Seat} seat
 * @param {string | null} invite The secret in the link by which we came.
 */
export function showWaiting(stage, seat, invite) {
  const { table } = seat;
  if (table.invite) {
    const cancel = button(t("Cancel"), () => seat.send({ do: "leave" }).then(() => go("/")));
    const form = h(
      "div",
      { class: "stack" },
      copyable(t("Send this link to your friend"), table.invite),
      localOnlyWarning(table),
    );
    stage.prompt(t("Waiting for your friend"), form, cancel);
  } else if (invite) showInvitation(stage, seat, invite);
  else stage.prompt(t("Waiting for a second player"));
}

/**
 * @param {Stage} stage
 * @param {Seat} seat
 * @param {string} invite
 */
function showInvitation(stage, seat, invite) {
  const { id, clock, state, dice } = seat.table;
  let help = false;
  async function join() {
    await seat.send({ do: "join", invite, help, name: recall("name", "") || undefined });
    rewriteAddress(`/table/${id}`);
  }
  const form = h(
    "div",
    { class: "stack tight" },
    clock &&
      h(
        "p",
        { class: "muted" },
        t("{minutes} min, {delay} s delay", { minutes: clock.seconds / 60, delay: clock.delay }),
      ),
    dice === "typed" && h("p", { class: "muted" }, t("Real dice, typed in")),
    nameField(),
    state.help_votes[0] &&
      toggle(t("Allow hints if we both agree"), help, (agree) => (help = agree)),
  );
  stage.prompt(
    t("{name} invites you to play", { name: stage.name(0) }),
    form,
    button(t("Join the game"), join, { class: "primary", "data-key": "main" }),
  );
}

/**
 * @param {Stage} stage
 * @param {TableView} table
 */
function outcome(stage, { state, length, moment }) {
  const { winner = null, reason = "ended" } = state.outcome ?? {};
  if (length === 1 && reason === "played") return gameResult(stage, moment);
  const score = length === 1 ? "" : state.score.join("–");
  if (winner === null) return announce(t("Play has ended"), score);
  const [name, loser] = [stage.name(winner), stage.name(1 - winner)];
  const why = {
    played: "",
    ended: "",
    time: t("{name} ran out of time", { name: loser }),
    left: t("{name} left the table", { name: loser }),
    abandoned: t("{name} did not come back", { name: loser }),
  }[reason];
  const title =
    [t("{name} wins the session", { name }), t("{name} wins the game", { name })][length] ??
    t("{name} wins the match", { name });
  return announce(title, [why, score].filter(Boolean).join(" · "));
}

/**
 * @param {Stage} stage
 * @param {Seat} seat
 */
export function showEnd(stage, seat) {
  const { table, me } = seat;
  const { id, state } = table;
  const played = table.log.length > 0;
  const review = async () =>
    go(`/review/${(await api.post("/tables/{table_id}/review", undefined, { table_id: id })).id}`);
  const save = () => download(`${id}.nardi`, "/tables/{table_id}/record", { table_id: id });
  stage.prompt(
    outcome(stage, table),
    played &&
      h(
        "div",
        { class: "row wide" },
        table.proof && button(t("Check the dice"), () => checkDice(seat)),
        button(t("Save the record"), save),
      ),
    me !== undefined && played && button(t("Review"), review),
    state.rematch.table
      ? h(
          "a",
          { class: "button primary", href: `#/table/${state.rematch.table}` },
          t("Go to the rematch"),
        )
      : me !== undefined && state.players[1] && rematchButton(seat, me),
  );
}

/**
 * @param {Seat} seat
 * @param {number} me
 */
function rematchButton(seat, me) {
  const { offers } = seat.table.state.rematch;
  if (offers[me]) return button(t("Rematch offered"), () => {}, { disabled: true });
  return button(
    offers[1 - me] ? t("Accept the rematch") : t("Rematch"),
    () => seat.send({ do: "rematch" }),
    { class: "primary" },
  );
}
