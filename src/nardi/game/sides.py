"""One side's checkers: 26 counts in its own numbering, and their text, such as `24:2 13:5`."""

import operator
import re
from functools import lru_cache

from nardi.errors import PositionError, quoted
from nardi.i18n import Message

OFF = 0
BAR = 25
HOME = 6
POINTS = range(1, BAR)
MAX_CHECKERS = 15

Side = tuple[int, ...]

_ENTRY = re.compile(r"(bar|off|[0-9]{1,4})(p?)(?::([0-9]{1,4}))?")


def parse_side(text: str) -> Side:
    """The checkers that the text lists. Those it leaves out are not counted as borne off yet."""
    side, pinned = parse_side_with_pins(text)
    if pinned:
        raise PositionError(Message("no checker can be pinned here"))
    return side


def parse_side_with_pins(text: str) -> tuple[Side, frozenset[int]]:
    """As `parse_side`, with the points that are marked as pinned, such as `18p`."""
    counts, pinned = [0] * (BAR + 1), set()
    entries = re.sub(r" ?: ?", ":", " ".join(text.lower().replace(",", " ").split())).split()
    if not entries:
        raise PositionError(Message("a side is empty: write - for a side with no checkers"))
    for entry in [] if entries == ["-"] else entries:
        point, count, is_pinned = _parse_entry(entry)
        if counts[point]:
            raise PositionError(
                Message("point {point} is listed twice for one side", point=point_name(point))
            )
        counts[point] = count
        if is_pinned:
            pinned.add(point)
    return tuple(counts), frozenset(pinned)


def _parse_entry(entry: str) -> tuple[int, int, bool]:
    found = _ENTRY.fullmatch(entry)
    if not found:
        raise PositionError(
            Message("cannot read {text}: expected POINT:COUNT, such as 13:5", text=quoted(entry))
        )
    place, is_pinned, count = found[1], bool(found[2]), int(found[3] or 1)
    if place in ("bar", "off"):
        return (BAR if place == "bar" else OFF), count, is_pinned
    if int(place) not in POINTS:
        raise PositionError(
            Message("there is no point {point}: points run from 1 to 24, and bar", point=place)
        )
    return int(place), count, is_pinned


def format_side(side: Side, pinned: frozenset[int] = frozenset()) -> str:
    return _format_side(tuple(side), pinned)


@lru_cache(maxsize=2048)
def _format_side(side: Side, pinned: frozenset[int]) -> str:
    """Cached, since a side stays as it is through the other's turn."""
    entries = [
        point_name(point) + "p" * (point in pinned) + (f":{side[point]}" if side[point] > 1 else "")
        for point in range(BAR, OFF, -1)
        if side[point]
    ]
    return " ".join(entries) or "-"


def point_name(point: int) -> str:
    return "bar" if point == BAR else "off" if point == OFF else str(point)


def rearmost(side: Side) -> int:
    """The point that is furthest from home, or OFF when no checker is left."""
    for point in range(BAR, OFF, -1):
        if side[point]:
            return point
    return OFF


def pip_count(side: Side) -> int:
    return sum(map(operator.mul, side, range(BAR + 1)))
