"""OpenGammon's OGID, whose board `gvformat` reads and writes. Its Black is our player 0."""

import re

from nardi.errors import PositionError, quoted
from nardi.formats.ids.other_programs import Reading, check_fits, ended, is_crawford, limited
from nardi.game.position import Position
from nardi.game.rules.files import built_in
from nardi.game.rules.options import Rules
from nardi.game.scoring.cube import Cube
from nardi.game.scoring.result import Ending
from nardi.game.sides import BAR, POINTS
from nardi.game.state.moment import Moment
from nardi.i18n import Message

MAX_CUBE = 64

# The library takes a field that it cannot read for 0, so the fields are checked here.
_FIELDS = re.compile(
    r"([0-9a-p]*):([0-9a-p]*):[BWND?][0-6][OTPN]:(?:[1-6]{2})?:[WB](?::[A-Z]{0,2}"
    r"(?::[0-9]{0,5}:[0-9]{0,5}(?::(?:[0-9]{1,5}[LCG]?[0-9]{0,5})?(?::[0-9]{0,6}){0,2})?)?)?"
)
_ENDINGS = {
    "P": Ending.PASS,
    **dict.fromkeys(("RG", "RM"), Ending.RESIGNATION),
    **dict.fromkeys(("G", "M", "F", "FF"), Ending.SINGLE),
}


def ogid(moment: Moment) -> str:
    """The moment's OGID. Raises `PositionError` for a game that an OGID cannot describe."""
    from gvformat import board_to_ogid  # slow to import

    check_fits(moment)
    if moment.cube.value > MAX_CUBE:
        raise PositionError(Message("the cube is too high for an OGID"))
    mover, opponent = moment.position.mover, moment.position.opponent
    result = moment.result
    state = "G" if result else "D" if moment.doubled else "R" if moment.dice else "C"
    text: str = board_to_ogid(
        [opponent[BAR], *(mover[point] - opponent[BAR - point] for point in POINTS), mover[BAR]],
        mover_is_white=moment.player == 1,
        cube_value=moment.cube.value,
        cube_owner="D"
        if moment.rules.cube == "none"
        else {None: "N", 0: "B", 1: "W"}[moment.cube.owner],
        cube_action="O" if moment.doubled else "N",
        dice=moment.dice[:2] or None,
        on_roll="BW"[moment.player ^ moment.doubled],
        game_state=state,
        score_white=int(moment.score[1]),
        score_black=int(moment.score[0]),
        match_length=moment.match_length,
        crawford=moment.crawford,
        nrof_checkers=moment.rules.checkers,
    )
    return text


def read_ogid(text: str, rules: Rules) -> Reading:
    from gvformat import parse_ogid

    damaged = PositionError(Message("the OGID {text} is damaged", text=quoted(text)))
    sides = _FIELDS.fullmatch(text)
    if not sides or set(sides[1]) & set(sides[2]):
        raise damaged
    try:
        state = parse_ogid(text)
    except ValueError:
        raise damaged from None
    if state.nrof_checkers != rules.checkers:
        if state.nrof_checkers not in (sizes := {15: "backgammon", 3: "hypergammon"}):
            raise PositionError(f"no game of Nardi's has {state.nrof_checkers} checkers")
        rules = rules if text.count(":") < 10 else built_in(sizes[state.nrof_checkers])
    # While a double waits, an OGID is seen by the player who must answer it.
    doubled = state.cube_action == "O" or state.game_state == "D"
    state = state.flipped() if doubled else state
    board, player = state.board, int(state.mover_is_white)
    position = Position.from_counts(
        (0, *(max(board[point], 0) for point in POINTS), board[BAR]),
        (0, *(max(-board[BAR - point], 0) for point in POINTS), board[0]),
        rules,
    )
    ending = Ending.PASS if state.cube_action == "P" else _ENDINGS.get(state.game_state)
    if ending and 0 not in position.pips:
        raise ended(ending)
    moment = Moment.from_position(
        rules,
        position,
        (state.die1, state.die2) if state.die1 and 0 not in position.pips else None,
        player=player,
        cube=Cube(
            state.cube_value, {"player": player, "opponent": 1 - player}.get(state.cube_owner)
        ),
        match_length=state.match_length,
        score=(state.score_black, state.score_white),
        crawford=is_crawford(state.match_length, state.crawford),
        doubled=doubled,
    )
    is_dead = state.cube_owner == "dead" and not moment.crawford
    return limited(moment, state.cube_value) if is_dead else Reading(moment)
