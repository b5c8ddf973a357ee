"""Counts of a race: pips, the effective pip count and the Keith count."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from nardi.analysis.study.arguments import moment_of
from nardi.engine.bearoff.building import home_numbers
from nardi.engine.bearoff.tables import load_tables, table_chances
from nardi.engine.engine import Situation
from nardi.game.kernels.state import WHITE
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.sides import HOME, OFF, Side, pip_count, rearmost
from nardi.game.turn.packing import Turn, as_states, pack_state
from nardi.i18n import Message

PIPS_A_ROLL = 49 / 6

# Tom Keith's adjustments: by point, the checkers that are free and the pips for each further one.
_KEITH_STACKS = {1: (1, 2), 2: (1, 1), 3: (3, 1)}
_KEITH_GAPS = (4, 5, 6)
_KEITH_DOUBLE, _KEITH_REDOUBLE, _KEITH_TAKE = 4, 3, 2


@dataclass(frozen=True, slots=True)
class RaceCounts:
    """What `count_race` returns. Each pair is the mover's count, then the opponent's."""

    pips: tuple[int, int]
    effective_pips: tuple[float | None, float | None]
    """The mean rolls to bear off, times 49/6. None for a side that is not free to bear off."""
    keith: tuple[int, int] | None
    """Before a seventh is added to the mover's. None while there is contact."""

    @property
    def keith_verdict(self) -> dict[str, bool] | None:
        """Whether Keith's rule for money play says `double`, `redouble` and `take`."""
        if self.keith is None:
            return None
        excess = self.keith[0] * 8 / 7 - self.keith[1]
        return {
            "double": excess <= _KEITH_DOUBLE,
            "redouble": excess <= _KEITH_REDOUBLE,
            "take": excess >= _KEITH_TAKE,
        }

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        return {
            "pips": list(self.pips),
            "effective_pips": [each and round(each, 3) for each in self.effective_pips],
            "keith": self.keith and list(self.keith),
            "keith_verdict": self.keith_verdict,
        }


def count_race(situation: Situation) -> RaceCounts:
    """The race counts of a game, match or moment. Raises `NardiError` for anything else.

    A game whose bear-off is not the usual one, as with extra rolls, gets only the pips.
    """
    moment = moment_of(situation)
    rules, position = moment.rules, moment.position
    mover, opponent = position.mover, position.opponent
    is_race = _has_usual_bearoff(rules) and not position.has_contact(rules)
    mine, theirs = (
        None if pinned else effective_pips(rules, side)
        for side, pinned in zip((mover, opponent), position.pinned, strict=True)
    )
    return RaceCounts(
        position.pips,
        (mine, theirs),
        (_keith_count(mover), _keith_count(opponent)) if is_race else None,
    )


def keith_advice(counts: RaceCounts, rules: Rules) -> Message | None:
    """What Keith's rule says, in words; None where it does not apply."""
    says = counts.keith_verdict
    if not says or rules.cube != "geometric" or not all(counts.pips):
        return None
    action = Message("double") if says["double"] else Message("no double")
    return Message(
        "Keith's rule for money: {action}, {answer}.",
        action=Message("redouble") if says["redouble"] else action,
        answer=Message("take") if says["take"] else Message("pass"),
    )


def effective_pips(rules: Rules, side: Side) -> float | None:
    """None unless the side is all home, and the game has the usual bear-off."""
    if rearmost(side) > HOME or not _has_usual_bearoff(rules):
        return None
    home = home_numbers(np.array(side[1 : HOME + 1]))
    return PIPS_A_ROLL * float(load_tables().unfinished[home].sum())


def _keith_count(side: Side) -> int:
    stacks = sum(max(side[p] - free, 0) * pips for p, (free, pips) in _KEITH_STACKS.items())
    return pip_count(side) + stacks + sum(not side[point] for point in _KEITH_GAPS)


def _has_usual_bearoff(rules: Rules) -> bool:
    """The engine's tables hold every ending of such a game, so the simplest one is looked up."""
    last = tuple({OFF: rules.checkers - 1, 1: 1}.get(point, 0) for point in range(len(rules.start)))
    ending = as_states(pack_state(Position(last, last), WHITE, Turn()))
    return table_chances(rules, ending) is not None
