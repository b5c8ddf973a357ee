"""The options that kernels need, as one small record."""

from functools import lru_cache
from typing import TYPE_CHECKING, cast

import numpy as np

from nardi.game.kernels.state import LAST_POINT, record_dtype

if TYPE_CHECKING:
    from nardi.game.rules.options import Rules

WHEN_BLOCKED, ON_DOUBLES, ON_DOUBLES_STRICTLY = range(3)
NEVER, EACH_TURN, EACH_STEP = range(3)
BACKGAMMON, CLASSIC, AMATEUR, FLAT, MARGIN = range(5)
HAND_NOTHING, HAND_DOUBLES, HAND_LADDERS, HAND_ALL = range(4)

# Each option's words, in the order of the constants above.
_CHOICES = {
    "direction": ("opposite", "same"),
    "opening_roll": ("reroll", "keep"),
    "first_turn": ("blocked", "doubles", "strict"),
    "block_check": ("none", "turn", "step"),
    "scoring": ("backgammon", "classic", "amateur", "flat", "margin"),
    "handover": ("none", "doubles", "ladders", "all"),
}


class PackedRules:
    """The fields of the record; all but `head` are named after those of `Rules`."""

    head: int
    checkers: int
    max_points: int
    can_be_drawn: int
    direction: int  # 1 where the sides move the same way
    opening_roll: int  # 1 where the opening throw is played
    hitting: int
    holders: int
    head_limit: int
    first_turn: int
    block_check: int
    higher_die: int
    scoring: int
    giveaway: int
    last_roll: int
    extra_roll: int
    handover: int
    ladder_from_roll: int
    ladder_at_home: int
    matador: int
    frozen_home: int
    pinning: int
    mother: int
    first_checker: int
    open_quarter: int
    unblock: int


_PACKED_RULES = record_dtype(PackedRules)


@lru_cache(maxsize=256)
def pack(rules: "Rules") -> PackedRules:
    rules.expect_one_game()
    packed = np.zeros(1, _PACKED_RULES)
    packed["head"] = max(point for point in range(LAST_POINT + 1) if rules.start[point])
    for name in list(PackedRules.__annotations__)[1:]:
        value = getattr(rules, name)
        packed[name] = _CHOICES[name].index(value) if name in _CHOICES else value
    return cast(PackedRules, packed[0])
