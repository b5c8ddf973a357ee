"""Swiss pairing, as the cheapest matching of the field.

From dearest to cheapest: a second meeting; a second bye; a bye for a player who has missed a round;
a bye for any but the lowest score; the square of the gap between two opponents' scores.
Among equals, chance decides.
"""

import itertools
import random
from collections import Counter
from collections.abc import Iterator

from nardi.tournaments.facts import Players, Tournament
from nardi.tournaments.matching import Pair, cheapest_matching, pair_of
from nardi.tournaments.standings import points_of

_BYE = 0  # an opponent whom no entrant's number stands for
_REMATCH, _SECOND_BYE, _BYE_AFTER_ABSENCE, _BYE_GAP = 10**14, 10**12, 10**10, 10**6
_NEIGHBOURS = 6
_FULL_GRAPH = 24
"""In a field up to this size, every possible pair is weighed from the start."""
_SEARCH_STEPS = 100_000


def total_rounds(tournament: Tournament) -> int:
    field = len(tournament.draw or tournament.active)
    return tournament.swiss_rounds or max((field - 1).bit_length(), 1)


def pair(tournament: Tournament) -> list[Players]:
    """The next round, with the leaders first and the bye last."""
    field = _Field(tournament)
    pairs = field.leaving_room(field.cheapest(), total_rounds(tournament) - len(tournament.rounds))
    rank = {player: index for index, player in enumerate(field.order)}
    ranked = sorted(
        (sorted(each, key=rank.__getitem__) for each in pairs),
        key=lambda each: (_BYE in each, rank[each[0]]),
    )
    return [tuple(player for player in each if player != _BYE) for each in ranked]


class _Field:
    def __init__(self, tournament: Tournament) -> None:
        points = points_of(tournament)
        chance = random.Random(f"{tournament.seed} {tournament.last_number}")
        players = sorted(tournament.active, key=lambda each: (-points[each], chance.random()))
        self.order = [*players, *[_BYE] * (len(players) % 2)]
        self._halves = {player: round(2 * points[player]) for player in players}
        self._lowest = min(self._halves.values())
        pairings = list(tournament.pairings)
        self._met = Counter(pair_of(*(*each.players, _BYE)[:2]) for each in pairings)
        rounds = Counter(player for each in pairings for player in each.players)
        self._has_missed = {each for each in players if rounds[each] < len(tournament.rounds)}

    def cheapest(self) -> list[Pair]:
        """The matching takes cubic time, so a large field first tries only near neighbours."""
        reach = _NEIGHBOURS
        while max(reach, _FULL_GRAPH) < len(self.order):
            pairs = cheapest_matching({each: self._cost(each) for each in self._near(reach)})
            if 2 * len(pairs) == len(self.order):
                return pairs
            reach *= 4
        every = itertools.starmap(pair_of, itertools.combinations(self.order, 2))
        return cheapest_matching({each: self._cost(each) for each in every})

    def leaving_room(self, pairs: list[Pair], rounds: int) -> list[Pair]:
        """These pairs, unless they force a repeat within `rounds` that others would avoid.

        Six players can use up three rounds so that two groups of three have only each other left.
        """
        present = set(self.order)
        met = Counter(one for each in self._met if present.issuperset(each) for one in each)
        fewest = len(present) - 1 - max(met.values(), default=0)
        rounds = min(rounds, fewest)
        # While everybody may still meet half the field, a round always exists (Dirac's theorem).
        if rounds < 2 or 2 * (fewest - rounds + 1) >= len(present):
            return pairs
        unmet = {
            one: {other for other in present - {one} if pair_of(one, other) not in self._met}
            for one in self.order
        }
        if _Schedule(unmet, pairs).find(rounds - 1):
            return pairs
        schedule = _Schedule(unmet, []).find(rounds) or [pairs]
        return min(schedule, key=lambda each: sum(map(self._cost, each)))

    def _near(self, reach: int) -> Iterator[Pair]:
        players = [player for player in self.order if player != _BYE]
        for index, player in enumerate(players):
            below = (pair_of(player, other) for other in players[index + 1 :])
            yield from itertools.islice((each for each in below if each not in self._met), reach)
        if _BYE in self.order:
            byes = [(_BYE, each) for each in reversed(players) if (_BYE, each) not in self._met]
            yield from sorted(byes, key=self._cost)[:reach]

    def _cost(self, pair: Pair) -> int:
        first, second = pair
        if first != _BYE:
            return _REMATCH * self._met[pair] + (self._halves[first] - self._halves[second]) ** 2
        return (
            _SECOND_BYE * self._met[pair]
            + _BYE_AFTER_ABSENCE * (second in self._has_missed)
            + _BYE_GAP * (self._halves[second] - self._lowest)
        )


class _Schedule:
    """A search, of bounded length, for several rounds in which nobody meets twice."""

    def __init__(self, unmet: dict[int, set[int]], taken: list[Pair]) -> None:
        self._unmet = {player: set(others) for player, others in unmet.items()}
        for first, second in taken:
            self._unmet[first].discard(second)
            self._unmet[second].discard(first)
        self._pairs: list[Pair] = []
        self._steps = 0

    def find(self, rounds: int) -> list[list[Pair]] | None:
        size = len(self._unmet) // 2
        if not self._extend(frozenset(), rounds):
            return None
        return [self._pairs[start : start + size] for start in range(0, len(self._pairs), size)]

    def _extend(self, unseated: frozenset[int], rounds: int) -> bool:
        if not unseated:
            return rounds == 0 or self._extend(frozenset(self._unmet), rounds - 1)
        self._steps += len(unseated)
        player = min(unseated, key=lambda each: len(self._unmet[each] & unseated))
        for other in sorted(self._unmet[player] & unseated):
            if self._steps > _SEARCH_STEPS:
                break
            self._unmet[player].remove(other)
            self._unmet[other].remove(player)
            self._pairs.append(pair_of(player, other))
            if self._extend(unseated - {player, other}, rounds):
                return True
            self._pairs.pop()
            self._unmet[player].add(other)
            self._unmet[other].add(player)
        return False
