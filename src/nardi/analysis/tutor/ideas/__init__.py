"""The ideas that can speak for one play against another, a family to a file.

To add one, name it in `Idea`, and yield a `Finding` for it from the `find` of its family.
Each sentence must be true of the boards, since a weight only decides which findings are told.
"""

from collections.abc import Callable, Iterator

from nardi.analysis.tutor.comparison import Comparison
from nardi.analysis.tutor.explanation import Finding
from nardi.analysis.tutor.ideas import (
    back_checkers,
    blocking,
    first_checker,
    gammons,
    getting_round,
    hits,
    mother,
    pins,
    points,
    race,
    safety,
    spares,
    timing,
)

Family = Callable[[Comparison], Iterator[Finding]]

_WITH_HITTING = (hits.find, safety.find, points.find, back_checkers.find, spares.find)
_SAME_WAY = (blocking.find, getting_round.find, spares.find, first_checker.find)
_WITH_PINS = (mother.find, pins.find, timing.find, blocking.find, getting_round.find, spares.find)
_ALWAYS = (race.find, gammons.find)


def families(plays: Comparison) -> tuple[Family, ...]:
    """The families that apply to these rules and boards."""
    if plays.rules.giveaway:  # what is good in the other games is mostly bad there
        return ()
    if not (plays.played.board.has_contact or plays.best.board.has_contact):
        return _ALWAYS
    if plays.rules.hitting:
        return _WITH_HITTING + _ALWAYS
    if plays.rules.pinning:
        return _WITH_PINS + _ALWAYS
    return _SAME_WAY + _ALWAYS if plays.rules.direction == "same" else _ALWAYS
