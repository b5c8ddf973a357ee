"""Who may do what at a table. The referee turns each command into events, or refuses it."""

import secrets
from typing import Any

from nardi.errors import IllegalPlayError, NardiError
from nardi.game.committed_dice import CommittedDice, digest
from nardi.game.state.actions import Forfeit, Resign, Roll
from nardi.game.state.moment import Action, Moment, Numbering
from nardi.game.state.transitions import not_due
from nardi.game.turn.due import Decision
from nardi.i18n import Message
from nardi.library.matches import has_plays
from nardi.web.config import TABLE_ENTRIES
from nardi.web.http.errors import Forbidden, Stale, TooLarge
from nardi.web.schemas.actions import points_words
from nardi.web.schemas.numbering import with_board_colours
from nardi.web.schemas.requests import DecisionRequest, PlayRequest
from nardi.web.schemas.tables import Reason
from nardi.web.tables.commands import (
    Act,
    Command,
    GiveLink,
    Join,
    Leave,
    OfferResignation,
    PlainCommand,
    Ready,
    StartChain,
    VoteOnHelp,
)
from nardi.web.tables.forfeits import claim_in, forfeit_points, leaving_points
from nardi.web.tables.settings import Seat
from nardi.web.tables.table import Event, Table, Void


class Referee:
    """Decides one entry of a table's log. Each event is applied as soon as it is decided."""

    def __init__(self, table: Table, now: int, claim_after: int) -> None:
        self.events: list[Event] = []
        self._table = table
        self._now = now
        self._claim_after = claim_after

    def handle(self, owner: str | None, command: Command, numbering: Numbering = "own") -> None:
        """Raises NardiError to refuse. A command that would change nothing makes no events."""
        mine = self._table.seats_of(owner)
        if owner and isinstance(command, Join):
            return None if mine else self._join(owner, command)
        if not mine:
            raise Forbidden(Message("Only the players can do that."))
        if self._table.seq >= TABLE_ENTRIES and not isinstance(command, Leave | PlainCommand):
            raise TooLarge(Message("This table has grown too long. End it, and start another."))
        match command:
            case Act():
                self._act(mine, command, numbering)
            case GiveLink():
                self._give_link(mine[0], command.link)
            case StartChain():
                self._start_chain(mine[0], command)
            case Ready():
                self._get_ready(mine, command.ply)
            case OfferResignation():
                self._offer_resignation(mine, command)
            case VoteOnHelp():
                self._vote_on_help(mine[0], command.agree)
            case PlainCommand(do="claim"):
                self._claim(mine)
            case PlainCommand(do="more_time"):
                self._give_more_time(mine)
            case Leave():
                self._leave(mine, command.stake)
            case PlainCommand(do="rematch"):
                self._offer_rematch(mine)
        return None

    def act_for_engine(self, ply: int, action: Action) -> None:
        if ply != self._table.ply or not self._table.awaits_engine:
            return
        if isinstance(action, Roll):
            self._record("throw")
            self._roll_if_ready()
        else:
            self._record_action(action)

    def call_time(self) -> None:
        clock = self._table.clock
        if clock and clock.running is not None and clock.has_run_out(self._now):
            self._forfeit(clock.running, "time")

    def call_off(self) -> None:
        """End a table that its tournament no longer needs, unless its players have begun."""
        if self._table.status == "playing" and not has_plays(self._table.match):
            self._record("end", winner=None, reason="ended")

    def set_void(self, why: Void | None) -> None:
        """Play may go on, since the organiser can take their ruling back."""
        if why != self._table.void:
            self._record("void", why=why)

    def _record(self, kind: str, **fields: Any) -> None:
        event = {"type": kind, **fields}
        self._table.apply(event)
        self.events.append(event)

    def _record_action(self, action: Action) -> None:
        self._table.act(action)
        self.events.append({"type": "act", "action": action.to_dict()})

    def _join(self, owner: str, command: Join) -> None:
        if not secrets.compare_digest(
            command.invite.encode(), self._table.settings.invite.encode()
        ):
            raise Forbidden(Message("This invitation is not for this table."))
        if self._table.status != "waiting":
            raise Forbidden(self._table.why_invitation_is_closed())
        if self._table.settings.rated and not command.rated:
            raise Forbidden(Message("This game is rated. To join it, agree to that."))
        wants_help = command.help and not self._table.settings.bans_help
        seat = Seat(owner=owner, name=command.name or "Player 2", wants_help=wants_help)
        self._record("seat", player=1, seat=seat.model_dump())

    def _vote_on_help(self, player: int, agree: bool) -> None:
        if agree and self._table.settings.bans_help:
            raise Forbidden(Message("Hints are off in tournaments and in rated games."))
        seat = self._table.seats[player]
        if seat and seat.wants_help != agree:
            self._record("seat", player=player, seat=seat.model_dump() | {"wants_help": agree})

    def _act(self, mine: list[int], command: Act, numbering: Numbering) -> None:
        table = self._table
        self._must_be_playing()
        if command.ply != table.ply:
            raise Stale(Message("The game has moved on."))
        if command.action.type != "resign" and not set(mine) & set(table.awaited):
            refusal = Stale if table.throwing or table.ready else Forbidden
            raise refusal(Message("It is not your turn."))
        action = read_action(command.action, table.match.moment, numbering)
        if isinstance(action, Roll):
            return self._throw(mine, action, command.link)
        return self._make(mine, action)

    def _make(self, mine: list[int], action: Action) -> None:
        if self._table.throwing:
            raise Stale(Message("The dice are being thrown."))
        if self._table.is_in_a_break and not self._table.all_are_ready:
            raise NardiError(Message("The next game has not begun."))
        if isinstance(action, Resign):
            self._check_offer(mine, action)
        self._record_action(action)

    def _offer_resignation(self, mine: list[int], command: OfferResignation) -> None:
        self._must_be_playing()
        moment, offer = self._table.match.game.moment, Resign(command.player, command.points)
        if moment.is_over:
            raise Stale(Message("The game has moved on."))
        _check_price(command.stake, offer.points * moment.cube.value)
        self._make(mine, offer)

    def _get_ready(self, mine: list[int], ply: int) -> None:
        table = self._table
        self._must_be_playing()
        if ply != table.ply or not table.is_in_a_break:
            raise Stale(Message("The game has moved on."))
        self._note_ready(mine)
        may_double_first = table.match.moment.can_double
        if table.dice and not table.throwing and table.all_are_ready and not may_double_first:
            self._record("throw")
            self._roll_if_ready()

    def _note_ready(self, mine: list[int]) -> None:
        for player in mine:
            if self._table.is_in_a_break and player not in self._table.ready:
                self._record("ready", player=player)

    def _check_offer(self, mine: list[int], offer: Resign) -> None:
        if offer.player not in mine:
            raise Forbidden(Message("You can resign only for yourself."))
        if offer in self._table.offers_this_turn:
            raise NardiError(Message("That offer has just been declined."))

    def _throw(self, mine: list[int], roll: Roll, link: str | None) -> None:
        table, dice, player = self._table, self._table.dice, mine[0]
        if table.match.due.kind not in (Decision.OPENING_ROLL, Decision.ROLL):
            raise not_due(table.match.moment)
        if dice is None:
            if roll.dice is None:
                raise NardiError(Message("This table uses real dice: give their numbers."))
            return self._record_action(roll)
        if roll.dice is not None:
            raise Forbidden(Message("The server throws the dice at this table."))
        if link and all(dice.heads) and dice.need(player) == "link":
            self._record("link", player=player, link=link)
        self._note_ready(mine)
        if not table.throwing:
            self._record("throw")
        return self._roll_if_ready()

    def _start_chain(self, player: int, command: StartChain) -> None:
        anchor, head = command.anchor, self._dice().heads[player]
        if "replaces" in command.model_fields_set and command.replaces != head:
            return  # another of the player's devices has answered meanwhile
        # A chain that is sent again must not start over, since its links are known by now.
        if {"player": player, "anchor": anchor} not in self._dice().log:
            self._record("chain", player=player, anchor=anchor)
            self._roll_if_ready()

    def _give_link(self, player: int, link: str) -> None:
        if link == self._dice().heads[player]:
            return
        if self._table.need(player) != "link":
            raise Stale(Message("No link is due from this player."))
        self._record("link", player=player, link=link)
        self._roll_if_ready()

    def _dice(self) -> CommittedDice:
        self._must_not_be_over()
        if self._table.dice is None:
            raise NardiError(Message("This table uses real dice: give their numbers."))
        return self._table.dice

    def _roll_if_ready(self) -> None:
        if self._table.throwing and self._table.dice and self._table.dice.is_ready:
            self._record("roll")

    def _claim(self, mine: list[int]) -> None:
        self._must_be_playing()
        if (
            self._table.awaited[0] in mine
            or claim_in(self._table, self._now, self._claim_after) != 0
        ):
            raise Forbidden(Message("The game has not been abandoned."))
        self._forfeit(self._table.awaited[0], "abandoned")

    def _give_more_time(self, mine: list[int]) -> None:
        table = self._table
        self._must_be_playing()
        if table.awaited != mine or claim_in(table, self._now, self._claim_after) is None:
            raise Stale(Message("The game has moved on."))
        if table.has_had_more_time:
            raise Forbidden(Message("You have had more time for this decision already."))
        self._record("more_time")

    def _leave(self, mine: list[int], stake: int | None) -> None:
        if self._table.status == "over":
            return
        points = leaving_points(self._table, mine)
        _check_price(stake, points)
        if points:
            self._forfeit(mine[0], "left")
        else:
            self._record("end", winner=None, reason="ended")

    def _forfeit(self, player: int, reason: Reason) -> None:
        """Between the games of a money session nothing is at stake, and the session just ends."""
        if points := forfeit_points(self._table, player):
            self._record_action(Forfeit(player, points, reason))
            self._record("end", winner=1 - player, reason=reason)
        else:
            self._record("end", winner=None, reason="ended")

    def _offer_rematch(self, mine: list[int]) -> None:
        table = self._table
        if table.status != "over" or not all(table.seats):
            raise NardiError(Message("A rematch comes after the match."))
        for player in mine:
            if not table.rematch_offers[player]:
                self._record("offer_rematch", player=player)
        if table.rematch is None and all(table.rematch_offers[p] for p in table.humans):
            # Derived, so that processes which race to make the new table make the same one.
            self._record("rematch", table=digest(f"rematch:{table.settings.invite}")[:16])

    def _must_be_playing(self) -> None:
        self._must_not_be_over()
        if self._table.status == "waiting":
            raise NardiError(Message("The opponent has not arrived yet."))

    def _must_not_be_over(self) -> None:
        if self._table.status == "over":
            raise Stale(Message("The game is over."))


def read_action(request: DecisionRequest, moment: Moment, numbering: Numbering) -> Action:
    """A play's text, and the reason for refusing a play, use the points of `numbering`."""
    if not isinstance(request, PlayRequest):
        return request.read(moment)
    if request.text is not None:
        play = with_board_colours(moment, numbering).parse_play(request.text, numbering)
        return moment.play_from(play.steps)
    try:
        return request.read(moment)
    except IllegalPlayError as error:
        reason = with_board_colours(moment, numbering).why_illegal(request.steps, numbering)
        raise IllegalPlayError(reason or error.message) from None


def _check_price(expected: int | None, points: int) -> None:
    if expected not in (None, points):
        price = points_words(points)
        raise Stale(Message("The game has moved on, and that now costs {points}.", points=price))
