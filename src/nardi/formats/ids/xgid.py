"""eXtreme Gammon's XGID. Player 0 is its bottom player, whose checkers are in upper case."""

import re

from nardi.errors import PositionError, quoted
from nardi.formats.ids.arguments import check_moment
from nardi.formats.ids.board_letters import read_letters, write_letters
from nardi.game.rules.options import Rules
from nardi.game.scoring.cube import Cube
from nardi.game.state.actions import Beaver
from nardi.game.state.moment import Moment
from nardi.i18n import Message

LOOKS_LIKE = re.compile(r"(?i)xgid ?[=:]|[-a-p]{26}:-?[0-9]+:")

JACOBY, BEAVERS = 1, 2
_MAX_CUBE_LOG = 10
_SIGNS = {0: 1, 1: -1, None: 0}
_PLAYERS = {str(sign): player for player, sign in _SIGNS.items()}
_FIELDS = {
    "board": "[-A-Pa-p]{26}",
    "cube": "[0-9]{1,2}",
    "cube owner": "-1|0|1",
    "turn": "-1|1",
    "dice": "00|[1-6]{2}|[DB]",
    "first score": "[0-9]{1,5}",
    "second score": "[0-9]{1,5}",
    "Crawford or Jacoby flag": "[0-3]",
    "match length": "[0-9]{1,5}",
}


def fits_backgammon_ids(rules: Rules) -> bool:
    """Whether XGIDs and GNU Backgammon's IDs can describe a game's moments."""
    ordinary_turns = not (rules.extra_roll or rules.ladder_from_roll or rules.handover != "none")
    return rules.hitting and ordinary_turns and rules.cube != "arithmetic"


def check_fits(moment: Moment) -> None:
    check_moment(moment)
    if not fits_backgammon_ids(moment.rules) or any(points % 1 for points in moment.score):
        raise PositionError(Message("only a Nardi ID can describe {game}", game=moment.rules.id))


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
        _MAX_CUBE_LOG,
    ]
    return "XGID=" + ":".join(map(str, fields))


def read_xgid(text: str, rules: Rules) -> Moment:
    board, cube, owner, turn, dice, first, second, flags, length = _split(text)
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
    return moment.after(Beaver()) if dice == "B" else moment


def is_crawford(length: int, flag: bool) -> bool:
    """The flag means nothing in money play or in a 1-point match, though programs may set it."""
    return flag and length > 1


def _split(text: str) -> list[str]:
    """The nine fields that matter. The tenth, a limit on the cube, is often left out."""
    fields = re.sub(r"(?i)^xgid[=:]", "", "".join(text.split())).split(":")
    if len(fields) not in (len(_FIELDS), len(_FIELDS) + 1):
        raise PositionError(
            Message("the XGID is damaged: it has {count} fields, not 10", count=len(fields))
        )
    for (name, pattern), field in zip(_FIELDS.items(), fields, strict=False):
        if not re.fullmatch(pattern, field):
            raise PositionError(
                Message(
                    "the XGID is damaged: its {field} cannot be {text}",
                    field=name,
                    text=quoted(field),
                )
            )
    return fields[: len(_FIELDS)]
