"""The opening books: first rolls and the replies to them, from our own rollouts.

`python -m tools.opening_book` writes the files in `books/`.
"""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from nardi.analysis.lookahead import WAYS, roll_name
from nardi.analysis.study.arguments import moment_of
from nardi.engine.advice import Chances
from nardi.engine.engine import Situation
from nardi.engine.rollout import RolledPlay
from nardi.errors import NardiError, RulesError
from nardi.game.dice import Throw
from nardi.game.position import Position
from nardi.game.rules.files import Variant, load_rules
from nardi.game.rules.options import Rules
from nardi.game.state.actions import Roll
from nardi.game.state.moment import Moment
from nardi.game.turn.due import Decision
from nardi.i18n import Message

FORMAT = 1
BOOKS = Path(__file__).parent / "books"
TIE_ERRORS = 2.0
"""A play is tied with the best if it is behind by no more than this many standard errors."""


@dataclass(frozen=True)
class BookPlay(RolledPlay):
    """A rolled-out play of an opening book."""

    tied: bool = False
    """The rollouts cannot tell this play from the best. The best has it too, if another does."""

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        return {**super().to_dict(), "tied": self.tied}


@dataclass(frozen=True, repr=False)
class OpeningBook:
    """What `opening_book` returns. Equities are for money, with the cube if the game has one."""

    rules: Rules
    engine: str
    """The version of the network that played the rollouts."""
    method: Mapping[str, float]
    """How the plays were chosen and rolled out."""
    _positions: Mapping[str, Mapping[str, list[dict[str, Any]]]] = field(hash=False)

    @property
    def start(self) -> Moment:
        """The moment before the first roll."""
        return first_moment(self.rules)

    def plays(self, situation: Situation) -> list[BookPlay]:
        """The book's plays for the dice that are due, the best first; none if it has no entry."""
        moment = moment_of(situation)
        if moment.due.kind is not Decision.PLAY:
            return []
        entry = self._entries(moment).get(roll_name((moment.dice[0], moment.dice[-1])), [])
        return with_ties([_read_play(moment, each) for each in entry])

    def rolls(self, situation: Situation) -> dict[Throw, list[BookPlay]]:
        """The book's plays for each roll that the mover may throw; none outside the book."""
        moment = moment_of(situation)
        if moment.due.kind is Decision.OPENING_ROLL:
            moment = moment.replace(opening=False)
        entries = self._entries(moment) if moment.due.kind is Decision.ROLL else {}
        listed = (dice for dice in sorted(WAYS) if roll_name(dice) in entries)
        return {dice: self.plays(moment.after(Roll(dice))) for dice in listed}

    def has(self, situation: Situation) -> bool:
        """Whether the book has entries for this position."""
        return bool(self._entries(moment_of(situation)))

    def _entries(self, moment: Moment) -> Mapping[str, list[dict[str, Any]]]:
        return self._positions.get(str(moment.position), {}) if moment.rules == self.rules else {}

    def __repr__(self) -> str:
        return f"<OpeningBook {self.rules.id}: {len(self._positions)} positions, {self.engine}>"


def opening_book(variant: Variant = "backgammon") -> OpeningBook:
    """The opening book of a game. Raises `RulesError` for a game or house rules that have none."""
    rules = load_rules(variant)
    if rules.id not in book_variants() or rules != load_rules(rules.id):
        raise RulesError(
            Message(
                "There are opening books only for these games, without house rules: {games}.",
                games=", ".join(book_variants()),
            )
        )
    return _shipped(rules.id)


def book_variants() -> list[str]:
    return sorted(path.stem for path in BOOKS.glob("*.json"))


def first_moment(rules: Rules) -> Moment:
    return Moment.from_position(rules, Position.start(rules))


def with_ties(plays: Sequence[RolledPlay]) -> list[BookPlay]:
    """Plays that come with the best first, each marked if it is within the error of the best."""
    rivals = [
        plays[0].equity - each.equity <= TIE_ERRORS * math.hypot(plays[0].stderr, each.stderr)
        for each in plays[1:]
    ]
    return [
        BookPlay(each.play, each.equity, each.stderr, each.chances, each.games, tied)
        for each, tied in zip(plays, [any(rivals), *rivals], strict=False)
    ]


def read_book(text: str) -> OpeningBook:
    data = json.loads(text)
    if data["format"] != FORMAT:
        raise NardiError("this opening book was written by a newer release of Nardi")
    rules = load_rules(data["variant"])
    return OpeningBook(rules, data["engine"], data["method"], data["positions"])


def write_book(
    rules: Rules,
    engine: str,
    method: Mapping[str, float],
    positions: Mapping[Position, Mapping[Throw, Sequence[RolledPlay]]],
) -> str:
    """The text that `read_book` takes. Each roll has a line, so that a new book's diff reads."""

    def rolls(entries: Mapping[Throw, Sequence[RolledPlay]]) -> str:
        return ",\n".join(
            f'  "{roll_name(dice)}": {json.dumps(list(map(_written_play, plays)))}'
            for dice, plays in entries.items()
        )

    heading = {"format": FORMAT, "variant": rules.id, "engine": engine, "method": method}
    body = ",\n".join(f' "{board}": {{\n{rolls(each)}\n }}' for board, each in positions.items())
    return f'{json.dumps(heading)[:-1]}, "positions": {{\n{body}\n}}}}\n'


@cache
def _shipped(variant: str) -> OpeningBook:
    return read_book((BOOKS / f"{variant}.json").read_text("utf-8"))


def _written_play(rolled: RolledPlay) -> dict[str, Any]:
    return {
        "play": str(rolled.play),
        "equity": round(rolled.equity, 4),
        "stderr": round(rolled.stderr, 4),
        "games": rolled.games,
        "chances": [round(chance, 4) for chance in rolled.chances.by_result],
    }


def _read_play(moment: Moment, written: Mapping[str, Any]) -> RolledPlay:
    play, chances = moment.parse_play(written["play"]), Chances(tuple(written["chances"]))
    return RolledPlay(play, written["equity"], written["stderr"], chances, written["games"])
