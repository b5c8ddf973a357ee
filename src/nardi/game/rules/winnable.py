"""Refusing starts from which no proper game can be played.

`Rules` itself accepts them, so that records which were stored with such rules still open.
"""

from nardi.errors import RulesError
from nardi.game.rules.options import Rules
from nardi.game.sides import BAR, HOME, POINTS
from nardi.i18n import Message

_BLOCK = 6


def winnable(rules: Rules) -> Rules:
    """The rules, or `RulesError` if their start locks both sides in."""
    for game in rules.rotation:
        winnable(game)
    own = [point for point in POINTS if rules.start[point]]
    if rules.open_quarter and set(own) >= set(range(BAR - HOME, BAR)):
        raise RulesError(
            Message("start fills the starting quarter: open a point, or set open_quarter=false")
        )
    if rules.direction != "same":
        return rules
    if rules.first_checker and _first_checker_is_stuck(rules, own):
        raise RulesError(
            Message("no game can be won: the first checker can never pass the opponent's start")
        )
    blocks = _opposing_blocks(rules, own)
    if rules.block_check != "none" and blocks and min(blocks) < min(own):
        raise RulesError(
            Message(
                "start breaks the block rule, so the game locks up: "
                "hold fewer than six points in a row, or set block_check=none"
            )
        )
    home_is_full = set(own) >= set(range(1, HOME + 1))
    if rules.frozen_home and home_is_full and rules.head > rules.opposing_point(HOME):
        raise RulesError(
            Message(
                "no game can be won: start fills both frozen homes, and no checker can pass them"
            )
        )
    return rules


def _first_checker_is_stuck(rules: Rules, own: list[int]) -> bool:
    """Until it has passed the opposing head, the opponent's other checkers stay where they are."""
    staying = own if rules.start[own[0]] > 1 else own[1:]
    head = rules.opposing_point(rules.head)
    if head == 1 and staying:
        return True
    return any(head - _BLOCK < low < own[0] for low in _opposing_blocks(rules, staying))


def _opposing_blocks(rules: Rules, points: list[int]) -> list[int]:
    """The lowest point of each six in a row that the opponent holds by standing on `points`."""
    opposing = {rules.opposing_point(point) for point in points}
    lows = range(1, BAR - _BLOCK + 1)
    return [low for low in lows if opposing >= set(range(low, low + _BLOCK))]
