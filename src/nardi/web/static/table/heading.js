// The table's heading: what is being played, and everything that is not a move.
import { copyable, dialog, iconButton, toggle } from "../app/controls.js";
import { h } from "../app/dom.js";
import { plural, t } from "../app/i18n.js";
import { go } from "../app/router.js";
import { openDiceProof } from "../fair/dialog.js";
import { localOnlyWarning } from "../stage/analysis.js";
import { openRules } from "../stage/rules-form.js";
import { openExits } from "./choices.js";

/** @import { Stage } from "../stage/stage.js" */
/** @import { Seat } from "./seat.js" */

/**
 * @param {Stage} stage
 * @param {Seat} seat
 * @param {() => AbortSignal} untilGameChanges Gives a signal for the next end or start of a game.
 */
export function heading(stage, seat, untilGameChanges) {
  const { table, me } = seat;
  const { state } = table;
  const playing = me !== undefined && state.status === "playing";
  const watching =
    seat.present.spectators > 0 &&
    plural("{count} spectator", "{count} spectators", seat.present.spectators);
  function exits() {
    const element = openExits(
      seat.table.screen.exits,
      (exit) => seat.choose(exit),
      untilGameChanges(),
    );
    // On a phone, reaching the flag may have scrolled the prompt away.
    element.addEventListener("close", () => stage.reveal());
  }
  return [
    h("h1", {}, table.name),
    h("p", { class: "muted small terms" }, [...table.terms, watching].filter(Boolean).join(" · ")),
    h(
      "div",
      { class: "tools" },
      table.tournament &&
        iconButton("people", t("Back to the tournament"), () =>
          go(`/tournament/${table.tournament}`),
        ),
      iconButton("book", t("Rules"), () => openRules(table)),
      table.proof && iconButton("shield", t("Fair dice"), () => checkDice(seat)),
      iconButton("link", t("Share"), () => share(seat)),
      iconButton("flip", t("Turn the board round"), () => stage.flip()),
      table.screen.exits.length > 0 &&
        iconButton("flag", t("Resign"), exits, { "data-action": "exits" }),
    ),
    playing && table.opponent === "friend" && !table.help_banned && helpVote(seat, me),
  ];
}

/** @param {Seat} seat */
export function checkDice({ table, dice }) {
  if (!table.proof || !dice) return;
  const rolls = table.log.flatMap(({ action }) =>
    action.type === "roll" && action.dice ? [action.dice] : [],
  );
  const { commitment, anchors, linkedAt } = dice.chain.kept;
  const peeked = linkedAt.some((ply) => table.log[ply]?.action.type === "double");
  const fresh = table.proof.fresh || table.opponent === "friend";
  openDiceProof(
    { ...table.proof, fresh },
    { commitment, anchors, rolls, peeked, seated: table.you.length > 0 },
  );
}

/** @param {Seat} seat */
function share({ table }) {
  dialog(
    t("Share"),
    copyable(t("Link for spectators"), table.watch),
    localOnlyWarning(table),
    copyable(t("Nardi ID of this position"), table.moment.id),
  );
}

/**
 * @param {Seat} seat
 * @param {number} me
 */
function helpVote(seat, me) {
  const votes = seat.table.state.help_votes;
  const label =
    votes[1 - me] && !votes[me]
      ? t("Your opponent would allow hints")
      : t("Allow hints if we both agree");
  return h(
    "div",
    { class: "small muted" },
    toggle(label, votes[me], (agree) => seat.send({ do: "help", agree })),
  );
}
