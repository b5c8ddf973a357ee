"""Who may do what at a table. The referee turns each command into events, or refuses it."""

import dataclasses
import math
import secrets
from typing import Any

from nardi.errors import NardiError
from nardi.game.committed_dice import CommittedDice, digest
from nardi.game.match import Match
from nardi.game.state.actions import Forfeit, Resign, Roll
from nardi.game.state.moment import Action
from nardi.game.state.transitions import not_due
from nardi.game.turn.due import Decision
from nardi.i18n import Message
from nardi.web.config import TABLE_ENTRIES
from nardi.web.http.errors import Forbidden, Stale, TooLarge
from nardi.web.tables.commands import (
    Act,
    Command,
    GiveLink,
    Join,
    PlainCommand,
    StartChain,
    VoteOnHelp,
)
from nardi.web.tables.settings import Seat
from nardi.web.tables.table import Event, Table


class Referee:
    """Decides one entry of a table's log. Each event is applied as soon as it is decided."""

    def __init__(self, table: Table, now: int, claim_after: int) -> None:
        self.events: list[Event] = []
        self._table = table
        self._now = now
        self._claim_after = claim_after

    def handle(self, owner: str | None, command: Command) -> None:
        """Raises NardiError to refuse. A command that would change nothing makes no events."""
        mine = self._table.seats_of(owner)
        if owner and isinstance(command, Join):
            return None if mine else self._join(owner, command)
        if not mine:
            raise Forbidden(Message("Only the players can do that."))
        if self._table.seq >= TABLE_ENTRIES and not isinstance(command, PlainCommand):
            raise TooLarge(Message("This table has grown too long. End it, and start another."))
        match command:
            case Act():
                self._act(mine, command)
            case GiveLink():
                self._give_link(mine[0], command.link)
            case StartChain():
                self._start_chain(mine[0], command.anchor)
            case VoteOnHelp():
                self._vote_on_help(mine[0], command.agree)
            case PlainCommand(do="claim"):
                self._claim(mine)
            case PlainCommand(do="leave"):
                self._leave(mine)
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
            self._record("act", action=action.to_dict())

    def call_time(self) -> None:
        clock = self._table.clock
        if clock and clock.running is not None and clock.has_run_out(self._now):
            self._forfeit(clock.running, "time")

    def _record(self, kind: str, **fields: Any) -> None:
        event = {"type": kind, **fields}
        self._table.apply(event)
        self.events.append(event)

    def _join(self, owner: str, command: Join) -> None:
        if not secrets.compare_digest(
            command.invite.encode(), self._table.settings.invite.encode()
        ):
            raise Forbidden(Message("This invitation is not for this table."))
        if self._table.status != "waiting":
            raise Forbidden(Message("The seat is no longer free. You can watch."))
        seat = Seat(owner=owner, name=command.name or "Player 2", wants_help=command.help)
        self._record("seat", player=1, seat=seat.model_dump())

    def _vote_on_help(self, player: int, agree: bool) -> None:
        seat = self._table.seats[player]
        if seat and seat.wants_help != agree:
            self._record("seat", player=player, seat=seat.model_dump() | {"wants_help": agree})

    def _act(self, mine: list[int], command: Act) -> None:
        table = self._table
        self._must_be_playing()
        if command.ply != table.ply:
            raise Stale(Message("The game has moved on."))
        if command.action.type != "resign" and not set(mine) & set(table.awaited):
            refusal = Stale if table.throwing else Forbidden
            raise refusal(Message("It is not your turn."))
        action = command.action.read(table.match.moment)
        if isinstance(action, Roll):
            return self._throw(mine[0], action, command.link)
        if table.throwing:
            raise Stale(Message("The dice are being thrown."))
        if isinstance(action, Resign):
            self._check_offer(mine, action)
        return self._record("act", action=action.to_dict())

    def _check_offer(self, mine: list[int], offer: Resign) -> None:
        if offer.player not in mine:
            raise Forbidden(Message("You can resign only for yourself."))
        if offer in self._table.offers_this_turn:
            raise NardiError(Message("That offer has just been declined."))

    def _throw(self, player: int, roll: Roll, link: str | None) -> None:
        table, dice = self._table, self._table.dice
        if table.match.due.kind not in (Decision.OPENING_ROLL, Decision.ROLL):
            raise not_due(table.match.moment)
        if dice is None:
            if roll.dice is None:
                raise NardiError(Message("This table uses real dice: give their numbers."))
            return self._record("act", action=roll.to_dict())
        if roll.dice is not None:
            raise Forbidden(Message("The server throws the dice at this table."))
        if link and all(dice.heads) and dice.need(player) == "link":
            self._record("link", player=player, link=link)
        if not table.throwing:
            self._record("throw")
        return self._roll_if_ready()

    def _start_chain(self, player: int, anchor: str) -> None:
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

    def _leave(self, mine: list[int]) -> None:
        table = self._table
        if table.status == "over":
            return
        between_games = table.match.length == 0 and table.match.due.kind is Decision.OPENING_ROLL
        if table.status == "waiting" or between_games or len(mine) == 2:
            self._record("end", winner=None, reason="ended")
        else:
            self._forfeit(mine[0], "left")

    def _forfeit(self, player: int, reason: str) -> None:
        points = forfeit_points(self._table.match, player)
        self._record("act", action=Forfeit(player, points, reason).to_dict())
        self._record("end", winner=1 - player, reason=reason)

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


def claim_in(table: Table, now: int, claim_after: int) -> int | None:
    """Milliseconds until whoever waits may claim the match. None while a clock runs."""
    is_timed = table.clock is not None and table.clock.running is not None
    if table.settings.opponent != "friend" or len(table.awaited) != 1 or is_timed:
        return None
    return min(max(table.awaited_since + claim_after - now, 0), claim_after)


def forfeit_points(match: Match, player: int) -> int:
    """The whole match; for money, the worst that the game could still bring."""
    if match.length:
        mine, theirs = match.score[player], match.score[1 - player]
        return max(math.ceil(match.length - theirs), math.floor(mine - theirs) + 1, 1)
    moment = dataclasses.replace(match.moment, resignation=None)
    worst = max((offer.points for offer in moment.resignations(player)), default=1)
    return worst * moment.cube.value
