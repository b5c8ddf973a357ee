"""Are these dice fair? Several tests share one 5% chance of a false alarm."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal

from scipy import stats

from nardi.analysis.dice import power as dice_power
from nardi.formats.dice_logs.throws import Throws
from nardi.i18n import Message

SIGNIFICANCE = 0.05
MIN_THROWS = 30
"""With fewer, a face is expected under five times, and a chi-square test is not to be trusted."""
FACES_WEIGHT = 0.6
"""The faces matter most, so they get this part of the level. Other tests split the rest."""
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

    @property
    def p_value(self) -> float:
        return min(check.corrected for check in self.checks)

    @property
    def verdict(self) -> Verdict:
        if self.throws.total < MIN_THROWS:
            return "too few"
        return "unfair" if self.p_value < SIGNIFICANCE else "fair"

    @property
    def _faces_level(self) -> float:
        return SIGNIFICANCE * self.checks[0].weight

    @cached_property
    def findable_share(self) -> float | None:
        """The least share of one face that this many throws find four times in five."""
        if self.verdict == "too few":
            return None
        return dice_power.findable_share(self.throws.total, self._faces_level)

    @cached_property
    def biases(self) -> tuple[Bias, ...]:
        total, level = self.throws.total, self._faces_level
        needed = {share: dice_power.throws_needed(share, level) for share in EXAMPLE_SHARES}
        return tuple(
            Bias(share, self._power(share), throws, max(0, throws - total))
            for share, throws in needed.items()
        )

    def _power(self, share: float) -> float:
        if self.verdict == "too few":
            return 0.0
        return dice_power.power(self.throws.total, share, self._faces_level)

    def summary(self) -> list[Message]:
        """The verdict in plain words."""
        if self.findable_share is None:
            return [Message("Too few throws to judge: record at least {n}.", n=MIN_THROWS)]
        if self.verdict == "fair":
            return [Message("No sign that these dice are unfair."), *self._what_was_missed()]
        return [
            Message("These dice look unfair: fair dice stray this far in under 1 test in 20."),
            *(check.finding for check in self.checks if check.corrected < SIGNIFICANCE),
            Message("Repeat the test with fresh throws before you blame the dice."),
        ]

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


def judge_throws(throws: Throws) -> DiceReport:
    """Test the faces, doubles and runs; each player, die or session apart; and if they differ."""
    faces, *others = _checks(throws, None)
    groups = {name: group for name, group in throws.groups.items() if group.total >= MIN_THROWS}
    for name, group in groups.items():
        others += (
            replace(check, finding=Message("{name}: {finding}", name=name, finding=check.finding))
            for check in _checks(group, name)
        )
    if len(groups) > 1:
        others += _comparison(list(groups.values()))
    if not others:
        return DiceReport(throws, (faces,))
    share = (1 - FACES_WEIGHT) / len(others)
    weighted = (replace(check, weight=share) for check in others)
    return DiceReport(throws, (replace(faces, weight=FACES_WEIGHT), *weighted))


def _counts(throws: Throws) -> dict[str, Any]:
    return {"throws": throws.total, "counts": list(throws.counts)}


def _checks(throws: Throws, group: str | None) -> Iterator[Check]:
    """People write a pair with the higher die first, so no test looks at the order within one."""
    yield Check("faces", group, *_faces(throws))
    pairs = [roll for roll in throws.rolls if len(roll) == 2]
    singles = [roll for roll in throws.rolls if len(roll) == 1]
    if pairs:
        yield Check("doubles", group, *_doubles(pairs))
    if len(singles) > 1:
        yield Check("repeats", group, *_repeats(singles))
    # A roll of seven is neither high nor low. Without those, each is as likely as the other.
    highs = [sum(roll) > 3.5 * len(roll) for roll in throws.rolls if sum(roll) != 7]
    if len(highs) > 1:
        yield Check("runs", group, *_runs(highs))


def _faces(throws: Throws) -> tuple[Message, float]:
    counts, expected = throws.counts, throws.total / 6
    furthest = max(range(6), key=lambda face: abs(counts[face] - expected))
    finding = Message(
        "Face {face} strays most: {seen} throws, against {expected} expected.",
        face=furthest + 1,
        seen=counts[furthest],
        expected=f"{expected:.1f}",
    )
    return finding, float(stats.chisquare(counts).pvalue)


def _doubles(pairs: list[tuple[int, int]]) -> tuple[Message, float]:
    seen = sum(first == second for first, second in pairs)
    finding = Message(
        "Doubles: {seen}, against {expected} expected.", seen=seen, expected=f"{len(pairs) / 6:.1f}"
    )
    return finding, _binomial(seen, len(pairs), 1 / 6)


def _repeats(singles: list[tuple[int]]) -> tuple[Message, float]:
    seen, chances = sum(a == b for a, b in pairwise(singles)), len(singles) - 1
    finding = Message(
        "The same face twice running: {seen}, against {expected} expected.",
        seen=seen,
        expected=f"{chances / 6:.1f}",
    )
    return finding, _binomial(seen, chances, 1 / 6)


def _runs(highs: list[bool]) -> tuple[Message, float]:
    changes, chances = sum(a != b for a, b in pairwise(highs)), len(highs) - 1
    finding = Message(
        "Runs of high or low throws: {seen}, against {expected} expected.",
        seen=changes + 1,
        expected=f"{chances / 2 + 1:.1f}",
    )
    return finding, _binomial(changes, chances, 1 / 2)


def _binomial(seen: int, chances: int, probability: float) -> float:
    return float(stats.binomtest(seen, chances, probability).pvalue)


def _comparison(groups: list[Throws]) -> Iterator[Check]:
    by_face = [row for row in zip(*(group.counts for group in groups), strict=True) if any(row)]
    if len(by_face) > 1:
        p_value = float(stats.chi2_contingency(by_face, correction=False).pvalue)
        finding = Message("Differences between the players, dice or sessions.")
        yield Check("difference", None, finding, p_value)
