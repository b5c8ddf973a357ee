"""A round robin by the circle method, which is bent to fit late arrivals in.

Whoever withdraws stays in the schedule and loses by walkover, so that all face the same field.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterator

from nardi.tournaments.facts import Players, Tournament
from nardi.tournaments.matching import Pair, cheapest_matching, pair_of


def pair(tournament: Tournament) -> list[Players]:
    unmet = _unmet(tournament)
    left = Counter(itertools.chain.from_iterable(unmet))

    def urgency(pairs: list[Pair]) -> int:
        return sum(left[first] + left[second] for first, second in pairs)

    schedule = ([each for each in pairs if each in unmet] for pairs in _circle(_field(tournament)))
    pairs = max(schedule, key=urgency)
    seated = set(itertools.chain.from_iterable(pairs))
    spare = {each: -urgency([each]) for each in sorted(unmet) if seated.isdisjoint(each)}
    pairs += cheapest_matching(spare)
    seated.update(itertools.chain.from_iterable(pairs))
    return [*pairs, *((player,) for player in tournament.active if player not in seated)]


def rounds_left(tournament: Tournament) -> int:
    """After a late arrival this is the least that may do."""
    unmet, active = _unmet(tournament), set(tournament.active)
    if all(active.isdisjoint(each) for each in unmet):
        return 0
    busiest = max(Counter(itertools.chain.from_iterable(unmet)).values())
    return max(busiest, math.ceil(len(unmet) / (len(_field(tournament)) // 2)))


def _field(tournament: Tournament) -> list[int]:
    return [player for player in tournament.draw if player] or tournament.active


def _unmet(tournament: Tournament) -> set[Pair]:
    met = {pair_of(*pairing.players) for pairing in tournament.pairings if not pairing.is_bye}
    return set(itertools.combinations(sorted(_field(tournament)), 2)) - met


def _circle(players: list[int]) -> Iterator[list[Pair]]:
    fixed, *turning = [*players, *[0] * (len(players) % 2)]
    for step in range(len(turning)):
        seats = [fixed, *turning[step:], *turning[:step]]
        yield [pair_of(seats[index], seats[~index]) for index in range(len(seats) // 2)]
