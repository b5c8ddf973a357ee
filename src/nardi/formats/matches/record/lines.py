"""One line of a game in our own record."""

import json
import re
from collections.abc import Iterator
from functools import partial

from nardi.errors import FileError
from nardi.formats.ids.nardi_id import LOOKS_LIKE as NARDI_ID, read_nardi_id
from nardi.formats.matches.free_moves import on_roll
from nardi.formats.matches.scoresheet import CUBE_WORDS, ROLL, read_event, split_entries
from nardi.formats.matches.transcript import MAX_LINE, BoardText, Edit, Event, Move
from nardi.game.dice import parse_dice
from nardi.game.position import Position
from nardi.game.state.actions import Accept, Decline, Forfeit, NameDouble, Resign, Roll
from nardi.game.state.moment import Moment

_STARTS = re.compile(rf"{ROLL}|\b(?:{CUBE_WORDS}|plays?|wins?)\b", re.IGNORECASE)
# Where plays are written with slashes, two digits on their own can only be a roll.
_STARTS_OR_BARE_ROLLS = re.compile(
    rf"{_STARTS.pattern}|(?<!\S)(?<!/ )[1-6][-–]?[1-6](?!\S| /)", re.IGNORECASE
)


def read_line(player: int | None, line: str) -> Iterator[tuple[int | None, Event]]:
    """What happens on a line, each event with its player where the line says so."""
    # An ID with many house rules, or a forfeit's reason, can be written longer.
    if len(line) > MAX_LINE and not line.startswith(("position ", "forfeits ")):
        raise FileError(f"it is longer than {MAX_LINE} characters")
    if found := re.fullmatch(r"resigns?(?: (\d{1,2}))?", line.lower()):
        yield player, Resign(_named(player, "resigns"), int(found[1] or 1))
        yield None, Accept()
    elif special := _special_event(player, line):
        yield player, special
    else:
        starts = _STARTS_OR_BARE_ROLLS if "/" in line else _STARTS
        for index, (_, text) in enumerate(split_entries(line, starts)):
            yield None if index else player, _plain_event(text)


def _plain_event(text: str) -> Event:
    verb, _, rest = text.partition(" ")
    return Move(None, rest) if verb.lower().rstrip(":") in ("play", "plays") else read_event(text)


def _special_event(player: int | None, line: str) -> Event | None:
    """What stands alone on its line."""
    if found := re.fullmatch(r"(?:(\d-\d):|plays) illegal (.*)", line):
        return Move(parse_dice(found[1]) if found[1] else None, BoardText(found[2]))
    verb, _, rest = line.partition(" ")
    match verb.lower().removesuffix(":").removesuffix("s"):
        case "opening":
            return Roll(parse_dice(rest))
        case "position":
            return Edit(partial(_position, rest, player))
        case "start":
            return Edit(partial(on_roll, player=_named(player, verb)))
        case "name" if re.fullmatch(r"(\d)(?:-?\1)?", rest):
            return NameDouble(int(rest[0]))
        case "offer" if re.fullmatch(r"\d{1,2}", rest):
            return Resign(_named(player, verb), int(rest))
        case "agree" if not rest:
            return Accept()
        case "decline" if not rest:
            return Decline()
        case "forfeit" if found := re.fullmatch(r"(\d{1,8})(?: (.+))?", rest):
            return Forfeit(_named(player, verb), int(found[1]), unquoted(found[2] or "forfeit"))
    return None


def _named(player: int | None, verb: str) -> int:
    if player is None:
        raise FileError(f"say who {verb}: begin the line with A or B")
    return player


def _position(text: str, player: int | None, moment: Moment) -> Moment:
    if NARDI_ID.match(text):
        other = read_nardi_id(text)
        return other.replace(rules=moment.rules) if other.rules == moment.rules else other
    moment = on_roll(moment, moment.player if player is None else player)
    return moment.replace(position=Position.parse(text, moment.rules))


def unquoted(value: str) -> str:
    """Plain text, or a JSON string where spaces and odd characters must be kept exactly."""
    try:
        text = json.loads(value) if value.startswith('"') else value
    except ValueError:
        return value
    return str(text).encode(errors="replace").decode()
