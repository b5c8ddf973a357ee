"""Are these dice fair? Several tests share one 5% chance of a false alarm."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal

from scipy import stats

from nardi.analysis.dice import power as dice_power
from nardi.analysis.dice.methods import CLASSICAL, SEQUENTIAL, Method
from nardi.formats.dice_logs.throws import Throws
from nardi.i18n import Message

SIGNIFICANCE = 0.05
MIN_THROWS = 30
"""With fewer, a face is expected under five times, and a chi-square test is not to be trusted."""
FACES_WEIGHT = 0.6
"""The faces matter most, so they get this part of the level. Other tests split the rest."""
_GROUPS_WEIGHT = 0.16
_FIXED_WEIGHTS = {"faces": FACES_WEIGHT} | dict.fromkeys(
    ("doubles", "repeats", "runs", "difference"), (1 - FACES_WEIGHT - _GROUPS_WEIGHT) / 4
)
EXAMPLE_SHARES = (0.18, 0.20, 0.25)

Verdict = Literal["fair", "unfair", "too few"]


@dataclass(frozen=True)
class Check:
    """One statistical test, of all the throws or of one group's."""

    name: str
    group: str | None
    finding: Message
    p_value: float
    weight: float = 1.0

    @property
    def corrected(self) -> float:
        """The p-value, allowing for the other tests by a weighted Bonferroni correction."""
        return min(1.0, self.p_value / self.weight)

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        return {
            "name": self.name,
            "group": self.group,
            "finding": self.finding.translate(language),
            "p_value": self.p_value,
            "corrected": self.corrected,
        }


@dataclass(frozen=True)
class Bias:
    """One face coming up with this share: the chance of finding it, and the throws it needs."""

    share: float
    power: float
    throws_needed: int
    more_throws: int


@dataclass(frozen=True)
class DiceReport:
    """What the throws show, and what they could have missed. The test of the faces is first."""

    throws: Throws
    checks: tuple[Check, ...]
    sequential: bool = False

    @property
    def p_value(self) -> float:
        return min(check.corrected for check in self.checks)

    @property
    def verdict(self) -> Verdict:
        if self.throws.total < MIN_THROWS:
            return "too few"
        return "unfair" if self.p_value < SIGNIFICANCE else "fair"

    @property
    def _faces_test(self) -> tuple[float, Method]:
        """Its significance level, and its method."""
        return SIGNIFICANCE * self.checks[0].weight, SEQUENTIAL if self.sequential else CLASSICAL

    @cached_property
    def findable_share(self) -> float | None:
        """The least share of one face that this many throws find four times in five."""
        if self.verdict == "too few":
            return None
        return dice_power.findable_share(self.throws.total, *self._faces_test)

    @cached_property
    def biases(self) -> tuple[Bias, ...]:
        total, test = self.throws.total, self._faces_test
        needed = {share: dice_power.throws_needed(share, *test) for share in EXAMPLE_SHARES}
        return tuple(
            Bias(share, self._power(share), throws, max(0, throws - total))
            for share, throws in needed.items()
        )

    def _power(self, share: float) -> float:
        if self.verdict == "too few":
            return 0.0
        return dice_power.power(self.throws.total, share, *self._faces_test)

    def summary(self) -> list[Message]:
        """The verdict in plain words."""
        if self.findable_share is None:
            return [Message("Too few throws to judge: record at least {n}.", n=MIN_THROWS)]
        if self.verdict == "fair":
            missed = self._what_was_missed()
            return [Message("No sign that these dice are unfair."), *missed, self._looks()]
        return [
            Message("These dice look unfair: fair dice stray this far in under 1 test in 20."),
            *(check.finding for check in self.checks if check.corrected < SIGNIFICANCE),
            Message("Repeat the test with fresh throws before you blame the dice."),
        ]

    def _looks(self) -> Message:
        if self.sequential:
            return Message("This test stays valid however often you look, so you may go on.")
        return Message("This test is for one look. If you add throws, use the sequential test.")

    def _what_was_missed(self) -> Iterator[Message]:
        yield Message(
            "A face should come up 16.7% of the time. With {throws} throws, one that comes up "
            "{share} of the time is found in 4 tests out of 5; a smaller bias could be missed.",
            throws=self.throws.total,
            share=f"{self.findable_share:.1%}",
        )
        for bias in [bias for bias in self.biases if bias.more_throws][-2:]:
            yield Message(
                "To find a face that comes up {share} of the time, record {more} more throws.",
                share=f"{bias.share:.0%}",
                more=bias.more_throws,
            )

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        return {
            **_counts(self.throws),
            "p_value": self.p_value,
            "verdict": self.verdict,
            "sequential": self.sequential,
            "summary": [line.translate(language) for line in self.summary()],
            "tests": [check.to_dict(language) for check in self.checks],
            "power": {
                "findable_share": self.findable_share,
                "biases": [vars(bias) for bias in self.biases],
            },
            "groups": [
                {"name": name, **_counts(group)} for name, group in self.throws.groups.items()
            ],
            "notes": [note.translate(language) for note in self.throws.notes],
        }


def judge_throws(throws: Throws, sequential: bool = False) -> DiceReport:
    """Test the faces, doubles and runs; each player, die or session apart; and if they differ.

    A `sequential` verdict stays valid however often the throws are judged as they grow.
    """
    checks = list(_checks(throws, None, SEQUENTIAL if sequential else CLASSICAL))
    groups = {name: group for name, group in throws.groups.items() if group.total >= MIN_THROWS}
    # A log gains sessions, but no session in it grows: looking again at one changes nothing.
    groups_grow = sequential and not throws.is_log
    for name, group in groups.items():
        checks += _checks(group, name, SEQUENTIAL if groups_grow else CLASSICAL)
    if len(groups) > 1 and not groups_grow:
        checks += _comparison(list(groups.values()))
    if sequential:
        weights = [_fixed_weight(check, list(throws.groups), len(groups)) for check in checks]
    elif others := len(checks) - 1:
        weights = [FACES_WEIGHT, *[(1 - FACES_WEIGHT) / others] * others]
    else:
        weights = [1.0]
    weighted = (replace(check, weight=w) for check, w in zip(checks, weights, strict=True))
    return DiceReport(throws, tuple(weighted), sequential)


def _fixed_weight(check: Check, group_names: list[str], compared: int) -> float:
    """More throws bring more tests, so each weight is fixed before the later tests are known.

    The nth group, and the nth comparison of sessions, get 1/(n(n + 1)) of their kind's weight.
    Those parts add up to 1 however many follow.
    """
    weight = _FIXED_WEIGHTS[check.name]
    if check.group is not None:
        n = group_names.index(check.group) + 1
        return weight * _GROUPS_WEIGHT / (n * (n + 1))
    return weight / ((compared - 1) * compared) if check.name == "difference" else weight


def _counts(throws: Throws) -> dict[str, Any]:
    return {"throws": throws.total, "counts": list(throws.counts)}


def _checks(throws: Throws, group: str | None, method: Method) -> Iterator[Check]:
    """People write a pair with the higher die first, so no test looks at the order within one."""

    def check(name: str, finding: Message, counts: Sequence[int], *chances: float) -> Check:
        if group is not None:
            finding = Message("{name}: {finding}", name=group, finding=finding)
        return Check(name, group, finding, method.p_value(counts, chances))

    counts, expected = throws.counts, throws.total / 6
    furthest = max(range(6), key=lambda face: abs(counts[face] - expected))
    finding = Message(
        "Face {face} strays most: {seen} throws, against {expected} expected.",
        face=furthest + 1,
        seen=counts[furthest],
        expected=f"{expected:.1f}",
    )
    yield check("faces", finding, counts, *[1 / 6] * 6)

    if doubles := [roll[0] == roll[1] for roll in throws.rolls if len(roll) == 2]:
        finding = Message(
            "Doubles: {seen}, against {expected} expected.",
            seen=sum(doubles),
            expected=f"{len(doubles) / 6:.1f}",
        )
        yield check("doubles", finding, _yes_and_no(doubles), 1 / 6, 5 / 6)

    if repeats := [a == b for a, b in pairwise(roll for roll in throws.rolls if len(roll) == 1)]:
        finding = Message(
            "The same face twice running: {seen}, against {expected} expected.",
            seen=sum(repeats),
            expected=f"{len(repeats) / 6:.1f}",
        )
        yield check("repeats", finding, _yes_and_no(repeats), 1 / 6, 5 / 6)

    # A roll of seven is neither high nor low. Without those, each is as likely as the other.
    highs = (sum(roll) > 3.5 * len(roll) for roll in throws.rolls if sum(roll) != 7)
    if changes := [a != b for a, b in pairwise(highs)]:
        finding = Message(
            "Runs of high or low throws: {seen}, against {expected} expected.",
            seen=sum(changes) + 1,
            expected=f"{len(changes) / 2 + 1:.1f}",
        )
        yield check("runs", finding, _yes_and_no(changes), 1 / 2, 1 / 2)


def _yes_and_no(events: list[bool]) -> tuple[int, int]:
    return events.count(True), events.count(False)


def _comparison(groups: list[Throws]) -> Iterator[Check]:
    by_face = [row for row in zip(*(group.counts for group in groups), strict=True) if any(row)]
    if len(by_face) > 1:
        p_value = float(stats.chi2_contingency(by_face, correction=False).pvalue)
        finding = Message("Differences between the players, dice or sessions.")
        yield Check("difference", None, finding, p_value)
