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
    if rules.direction != "same":
        return rules
    if rules.first_checker and rules.opposing_point(rules.head) == 1 and rules.checkers > 1:
        raise RulesError(
            Message("no game can be won: the first checker can never pass the opponent's start")
        )
    own = [point for point in POINTS if rules.start[point]]
    opposing = {rules.opposing_point(point) for point in own}
    blocks = [
        low for low in range(1, BAR - _BLOCK + 1) if opposing >= set(range(low, low + _BLOCK))
    ]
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
