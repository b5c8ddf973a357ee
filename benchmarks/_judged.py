"""What an answer loses on the shared backgammon decisions, by Open Sage's verdicts."""

from typing import Any

from benchmarks import _sage
from benchmarks.common import remembered
from nardi import Moment, Position

Case = dict[str, Any]


def play_moment(case: Case) -> Moment:
    return Moment.from_position("backgammon", case["position"], case["dice"])


def play_loss(case: Case, after: str, ask_sage: bool = True) -> float:
    """Sage is asked about a play that the file has not looked into."""
    if after in case["deep"] or not ask_sage:
        return float((case["shallow"] | case["deep"])[after])
    moment = play_moment(case)
    position = Position.parse(after, moment.rules)
    key = ("sage", case["position"], case["dice"], after)
    return float(remembered(key, lambda: _sage.losses(moment, [position])[0]))


def cube_error(case: Case, answer: Case) -> float:
    return float(sum(abs(answer[key] - case[key]) for key in ("no_double", "double_take")) / 2)


def cube_loss(case: Case, answer: Case) -> float:
    """What the doubler's choice and the taker's give up."""
    doubled = min(case["double_take"], 1)
    doubles = min(answer["double_take"], 1) > answer["no_double"]
    doublers = max(doubled, case["no_double"]) - (doubled if doubles else case["no_double"])
    takers = (case["double_take"] if answer["double_take"] < 1 else 1) - doubled
    return float(doublers + takers)
