"""eXtreme Gammon's XGID. Player 0 is its bottom player, whose checkers are in upper case."""

import re

from nardi.errors import PositionError, quoted
from nardi.formats.ids.board_letters import read_letters, write_letters
from nardi.formats.ids.other_programs import (
    Reading,
    check_fits,
    is_crawford,
    limited,
    unanswered_redouble,
)
from nardi.game.rules.options import Rules
from nardi.game.scoring.cube import MAX_CUBE, Cube
from nardi.game.state.actions import Beaver
from nardi.game.state.moment import Moment
from nardi.i18n import Message

JACOBY, BEAVERS = 1, 2
_MAX_CUBE_LOG = 10
_SIGNS = {0: 1, 1: -1, None: 0}
_PLAYERS = {str(sign): player for player, sign in _SIGNS.items()}
_FIELDS = {
    "board": "[-A-Pa-p]{26}",
    "cube": "[0-9]{1,2}",
    "cube owner": "-1|0|1",
    "turn": "-1|1",
    "dice": "00|[1-6]{2}|[DBR]",
    "first score": "[0-9]{1,5}",
    "second score": "[0-9]{1,5}",
    "Crawford or Jacoby flag": "[0-3]",
    "match length": "[0-9]{1,5}",
    "cube limit": "[0-9]{1,2}",
}


def xgid(moment: Moment) -> str:
    """The moment's XGID. Raises `PositionError` for a game that an XGID cannot describe."""
    check_fits(moment)
    rules = moment.rules
    bottom_first = moment.position.swapped() if moment.player else moment.position
    fields = [
        write_letters(bottom_first, rules),
        moment.cube.value.bit_length() - 1,
        _SIGNS[moment.cube.owner],
        _SIGNS[moment.player],
        "D" if moment.doubled else "".join(map(str, moment.dice[:2])) or "00",
        *moment.score,
        int(moment.crawford)
        if moment.match_length
        else JACOBY * rules.jacoby + BEAVERS * rules.beavers,
        moment.match_length,
        0 if rules.cube == "none" else max(_MAX_CUBE_LOG, moment.cube.value.bit_length()),
    ]
    return "XGID=" + ":".join(map(str, fields))


def read_xgid(text: str, rules: Rules) -> Reading:
    board, cube, owner, turn, dice, first, second, flags, length, limit = _split(text)
    if dice == "R":
        raise unanswered_redouble(is_raccoon=True)
    if not int(length) and rules.cube != "none":
        jacoby, beavers = bool(int(flags) & JACOBY), bool(int(flags) & BEAVERS) or dice == "B"
        rules = rules.replace(jacoby=jacoby, beavers=beavers)
    position = read_letters(board, rules)
    player = int(turn == "-1")
    moment = Moment.from_position(
        rules,
        position.swapped() if player else position,
        dice if dice.isdigit() and dice != "00" else None,
        player=player,
        cube=Cube(2 ** int(cube), _PLAYERS[owner]),
        match_length=int(length),
        score=(int(first), int(second)),
        crawford=is_crawford(int(length), flags == "1"),
        doubled=dice in "DB",
    )
    if dice == "B":
        return Reading(
            moment.after(Beaver()), (Message("The beaver in this ID is read as taken."),)
        )
    return limited(moment, 2 ** int(limit))


def _split(text: str) -> list[str]:
    """The ten fields. The last, a limit on the cube, is often left out."""
    fields = text.split(":")
    if len(fields) == len(_FIELDS) - 1:
        fields.append(str(MAX_CUBE.bit_length()))
    if len(fields) != len(_FIELDS):
        raise PositionError(
            Message("the XGID is damaged: it has {count} fields, not 10", count=len(fields))
        )
    for (name, pattern), field in zip(_FIELDS.items(), fields, strict=True):
        if not re.fullmatch(pattern, field):
            raise PositionError(
                Message(
                    "the XGID is damaged: its {field} cannot be {text}",
                    field=name,
                    text=quoted(field),
                )
            )
    return fields
