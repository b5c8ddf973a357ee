"""The entries on a line of a scoresheet, which .mat files and our record write alike."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nardi.errors import FileError, quoted
from nardi.formats.matches.transcript import Edit, Event, Move, Wins
from nardi.game.dice import parse_dice
from nardi.game.state.actions import Beaver, Double, Pass, Take
from nardi.game.state.moment import Moment
from nardi.i18n import Message

CUBE_WORDS = "(?:re)?doubles?|takes?|drops?|pass(?:es)?|rejects?|beavers?|raccoons?|otters?"
ROLL = r"(?<![\d/(-])\d[-–]?\d\s?:(?!\d(?![\d/*–-]))"

_MOVE = re.compile(r"(\d[-–:]?\d)\s?:?\s*(.*)")
_CUBE = re.compile(rf"({CUBE_WORDS}|accepts?)(?:\s*(?:[=-]+>|→|to)?\s*\d+)?\.?")
_WINS = re.compile(r"wins?\s+(\d{1,7})(?:\s*(?:points?|pts?))?(?:\s*(?:and|&) the match)?[.!]?")


def without_spreadsheet_marks(line: str) -> str:
    """A spreadsheet pads a line with separators, and may put it in quotes."""
    line = line.rstrip(",;\t ")
    if len(line) > 1 and line[0] == line[-1] == '"':
        line = line[1:-1].replace('""', '"')
    return line


def split_entries(line: str, starts: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """Each entry with its column. Whatever stands before the first start is an entry too."""
    columns = sorted({0, len(line), *(found.start() for found in starts.finditer(line))})
    for begin, end in pairwise(columns):
        if text := " ".join(line[begin:end].split()):
            yield begin, text


def read_event(entry: str) -> Event:
    """`52: 13/8 24/22`, `Doubles => 2`, `Takes`, `Wins 2 points` and their like."""
    text = entry.lower()
    if found := _WINS.fullmatch(text):
        return Wins(int(found[1]))
    if found := _CUBE.fullmatch(text):
        return _cube_event(found[1])
    if found := _MOVE.fullmatch(text):
        is_unplayed = bool(found[2]) and not found[2].strip("?")
        return Move(parse_dice(found[1]), None if is_unplayed else found[2])
    raise FileError(
        Message(
            "cannot read {text}: expected a roll and its play, like 52: 13/8 24/22",
            text=quoted(entry),
        )
    )


def _cube_event(word: str) -> Event:
    if "double" in word:
        return Double()
    if word.startswith(("take", "accept")):
        return Take()
    if word.startswith("beaver"):
        return Beaver()
    return Edit(raccoon) if word.startswith(("raccoon", "otter")) else Pass()


def raccoon(moment: Moment) -> Moment:
    """A beaver is doubled again, and whoever does so takes the cube."""
    if moment.cube.owner is None:
        raise FileError("only a beaver can be raccooned")
    return moment.replace(cube=moment.cube.raised(moment.rules, 1 - moment.cube.owner))
