"""The kind of game that a board shows, as players name it: a blitz, a back game, a race.

Only the checkers and the rules' options are used. A kind names the game for both players, so the
attacker and the defender are both in a blitz. Tests are tried in order, and the first that fits
decides.
"""

import math
from enum import StrEnum, auto

from nardi.analysis.review.phases import Phase, phase_of
from nardi.analysis.tutor.board import OPPOSING_BAR_POINT, Board
from nardi.game.sides import BAR, HOME, OFF, rearmost
from nardi.game.state.moment import Moment

_OPPOSING_HOME = range(BAR - HOME, BAR)
_DEEP_POINTS = {23, 24}
_ZONE = 11  # checkers on this point or nearer can join an attack

_FEWEST_FOR_A_STRUCTURE = 10
_BACK_GAME_DEFICIT = 40
_STRONG_BOARD = 3
_BLITZ_CHECKERS = 8
_FACING_PRIME, _PRIME = 4, 5
_BLOCK = 5
_FULL_HEAD = 3

_PIPS_A_ROLL, _CHECKERS_OFF_A_ROLL = 49 / 6, 7 / 3
_ROLLS_TO_SPARE = 2


class PositionKind(StrEnum):
    """The names are stored, so they never change."""

    OPENING = auto()
    MIDDLE_GAME = auto()
    RACE = auto()
    BEAROFF = auto()
    # Games in which checkers are hit
    BLITZ = auto()
    PRIME_AGAINST_PRIME = auto()
    PRIME = auto()
    BACK_GAME = auto()
    ACE_POINT_GAME = auto()
    HOLDING_GAME = auto()
    MUTUAL_HOLDING_GAME = auto()
    ONE_CHECKER_BACK = auto()
    CONTAINMENT = auto()
    BEAROFF_WITH_CONTACT = auto()
    SAVING_GAMMON = auto()
    # Long nardi and its relatives
    FIGHT_FOR_POINTS = auto()
    BLOCK = auto()
    BLOCK_AGAINST_BLOCK = auto()
    CLEARING_HEAD = auto()
    COMING_HOME = auto()
    SAVING_MARS = auto()
    FIRST_CHECKER = auto()
    # Games in which checkers are pinned
    PINNED_MOTHER = auto()
    MUTUAL_PINS = auto()
    DEEP_PIN = auto()
    OUTER_PIN = auto()


def position_kind(moment: Moment) -> PositionKind:
    """The kind of position. A race and a bear-off are told apart for the player who decides."""
    rules = moment.rules
    board, phase = Board(rules, moment.position, moment.colour), phase_of(moment)
    if not board.has_contact:
        if _may_lose_double(board) or _may_lose_double(board.opposing):
            is_gammon = rules.scoring == "backgammon"
            return PositionKind.SAVING_GAMMON if is_gammon else PositionKind.SAVING_MARS
        return PositionKind.BEAROFF if phase is Phase.BEAROFF else PositionKind.RACE
    if board.has_pins:
        return _with_pins(board)
    if board.awaits_first_checker or board.opposing.awaits_first_checker:
        return PositionKind.FIRST_CHECKER
    kind = None
    if rules.checkers >= _FEWEST_FOR_A_STRUCTURE:
        kind = _with_hitting(board) if rules.hitting else _without_hitting(board, phase)
    return kind or (PositionKind.OPENING if phase is Phase.OPENING else PositionKind.MIDDLE_GAME)


def _with_hitting(board: Board) -> PositionKind | None:
    sides = board, board.opposing
    if any(map(_is_contained, sides)):
        return PositionKind.CONTAINMENT
    if any(map(_plays_back_game, sides)):
        return PositionKind.BACK_GAME
    if all(len(side.block) >= _FACING_PRIME for side in sides):
        return PositionKind.PRIME_AGAINST_PRIME
    if any(map(_is_blitzing, sides)):
        return PositionKind.BLITZ
    for side in sides:
        if _anchors(side) and _has_escaped(side.opposing):
            if not _anchors(side) <= _DEEP_POINTS:
                return PositionKind.HOLDING_GAME
            if side.opposing.home_points >= _STRONG_BOARD:
                return PositionKind.ACE_POINT_GAME
    if any(rearmost(side.mine) <= HOME for side in sides):
        return PositionKind.BEAROFF_WITH_CONTACT
    if any(len(side.block) >= _PRIME for side in sides):
        return PositionKind.PRIME
    if all(map(_has_come_up, sides)):
        return PositionKind.MUTUAL_HOLDING_GAME
    if any(side.back_checkers == 1 and _has_escaped(side.opposing) for side in sides):
        return PositionKind.ONE_CHECKER_BACK
    return None


def _with_pins(board: Board) -> PositionKind:
    if board.rules.mother and board.rules.head in board.pinned | board.opposing.pinned:
        return PositionKind.PINNED_MOTHER
    if board.pins and board.pinned:
        return PositionKind.MUTUAL_PINS
    is_deep = min(board.pins | board.opposing.pins) <= HOME
    return PositionKind.DEEP_PIN if is_deep else PositionKind.OUTER_PIN


def _without_hitting(board: Board, phase: Phase) -> PositionKind | None:
    sides = board, board.opposing
    blocks = sum(len(side.block) >= _BLOCK for side in sides)
    if blocks:
        return PositionKind.BLOCK if blocks == 1 else PositionKind.BLOCK_AGAINST_BLOCK
    if any(map(_may_lose_double, sides)):
        return PositionKind.SAVING_MARS
    if phase is Phase.BEAROFF:
        return PositionKind.BEAROFF
    if phase is Phase.OPENING:
        return None
    on_heads = [side.mine[board.rules.head] for side in sides]
    if min(on_heads) >= _FULL_HEAD:
        return PositionKind.FIGHT_FOR_POINTS
    return PositionKind.CLEARING_HEAD if any(on_heads) else PositionKind.COMING_HOME


def _anchors(side: Board) -> set[int]:
    return {point for point in side.held if point >= OPPOSING_BAR_POINT}


def _has_escaped(side: Board) -> bool:
    return not side.back_checkers


def _has_come_up(side: Board) -> bool:
    """An advanced anchor, with no checker left behind the 21 point."""
    return bool(_anchors(side)) and rearmost(side.mine) <= 21


def _is_contained(side: Board) -> bool:
    """As after a late hit: one or two checkers are back, and all the others are home or off."""
    outside = sum(side.mine[HOME + 1 :])
    is_hit = side.mine[OFF] > 0 or not _anchors(side)
    is_waiting = side.opposing.mine[OFF] > 0 and not side.mine[OFF]
    return 0 < side.back_checkers == outside <= 2 and is_hit and not is_waiting


def _plays_back_game(side: Board) -> bool:
    return len(side.held.intersection(_OPPOSING_HOME)) >= 2 and -side.lead >= _BACK_GAME_DEFICIT


def _is_blitzing(side: Board) -> bool:
    """An attack on an opponent who has no anchor, and whose own board is not yet built."""
    return (
        side.on_their_bar > 0
        and rearmost(side.mine) > HOME
        and not side.opposing.held.intersection(_OPPOSING_HOME)
        and side.home_points >= _STRONG_BOARD >= side.opposing.home_points
        and sum(side.mine[: _ZONE + 1]) >= _BLITZ_CHECKERS
    )


def _may_lose_double(side: Board) -> bool:
    """The opponent is home, and this side needs nearly as many rolls to get its first one off."""
    other, rules = side.opposing, side.rules
    if rules.scoring in ("flat", "margin") or side.mine[OFF] or rearmost(other.mine) > HOME:
        return False
    needed = side.pips_to_come_home / _PIPS_A_ROLL + 1
    return needed + _ROLLS_TO_SPARE >= math.ceil(sum(other.mine[1:]) / _CHECKERS_OFF_A_ROLL)
