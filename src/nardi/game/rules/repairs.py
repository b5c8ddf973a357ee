"""Ways out when changes to a game's options contradict each other.

`changes` are values from `read_options`, in the order in which they were chosen.
"""

import heapq
import itertools
from typing import Any

from nardi.game.rules.options import CHOICES, Rules, conflicts

Changes = dict[str, Any]


def repair(base: Rules, changes: Changes, keep: str) -> Changes | None:
    """Further changes that end every conflict and leave the option `keep` as it is.

    It alters as few of `changes` as it can, and then as few other options. None if it finds no way.
    """
    order = itertools.count()
    queue: list[tuple[int, int, int, Changes]] = [(0, 0, next(order), {})]
    seen = set()
    while queue:
        *_, fix = heapq.heappop(queue)
        remaining = conflicts(base, changes | fix)
        if not remaining:
            return fix
        for key in remaining[0]:
            if key == keep or key in fix or key not in CHOICES:
                continue
            for value in _best_values(base, changes | fix, key, remaining[0]):
                longer = fix | {key: value}
                if (mark := frozenset(longer.items())) not in seen:
                    seen.add(mark)
                    overruled = len(longer.keys() & changes.keys())
                    heapq.heappush(queue, (overruled, len(longer), next(order), longer))
    return None


def playable_part(base: Rules, changes: Changes) -> Changes:
    """The changes that can stand together. Of two that conflict, the earlier one stays."""
    if not conflicts(base, changes):
        return changes
    kept: Changes = {}
    # A change may need a later one, so each is tried again after any that is kept.
    while fitting := [
        key
        for key in changes
        if key not in kept and not conflicts(base, kept | {key: changes[key]})
    ]:
        kept[fitting[0]] = changes[fitting[0]]
    return kept


def _best_values(base: Rules, changes: Changes, key: str, conflict: tuple[str, str]) -> list[Any]:
    """Values of `key` that end a conflict: one for each set of conflicts that would remain."""
    usual_first = sorted(CHOICES[key], key=lambda value: value != getattr(base, key))
    best: dict[frozenset[tuple[str, str]], Any] = {}
    for value in usual_first:
        if conflict not in (remaining := conflicts(base, changes | {key: value})):
            best.setdefault(frozenset(remaining), value)
    return list(best.values())
