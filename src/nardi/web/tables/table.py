"""The state of one table, and how each event changes it. The referee decides the events."""

from typing import Any, Literal

from nardi.game.committed_dice import CommittedDice, Need
from nardi.game.match import Match
from nardi.game.moves.play import Play
from nardi.game.rules.options import Rules
from nardi.game.scoring.scores import Score
from nardi.game.state.actions import Double, Forfeit, Resign, Roll, Take
from nardi.game.state.moment import Action, Moment, SetUp, action_from_dict
from nardi.game.turn.due import Decision
from nardi.i18n import Message
from nardi.storage.journal import Entry
from nardi.web.schemas.actions import Line
from nardi.web.schemas.tables import Outcome, Reason, Status
from nardi.web.tables.clock import Clock
from nardi.web.tables.settings import Seat, TableSettings

Event = dict[str, Any]
"""One change to a table, as it is stored in the log. `Table.apply` lists the kinds."""
Void = Literal["overridden", "dropped"]
"""Why a tournament does not count a table: it has another result, or no longer has this match."""
PLAYERS = (0, 1)


def leader(score: Score) -> int | None:
    return None if score[0] == score[1] else score.index(max(score))


class Table:
    def __init__(self, table_id: str, settings: TableSettings) -> None:
        self.id = table_id
        self.settings = settings
        self.match = Match(Rules.from_dict(settings.rules), settings.length)
        self.length = settings.shown_length
        self.lines: list[Line] = []
        self.seats = list(settings.seats)
        self._index_seats()
        self.dice = None
        if settings.dice == "fair":
            self.dice = CommittedDice(settings.seed, fresh=settings.opponent == "friend")
        control = settings.clock
        self.clock = Clock(control.seconds * 1000, control.delay * 1000) if control else None
        self.throwing = False  # a roll is asked for, and can no longer be called off
        self.offers_this_turn: set[Resign] = set()
        self.ready: set[int] = set()  # who has asked for the next game
        self.has_had_more_time = False
        self._restarts_wait = False
        self.outcome: Outcome | None = None
        self.forfeited: int | None = None
        self.void: Void | None = None
        self.rematch_offers = [False, False]
        self.rematch: str | None = None
        self.seq = 0
        self.seq_by_key: dict[str, int] = {}
        self.awaited: list[int] = []
        self.awaited_since = settings.opened
        self._timed_ply = 0
        if settings.start:
            self.act(SetUp(Moment.from_dict(settings.start)))
        self._pass_the_turn(settings.opened)

    @property
    def ply(self) -> int:
        return len(self.lines)

    @property
    def status(self) -> Status:
        return "over" if self.outcome else "playing" if self.seats[1] else "waiting"

    @property
    def awaits_engine(self) -> bool:
        return self.settings.opponent == "engine" and self.awaited == [1]

    @property
    def is_in_a_break(self) -> bool:
        """Whether the next game waits for each player to be ready.

        The first game does so only between friends on a clock, since the host may have gone away.
        """
        is_first = self.ply == 0 and self.clock is not None and self.settings.opponent == "friend"
        return self.status == "playing" and (is_first or self.match.game.is_over)

    @property
    def is_between_games(self) -> bool:
        """Whether nothing is at stake yet. A game that the last winner starts has no opening."""
        return self.match.game.is_over or self.match.game.moment.opening

    @property
    def all_are_ready(self) -> bool:
        return len(self.ready) == len(self.humans)

    def why_invitation_is_closed(self) -> Message:
        if all(self.seats):
            return Message(
                "This invitation has been used: the seat is no longer free. You can watch."
            )
        return Message("This invitation was cancelled.")

    def seats_of(self, owner: str | None) -> list[int]:
        return [player for player in self.humans if self._owners[player] == owner]

    def need(self, player: int) -> Need | None:
        """A link is asked for only once the roll is certain: with it, the host knows the dice."""
        if self.dice is None or self.outcome or player not in self.humans:
            return None
        need = self.dice.need(player)
        links_are_due = self.throwing and all(self.dice.heads)
        return None if need == "link" and not links_are_due else need

    def replay(self, entries: list[Entry]) -> None:
        for entry in entries:
            for event in entry.events:
                self.apply(event)
            self.close_entry(entry)

    def apply(self, event: Event) -> None:
        """An event that does not fit raises NardiError, and changes nothing."""
        match event:
            case {"type": "act", "action": action}:
                self.act(action_from_dict(action, self.match.moment.rules))
            case {"type": "throw"}:
                self.throwing = True
            case {"type": "link", "player": player, "link": link} if self.dice:
                self.dice.add_link(player, link)
            case {"type": "roll"} if self.dice:
                self.act(Roll(self.dice.roll()))
            case {"type": "chain", "player": player, "anchor": anchor} if self.dice:
                self.dice.start_chain(player, anchor)
            case {"type": "seat", "player": player, "seat": seat}:
                self.seats[player] = Seat(**seat)
                self._index_seats()
            case {"type": "end", "winner": winner, "reason": reason}:
                self._end(winner, reason)
            case {"type": "ready", "player": player}:
                self.ready.add(player)
            case {"type": "more_time"}:
                self._restarts_wait = True
            case {"type": "void", "why": why}:
                self.void = why
            case {"type": "offer_rematch", "player": player}:
                self.rematch_offers[player] = True
            case {"type": "rematch", "table": table_id}:
                self.rematch = table_id
            case _:
                raise RuntimeError(f"table {self.id} has an event of a newer release: {event}")

    def close_entry(self, entry: Entry) -> None:
        """Update the clock and whom the table awaits, once an entry's events are all applied."""
        self.seq = entry.seq
        if entry.key:
            self.seq_by_key[entry.key] = entry.seq
        self._pass_the_turn(entry.at)

    def act(self, action: Action) -> None:
        """Apply an "act" event whose action has been read already."""
        before = self.match.moment
        action = self.match.apply(action)
        self.lines.append(Line(len(self.match.games) - 1, before, action, self.match.game.moment))
        self.throwing = False
        self.ready.clear()
        if isinstance(action, Forfeit):
            self.forfeited = action.player
        if isinstance(action, Resign):
            self.offers_this_turn.add(action)
        elif isinstance(action, Play) or self.match.game.is_over:
            self.offers_this_turn.clear()
        if self.match.is_over:
            self.outcome = {"winner": self.match.winner, "reason": "played"}
        elif self.settings.single_game and self.match.game.result:
            self.outcome = {"winner": self.match.game.result.winner, "reason": "played"}

    def _index_seats(self) -> None:
        self._owners = [seat.owner if seat else None for seat in self.seats]
        self.humans = [player for player in PLAYERS if self._owners[player]]
        agreed = (
            all(seat and seat.wants_help for seat in self.seats) and not self.settings.bans_help
        )
        self.allows_help = self.settings.opponent != "friend" or agreed

    def _end(self, winner: int | None, reason: Reason) -> None:
        # A money session goes to whoever is ahead. Older logs name whoever stayed at the table.
        if self.length == 0 and winner is not None:
            winner = leader(self.match.score)
        self.outcome, self.throwing = {"winner": winner, "reason": reason}, False

    def _pass_the_turn(self, now: int) -> None:
        actions = [line.action for line in self.lines[self._timed_ply :]]
        awaited = self._who_is_awaited()
        if actions or awaited != self.awaited:
            self.awaited, self.awaited_since, self.has_had_more_time = awaited, now, False
        elif self._restarts_wait:
            self.awaited_since, self.has_had_more_time = now, True
        self._restarts_wait = False
        if self.clock:
            new_turn = any(isinstance(action, Play | Double | Take) for action in actions)
            self.clock.switch(self._who_is_timed(), now, new_turn=new_turn)
        self._timed_ply = self.ply

    def _who_is_awaited(self) -> list[int]:
        if self.status != "playing":
            return []
        if self.throwing:
            return [p for p in self.humans if self.dice is None or self.need(p)]
        if self.is_between_games and not self.all_are_ready:
            return [player for player in self.humans if player not in self.ready]
        due = self.match.due
        return self.humans if due.kind is Decision.OPENING_ROLL else [due.player]

    def _who_is_timed(self) -> int | None:
        """Neither the engine nor the pause between games is timed."""
        if len(self.awaited) != 1 or self.awaits_engine:
            return None
        return None if self.is_between_games else self.awaited[0]
