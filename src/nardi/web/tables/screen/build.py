"""One viewer's screen, put together from the state of the table."""

from typing import NamedTuple

from nardi.game.state.moment import Moment
from nardi.game.turn.due import Decision
from nardi.i18n import Message
from nardi.web.schemas.screens import InputKind, NoteKind, Screen
from nardi.web.tables.forfeits import forfeit_points
from nardi.web.tables.screen.choices import Choices
from nardi.web.tables.screen.results import result_text
from nardi.web.tables.screen.words import due_in_words, names_of, occasion
from nardi.web.tables.table import Table, Void

_WARNING = 60_000
"""For how many milliseconds before a claim the players see it coming."""
_HICCUP = 3000
"""A reload or a slow link takes less than this, and is not worth a note."""
_VOID: dict[Void, Message] = {
    "overridden": Message(
        "The tournament's result is already entered. This match no longer counts."
    ),
    "dropped": Message("The organiser has called this match off. It no longer counts."),
}


class Conditions(NamedTuple):
    """What a screen shows that is not in the table's log. Times are milliseconds."""

    claim_in: int | None
    claim_after: int
    connected: tuple[bool, bool]
    engine_failure: Message | None


def screen_of(table: Table, mine: list[int], conditions: Conditions, language: str) -> Screen:
    """For the viewer who holds the seats `mine`: none for a spectator, both at one screen."""
    return _Builder(table, mine, conditions, language).build()


class _Builder:
    def __init__(
        self, table: Table, mine: list[int], conditions: Conditions, language: str
    ) -> None:
        self._table = table
        self._mine = mine
        self._me = mine[0] if len(mine) == 1 else None
        self._conditions = conditions
        self._language = language
        self._names = names_of(table.seats, table.settings.level, language)
        self._choices = Choices(table, mine, self._names, language)
        self._screen: Screen = {
            "prompt": "",
            "awaited": table.awaited,
            "your_turn": False,
            "input": None,
            "choices": [],
            "exits": [],
            "hint": False,
            "need": table.need(mine[0]) if mine else None,
            "notes": [],
            "occasion": None,
            "result": result_text(table, self._names, language),
            "names": self._names,
            "labels": (None, None),
            "invitation": None,
        }

    def build(self) -> Screen:
        status = self._table.status
        if self._table.void:
            self._note("void", _VOID[self._table.void])
        if status == "playing":
            self._playing()
        elif status == "waiting":
            self._waiting()
        else:
            self._over()
        is_cancelled = status == "over" and not all(self._table.seats)  # the result says so
        if not self._mine and self._table.settings.opponent == "friend" and not is_cancelled:
            self._screen["invitation"] = self._invitation().translate(self._language)
        return self._screen

    def _waiting(self) -> None:
        if self._mine:
            self._say(Message("Waiting for your friend"))
            self._ask("invite", None)
            self._screen["choices"] = [self._choices.cancel()]
        else:
            self._say(Message("Waiting for a second player"))
            self._ask("join", 1)

    def _invitation(self) -> Message:
        if self._table.status == "waiting":
            return Message("{name} invites you to play", name=self._names[0])
        return self._table.why_invitation_is_closed()

    def _over(self) -> None:
        table, screen = self._table, self._screen
        assert screen["result"]
        screen["prompt"] = screen["result"]["title"]
        if not self._mine or not all(table.seats) or table.rematch:
            return
        other = self._names[1 - self._mine[0]]
        if table.rematch_offers[self._mine[0]]:
            self._note("info", Message("Waiting for {name} to accept the rematch.", name=other))
            return
        if any(table.rematch_offers):
            self._note("info", Message("{name} offers a rematch.", name=other))
        screen["choices"] = [self._choices.rematch()]

    def _playing(self) -> None:
        table, screen = self._table, self._screen
        moment = table.match.moment
        if table.is_in_a_break and not table.all_are_ready:
            self._break()
        elif table.throwing:
            self._throwing(moment)
        else:
            self._deciding(moment)
        if moment.crawford:
            label = Message("Crawford").translate(self._language)
            first, second = (points >= moment.match_length - 1 for points in moment.score)
            screen["labels"] = (label if first else None, label if second else None)
        if self._mine:
            screen["exits"] = self._choices.exits()
        if self._conditions.engine_failure and table.awaits_engine:
            cause = self._conditions.engine_failure
            text = Message("The computer could not move, and will try again. {cause}", cause=cause)
            self._note("engine", text)
        if table.settings.opponent == "friend":
            self._absence()
            self._claim()

    def _break(self) -> None:
        table, screen = self._table, self._screen
        unready = [player for player in table.humans if player not in table.ready]
        screen["awaited"] = unready
        if self._mine and table.length == 0:
            screen["choices"].append(self._choices.end_session())
        if any(player in unready for player in self._mine):
            is_first = not table.match.game.is_over
            self._say(
                Message("Ready to start?") if is_first else Message("Ready for the next game?")
            )
            screen["your_turn"] = True
            screen["choices"].append(self._choices.next_game())
            if screen["need"] == "link":
                screen["need"] = None  # giving it would start the game
            for player in table.ready:
                self._note("info", Message("{name} is ready.", name=self._names[player]))
        elif len(unready) == 1:
            self._say(Message("Waiting for {name} to be ready", name=self._names[unready[0]]))
        else:
            self._say(Message("Waiting for the players to be ready"))

    def _throwing(self, moment: Moment) -> None:
        table = self._table
        self._screen["occasion"] = occasion(moment, self._names, self._language, self._me)
        if table.dice:
            self._say(Message("Rolling the dice…"))
            for player in table.awaited:
                name = self._names[player]
                text = Message(
                    "Waiting for {name}, whose device takes part in each roll.", name=name
                )
                if player in self._mine:
                    text = Message("Waiting for the device that holds your share of the dice.")
                self._note("away", text, after=_HICCUP)
        elif self._mine:
            self._screen["your_turn"] = True
            self._ask_for_dice(moment)
        else:
            self._say(Message("Waiting for {name} to tap in the roll", name=self._names[0]))

    def _deciding(self, moment: Moment) -> None:
        table, screen, due = self._table, self._screen, moment.due
        self._say(due_in_words(moment, self._names, self._me))
        screen["occasion"] = occasion(moment, self._names, self._language, self._me)
        if not any(player in table.awaited for player in self._mine):
            return
        screen["your_turn"] = True
        has_advice = due.kind in (Decision.PLAY, Decision.NAME_DOUBLE, Decision.TAKE)
        if due.kind is Decision.PLAY:
            self._ask("play", due.player)
        elif due.kind is Decision.NAME_DOUBLE:
            self._ask("name_double", due.player)
        elif due.kind in (Decision.TAKE, Decision.RESIGNATION):
            screen["choices"] = self._choices.answers(moment)
        else:
            if moment.can_double:
                has_advice = True
                screen["choices"].append(self._choices.double(moment))
            if table.dice:
                screen["choices"].append(self._choices.roll())
            else:
                self._ask_for_dice(moment)
        screen["hint"] = has_advice and table.allows_help

    def _ask_for_dice(self, moment: Moment) -> None:
        if moment.due.kind is Decision.OPENING_ROLL:
            prompts = [
                Message("Opening throw: tap the die of {name}", name=name) for name in self._names
            ]
            if self._me is not None:
                prompts[self._me] = Message("Opening throw: tap your die")
            self._say(prompts[0])
            self._ask("dice", None, *prompts)
        elif moment.player == self._me:
            self._say(Message("Tap in your roll"))
            self._ask("dice", moment.player)
        else:
            self._say(Message("Tap in the roll of {name}", name=self._names[moment.player]))
            self._ask("dice", moment.player)

    def _absence(self) -> None:
        clock = self._table.clock
        for player, is_connected in enumerate(self._conditions.connected):
            if not is_connected and player not in self._mine:
                text = Message("{name} is not connected.", name=self._names[player])
                if clock and clock.running == player:
                    text = Message(
                        "{first} {second}", first=text, second=Message("The clock runs.")
                    )
                self._note("away", text, after=_HICCUP)

    def _claim(self) -> None:
        table, claim_in = self._table, self._conditions.claim_in
        if claim_in is None or self._me is None or not forfeit_points(table, table.awaited[0]):
            return
        warn_in = max(claim_in - min(_WARNING, self._conditions.claim_after // 2), 0)
        if table.awaited != [self._me]:
            is_away = not self._conditions.connected[1 - self._me]
            shown_in = min(warn_in, _HICCUP) if is_away else warn_in
            if claim_in:
                self._note(
                    "claim", Message("Time until you may claim the win:"), shown_in, claim_in
                )
            self._screen["choices"].append(self._choices.claim(claim_in))
            return
        if claim_in:
            text = Message("Time until your opponent may claim the win:")
            self._note("claim", text, warn_in, claim_in)
        self._note("claim", Message("Your opponent may now claim the win."), claim_in)
        if not table.has_had_more_time:
            self._screen["choices"].insert(0, self._choices.more_time(warn_in))

    def _say(self, prompt: Message) -> None:
        self._screen["prompt"] = prompt.translate(self._language)

    def _ask(self, kind: InputKind, player: int | None, *prompts: Message) -> None:
        texts = [prompt.translate(self._language) for prompt in prompts]
        self._screen["input"] = {"kind": kind, "player": player, "prompts": texts}

    def _note(
        self, kind: NoteKind, text: Message, after: int = 0, countdown: int | None = None
    ) -> None:
        words = text.translate(self._language)
        self._screen["notes"].append(
            {"kind": kind, "text": words, "after": after, "countdown": countdown}
        )
