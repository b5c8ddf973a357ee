"""What a match file says, before it is checked against the rules. Every reader gives one."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from nardi.errors import FileError, NardiError, quoted
from nardi.game.dice import Throw
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.scoring.scores import Score
from nardi.game.state.moment import Action, Moment, Numbering
from nardi.i18n import Message

NOTES = "notes"
"""The key in a match's metadata for what the reader had to assume, one remark a line."""
COMMENT = "comment"
"""The key in a match's metadata for a comment on the whole match."""
DETAILS = ("site", "event", "round", "date")
"""The keys in a match's metadata that every format holds."""
RATINGS = ("rating a", "rating b")
"""The keys in a match's metadata for the players' ratings."""
DEFAULT_NAMES = ("Player 1", "Player 2")
MAX_LINE = 400
MAX_NOTES = 100


class Board(NamedTuple):
    """The board after a play, as 26 signed counts."""

    counts: tuple[int, ...]


class BoardText(NamedTuple):
    """The board after a play as position text, to be read by the rules of the game in hand."""

    text: str


class Move(NamedTuple):
    """A roll and its play. Without dice they were already due; without a play it was not made."""

    dice: Throw | None
    play: str | Position | Board | BoardText | None


class Wins(NamedTuple):
    """The result as written, cube included. It is a resignation if the game was not over."""

    points: int


class Edit(NamedTuple):
    """The board or the cube is set by hand."""

    change: Callable[[Moment], Moment]


class UnknownPlay(NamedTuple):
    """A roll whose play the file does not give. The game may have gone on, or ended there."""

    dice: Throw


class Comment(NamedTuple):
    """A comment on what came before it in the game."""

    text: str


Event = Move | UnknownPlay | Wins | Edit | Comment | Action


class Entry(NamedTuple):
    place: Message  # such as "line 12"
    player: int | None  # None where the file leaves it to the order of play
    event: Event


@dataclass
class WrittenGame:
    place: Message
    score: Score | None = None
    crawford: bool | None = None
    entries: list[Entry] = field(default_factory=list)
    name: str = ""
    """Which game of a mixed match it is, where the file says so."""


@dataclass
class Transcript:
    rules: Rules
    length: int
    players: tuple[str, str]
    games: list[WrittenGame]
    metadata: dict[str, str] = field(default_factory=dict)
    numbering: Numbering = "own"
    rules_are_complete: bool = False
    """If not, the file is another program's: the play itself may show that the cube, Crawford,
    Jacoby or beavers were on or off, and the habits of the sites are allowed for."""


def at_line(number: int) -> Message:
    return Message("line {number}", number=number)


def located(place: Message | str, error: NardiError) -> FileError:
    return FileError(Message("{place}: {cause}", place=place, cause=error.message))


@contextmanager
def errors_at(place: Message) -> Iterator[None]:
    """Add the place in the file to any error."""
    try:
        yield
    except NardiError as error:
        raise located(place, error) from None


def iso_date(text: str) -> str:
    """`2024-02-29` for `2024.02.29`. A date in any other order stays as it was written."""
    if found := re.fullmatch(r"([0-9]{4})[./-]([0-9]{1,2})[./-]([0-9]{1,2})", text):
        try:
            return date(*map(int, found.groups())).isoformat()
        except ValueError:
            pass
    return text


def add_note(metadata: dict[str, str], note: str | Message | None) -> None:
    """Add a note once. Past `MAX_NOTES`, a last one says that there were more."""
    notes = metadata[NOTES].split("\n") if metadata.get(NOTES) else []
    text = str(note) if len(notes) < MAX_NOTES else "More notes are left out."
    if note and text not in notes:
        metadata[NOTES] = "\n".join([*notes, text])


def second_match(place: Message) -> FileError:
    return FileError(f"{place}: a second match begins: keep one match in a file")


def seated(
    game: WrittenGame, names: tuple[str, str], players: tuple[str, str], metadata: dict[str, str]
) -> WrittenGame:
    """A game that has these `names`, with its sides in the order of the match's `players`."""
    if names == players or not all(names):
        return game
    if names != players[::-1]:
        named = " and ".join(map(quoted, names))
        add_note(metadata, f"The games of {named} are counted for the players of the first game.")
        return game
    for entry in game.entries:
        event = entry.event
        if isinstance(event, Edit) or (isinstance(event, Move) and isinstance(event.play, Board)):
            raise FileError(
                f"{entry.place}: a position is set after the players have changed sides: "
                "keep this game in a file of its own"
            )
    entries = [e if e.player is None else e._replace(player=1 - e.player) for e in game.entries]
    score = (game.score[1], game.score[0]) if game.score else None
    return replace(game, score=score, entries=entries)
