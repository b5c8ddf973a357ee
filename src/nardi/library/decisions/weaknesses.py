"""Where a player loses most, and whether that has changed from their earlier matches."""

from collections import defaultdict
from typing import NamedTuple

import sqlalchemy as sa

from nardi.library.decisions.rows import TOTAL, Topic
from nardi.library.decisions.search import MatchFilter
from nardi.library.decisions.trends import Sample, Trend, can_be_tested, trend
from nardi.storage.schema import indexed_matches, matches, tallies

_Halves = dict[tuple[Topic, str], list[Sample]]


class Weakness(NamedTuple):
    """One kind of decision, kind of position or idea, in the two halves of the matches."""

    topic: Topic
    name: str
    earlier: Sample
    later: Sample
    share: float
    """Its part of all the equity that was lost."""
    trend: Trend

    @property
    def whole(self) -> Sample:
        return Sample._make(map(sum, zip(self.earlier, self.later, strict=True)))


class Weaknesses(NamedTuple):
    overall: Weakness | None
    rows: list[Weakness]
    """The costliest first."""


def games_played(connection: sa.Connection, owner: str) -> list[str]:
    """The games in which the owner has analysed matches, the most played first."""
    variant = indexed_matches.c.variant
    query = sa.select(variant).join(matches).where(*_own(owner)).group_by(variant)
    return list(connection.scalars(query.order_by(sa.func.count().desc(), variant)))


def find(connection: sa.Connection, owner: str, chosen: MatchFilter) -> Weaknesses:
    wanted = [*_own(owner), *chosen.conditions()]
    halves = _sums(connection, wanted, ["kind", "position_kind"])
    halves |= _ideas(_sums(connection, [*wanted, indexed_matches.c.has_ideas], ["idea"]))
    if ("kind", TOTAL) not in halves:
        return Weaknesses(None, [])
    parts = {key: pair for key, pair in halves.items() if key[1] != TOTAL}
    tests = sum(can_be_tested(*pair) for pair in parts.values())

    def judged(topic: Topic, name: str, tests: int) -> Weakness:
        earlier, later = halves[topic, name]
        lost = sum(half.loss for half in halves["idea" if topic == "idea" else "kind", TOTAL])
        share = (earlier.loss + later.loss) / lost if lost else 0
        return Weakness(topic, name, earlier, later, share, trend(earlier, later, tests))

    # The overall rating has half of the allowance of false claims, and the rows share the rest.
    rows = [judged(topic, name, 2 * tests) for topic, name in parts]
    return Weaknesses(judged("kind", TOTAL, 2), sorted(rows, key=lambda r: (-r.share, r.name)))


def _own(owner: str) -> list[sa.ColumnElement[bool]]:
    return [matches.c.owner == owner, matches.c.me.is_not(None)]


def _sums(
    connection: sa.Connection, wanted: list[sa.ColumnElement[bool]], topics: list[Topic]
) -> _Halves:
    in_time = indexed_matches.c.date, matches.c.added, matches.c.id
    chosen = (
        sa.select(matches.c.id, matches.c.me, sa.func.ntile(2).over(order_by=in_time).label("half"))
        .join(indexed_matches)
        .where(*wanted)
        .subquery()
    )
    count, loss = sa.cast(tallies.c.decisions, sa.Float), tallies.c.loss
    summed = tallies.c.mistakes, count, loss, count * count, loss * loss, loss * count
    group = tallies.c.topic, tallies.c.name, chosen.c.half
    is_own = (tallies.c.match_id == chosen.c.id) & (tallies.c.player == chosen.c.me)
    query = sa.select(*group, sa.func.count(), *map(sa.func.sum, summed))
    query = query.select_from(chosen.join(tallies, is_own)).where(tallies.c.topic.in_(topics))
    halves: _Halves = defaultdict(lambda: [Sample(), Sample()])
    for topic, name, half, *sums in connection.execute(query.group_by(*group)):
        halves[topic, name][half - 1] = Sample(*sums)
    return dict(halves)


def _ideas(halves: _Halves) -> _Halves:
    """A match in which an idea cost nothing has no tally for it, but its decisions count."""
    return {
        key: [
            half._replace(
                matches=total.matches,
                decisions=total.decisions,
                decisions_squared=total.decisions_squared,
            )
            for half, total in zip(pair, halves["idea", TOTAL], strict=True)
        ]
        for key, pair in halves.items()
    }
