"""Standard notation for plays: `24/18 13/11*`, `bar/22`, `6/off(2)`, `24/18*/13`."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from nardi.errors import NotationError, quoted
from nardi.game.sides import BAR, OFF, POINTS, point_name
from nardi.i18n import Message

Renumber = Callable[[int], int]
"""Turns a point in the mover's numbering into the one that is written, and back."""

NO_PLAY = "no play"
MAX_TEXT = 200

_NO_PLAY_WORDS = ("", "-", NO_PLAY, "no move", "cannot move", "can't move", "can’t move")
_PLACES = {"bar": BAR, "b": BAR, "бар": BAR, "off": OFF, "o": OFF, "выброс": OFF}
_PLACE = rf"(?:[0-9]{{1,2}}|{'|'.join(_PLACES)})\*?"
_PATH = re.compile(rf"({_PLACE}(?:/{_PLACE})+)(?:\(([1-4])\)|[x×]([1-4]))?(\*?)")


class Hop(NamedTuple):
    """A checker's move as it is written, by one die or several."""

    source: int
    target: int
    hit: bool = False


def own_numbers(point: int) -> int:
    return point


def format_hops(hops: Iterable[Hop], renumber: Renumber = own_numbers) -> str:
    """Notation, with each checker's hops joined, so that any order of them reads the same."""

    def name(point: int) -> str:
        return point_name(renumber(point) if point in POINTS else point)

    def written(path: list[Hop]) -> str:
        return name(path[0].source) + "".join(f"/{name(h.target)}{'*' * h.hit}" for h in path)

    paths = sorted(_join(hops), key=lambda path: (path[0].source, path[-1].target), reverse=True)
    words = []
    for _, group in groupby(paths, key=lambda path: [hop[:2] for hop in path]):
        alike = list(group)
        words.append(written(max(alike)) + (f"({len(alike)})" if len(alike) > 1 else ""))
    return " ".join(words) or NO_PLAY


def _join(hops: Iterable[Hop]) -> list[list[Hop]]:
    """One path for each checker. A stop on the way is kept only where it hits."""
    paths: list[list[Hop]] = []
    for hop in sorted(hops, reverse=True):
        arrived = [path for path in paths if path[-1].target == hop.source]
        if not arrived:
            paths.append([hop])
            continue
        path = min(arrived, key=lambda path: path[-1].hit)
        path.append(hop if path[-1].hit else hop._replace(source=path.pop().source))
    return paths


def parse_hops(text: str, renumber: Renumber = own_numbers) -> list[Hop]:
    """The hops that the text names. Whether they are legal is not judged here."""
    if len(text) > MAX_TEXT:
        raise NotationError(Message("That is too long to be a play."))
    tidy = " ".join(re.sub(r"[,;]", " ", text.lower()).split()).rstrip(".")
    if tidy in _NO_PLAY_WORDS:
        return []
    tidy = re.sub(r" ?(?:->|[-–—→/\\]) ?", "/", tidy)
    tidy = re.sub(r" (?=[(*x×)])|(?<=\() ", "", tidy)
    return [hop for word in tidy.split() for hop in _parse_path(word, renumber)]


def _parse_path(word: str, renumber: Renumber) -> list[Hop]:
    found = _PATH.fullmatch(word)
    if not found:
        raise NotationError(
            Message(
                "Cannot read {text}: write a play like 24/18 13/11*, bar/22 or 6/off(2).",
                text=quoted(word),
            )
        )
    stops = [_parse_stop(stop, renumber) for stop in (found[1] + found[4]).split("/")]
    hops = [Hop(source, target, hit) for (source, _), (target, hit) in pairwise(stops)]
    return hops * int(found[2] or found[3] or 1)


def _parse_stop(stop: str, renumber: Renumber) -> tuple[int, bool]:
    place = stop.rstrip("*")
    point = _PLACES[place] if place in _PLACES else int(place)
    if point > BAR:
        raise NotationError(Message("There is no point {point}.", point=point))
    return renumber(point) if point in POINTS else point, place != stop
