// The table's heading: what is being played, and everything that is not a move.
import { ask, copyable, dialog, iconButton, toggle } from "../app/controls.js";
import { h } from "../app/dom.js";
import { plural, t } from "../app/i18n.js";
import { lengthName } from "../app/words.js";
import { openDiceProof } from "../fair/dialog.js";
import { localOnlyWarning } from "../stage/analysis.js";
import { openRules } from "../stage/rules-form.js";

/** @import { Stage } from "../stage/stage.js" */
/** @import { Seat } from "./seat.js" */

/**
 * @param {Stage} stage
 * @param {Seat} seat
 */
export function heading(stage, seat) {
  const { table, me } = seat;
  const { state } = table;
  const playing = me !== undefined && state.status === "playing";
  const watching =
    seat.present.spectators > 0 &&
    plural("{count} spectator", "{count} spectators", seat.present.spectators);
  return [
    h("h1", {}, table.moment.rules.name),
    h(
      "p",
      { class: "muted small" },
      [lengthName(table.length), watching].filter(Boolean).join(" · "),
    ),
    h(
      "div",
      { class: "tools" },
      iconButton("book", t("Rules"), () => openRules(table)),
      table.proof && iconButton("shield", t("Fair dice"), () => checkDice(seat)),
      iconButton("link", t("Share"), () => share(seat)),
      iconButton("flip", t("Turn the board round"), () => stage.flip()),
      playing && iconButton("flag", t("Resign"), () => resign(stage, seat)),
    ),
    playing && table.opponent === "friend" && helpVote(seat, me),
  ];
}

/** @param {Seat} seat */
export function checkDice({ table, chain }) {
  if (!table.proof || !chain) return;
  const rolls = table.log.flatMap(({ action }) =>
    action.type === "roll" && action.dice ? [action.dice] : [],
  );
  const { commitment, anchors, linkedAt } = chain.kept;
  const peeked = linkedAt.some((ply) => table.log[ply]?.action.type === "double");
  const fresh = table.proof.fresh || table.opponent === "friend";
  openDiceProof({ ...table.proof, fresh }, { commitment, anchors, rolls, peeked });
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

/**
 * @param {Stage} stage
 * @param {Seat} seat
 */
async function resign(stage, seat) {
  const { moment, you, length } = seat.table;
  const player = you.length > 1 ? (moment.due.player ?? 0) : you[0];
  /** @type {[number, string][]} */
  const offers = moment.resign_points[player].map((points) => [
    points,
    t("Offer points: {points}", { points }),
  ]);
  const leave = length === 0 ? t("End the session") : t("Leave the table");
  const text = t(
    "Your opponent may accept an offer or play on. Leaving the table gives up whatever is unfinished.",
  );
  const answer = await ask(t("{name} resigns?", { name: stage.name(player) }), text, [
    [0, t("Cancel")],
    ...offers,
    [-1, leave],
  ]);
  if (answer === -1) await seat.send({ do: "leave" });
  else if (answer) await seat.act({ type: "resign", player, points: answer });
}
