"""Recorded throws of dice."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from nardi.game.dice import FACES
from nardi.i18n import Message

MAX_GROUPS = 200

Rolls = tuple[tuple[int, ...], ...]
"""In the order thrown: each a single die, or a pair."""


@dataclass(frozen=True)
class Throws:
    """Throws of one die each: those whose order is known, and those that were only counted."""

    rolls: Rolls = ()
    tally: tuple[int, ...] = (0,) * 6
    groups: Mapping[str, "Throws"] = field(default_factory=dict)
    """The same throws again by player, die or session."""
    notes: tuple[Message, ...] = field(default=(), compare=False)
    """How the file was understood, where that is not obvious."""
    is_log: bool = field(default=False, compare=False)
    """A die's log grows, and is judged again after each session."""

    @cached_property
    def counts(self) -> tuple[int, ...]:
        """How often each face fell."""
        listed = Counter(face for roll in self.rolls for face in roll)
        return tuple(listed[face] + self.tally[face - 1] for face in FACES)

    @property
    def total(self) -> int:
        return sum(self.counts)

    @classmethod
    def join(cls, parts: Iterable["Throws"]) -> "Throws":
        rolls: list[tuple[int, ...]] = []
        tally = [0] * 6
        for part in parts:
            rolls += part.rolls
            if any(part.tally):
                tally = [mine + theirs for mine, theirs in zip(tally, part.tally, strict=True)]
        return cls(tuple(rolls), tuple(tally))

    @classmethod
    def counted(cls, face: int, times: int = 1) -> "Throws":
        return cls(tally=tuple(times * (other == face) for other in FACES))

    @classmethod
    def grouped(cls, parts: list[tuple[str, "Throws"]]) -> "Throws":
        """Labelled throws in the order thrown, with a group for each label if there are several."""
        by_label: dict[str, list[Throws]] = {}
        for label, part in parts:
            by_label.setdefault(label, []).append(part)
        whole = cls.join(part for _, part in parts)
        if not 1 < len(by_label) <= MAX_GROUPS:
            return whole
        groups = {label: cls.join(members) for label, members in by_label.items()}
        return cls(whole.rolls, whole.tally, groups)
