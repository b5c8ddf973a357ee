"""GNU Backgammon's `PositionID:MatchID`. Our player 0 is its player 1, who sits at the bottom."""

import base64
import re

from nardi.errors import PositionError
from nardi.formats.ids.other_programs import (
    Reading,
    check_fits,
    ended,
    is_crawford,
    unanswered_redouble,
)
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.scoring.cube import Cube
from nardi.game.scoring.result import Ending
from nardi.game.sides import BAR
from nardi.game.state.actions import Resign
from nardi.game.state.moment import Moment
from nardi.i18n import Message

_POSITION_BYTES, _MATCH_BYTES = 10, 9
_CENTRED = 3
_NOT_STARTED, _PLAYING, _OVER, _RESIGNED, _PASSED = range(5)
_ENDINGS = {_OVER: Ending.SINGLE, _RESIGNED: Ending.RESIGNATION, _PASSED: Ending.PASS}
# The match ID's fields from its lowest bit up, with their widths.
_WIDTHS = {
    "cube": 4, "owner": 2, "mover": 1, "crawford": 1, "state": 3, "to_act": 1, "doubled": 1,
    "resigned": 2, "die_1": 3, "die_2": 3, "length": 15, "score_0": 15, "score_1": 15,
    "no_jacoby": 1,
}  # fmt: skip


def gnubg_id(moment: Moment) -> str:
    """The moment as `PositionID:MatchID`. Raises `PositionError` where that cannot describe it."""
    check_fits(moment)
    return f"{_position_id(moment.position)}:{_match_id(moment)}"


def read_gnubg_id(text: str, rules: Rules) -> Reading:
    """Read a position ID of 14 base64 letters, with or without a colon and a match ID."""
    position_id, _, match_id = text.partition(":")
    position = _read_position(_decode(position_id), rules)
    if not match_id:
        return Reading(Moment.from_position(rules, position))
    fields = _read_match_fields(match_id)
    if fields["state"] in _ENDINGS and 0 not in position.pips:
        raise ended(_ENDINGS[fields["state"]])
    # Once a double is beavered, the doubler's opponent has the cube.
    if fields["doubled"] and fields["owner"] == 1 - fields["mover"]:
        raise unanswered_redouble(is_raccoon=fields["to_act"] != fields["mover"])
    dice = fields["die_1"], fields["die_2"]
    if not fields["length"] and rules.cube != "none":
        rules = rules.replace(jacoby=not fields["no_jacoby"])
    moment = Moment.from_position(
        rules,
        position,
        dice if any(dice) and 0 not in position.pips else None,
        player=1 - fields["mover"],
        cube=Cube(
            2 ** fields["cube"], None if fields["owner"] == _CENTRED else 1 - fields["owner"]
        ),
        match_length=fields["length"],
        score=(fields["score_1"], fields["score_0"]),
        crawford=is_crawford(fields["length"], bool(fields["crawford"])),
        doubled=bool(fields["doubled"]),
    )
    if fields["resigned"] and fields["state"] == _PLAYING:
        moment = moment.after(Resign(fields["to_act"], fields["resigned"]))
    return Reading(moment)


def _encode(bits: int, size: int) -> str:
    return base64.b64encode(bits.to_bytes(size, "little")).decode().rstrip("=")


def _decode(text: str) -> int:
    return int.from_bytes(base64.b64decode(text + "=" * (-len(text) % 4)), "little")


def _position_id(position: Position) -> str:
    """A 1 for each checker and a 0 after each point, from the opponent's 1 to the mover's bar."""
    bits = "".join("1" * count + "0" for count in position.opponent[1:] + position.mover[1:])
    return _encode(int(bits[::-1], 2), _POSITION_BYTES)


def _read_position(bits: int, rules: Rules) -> Position:
    counts = [len(run) for run in f"{bits:0{8 * _POSITION_BYTES}b}"[::-1].split("0")]
    if len(counts) <= 2 * BAR or any(counts[2 * BAR :]):
        raise PositionError(Message("the GNU Backgammon ID is damaged: it does not hold two sides"))
    return Position.from_counts((0, *counts[BAR : 2 * BAR]), (0, *counts[:BAR]), rules)


def _match_id(moment: Moment) -> str:
    owner, dice = moment.cube.owner, moment.dice or (0, 0)
    fields = {
        "cube": moment.cube.value.bit_length() - 1,
        "owner": _CENTRED if owner is None else 1 - owner,
        "mover": 1 - moment.player,
        "crawford": moment.crawford,
        "state": _game_state(moment),
        "to_act": 1 - moment.due.player,
        "doubled": moment.doubled,
        "resigned": moment.resignation.points if moment.resignation else 0,
        "die_1": dice[0],
        "die_2": dice[1],
        "length": moment.match_length,
        "score_0": int(moment.score[1]),
        "score_1": int(moment.score[0]),
        "no_jacoby": not moment.rules.jacoby,
    }
    bits = 0
    for name, width in reversed(_WIDTHS.items()):
        if fields[name] >> width:
            raise PositionError(Message("the cube or score is too high for a GNU Backgammon ID"))
        bits = bits << width | fields[name]
    return _encode(bits, _MATCH_BYTES)


def _game_state(moment: Moment) -> int:
    if moment.result is None:
        return _PLAYING
    return {Ending.RESIGNATION: _RESIGNED, Ending.PASS: _PASSED}.get(moment.result.kind, _OVER)


def _read_match_fields(match_id: str) -> dict[str, int]:
    bits = _decode(match_id) if re.fullmatch("[A-Za-z0-9+/]{12}", match_id) else -1
    fields = {}
    for name, width in _WIDTHS.items():
        bits, fields[name] = divmod(bits, 1 << width)
    if bits or fields["owner"] not in (0, 1, _CENTRED) or fields["state"] > _PASSED:
        raise PositionError(
            Message("the GNU Backgammon ID is damaged: its match part cannot be read")
        )
    return fields
