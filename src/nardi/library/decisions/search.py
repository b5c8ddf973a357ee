"""Finding a library's decisions."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from nardi.errors import NardiError
from nardi.formats.ids.board_letters import side_letters
from nardi.game.sides import BAR, MAX_CHECKERS, OFF, Side, parse_side
from nardi.i18n import Message
from nardi.library.names import comparable
from nardi.storage.schema import Row, decisions, indexed_matches, matches

MOST_FOUND = 1000
"""A search counts and pages through no more than these."""

Who = Literal["me", "opponent", "both"]
Order = Literal["loss", "date"]
Kind = Literal["", "play", "cube", "double", "take", "name_double"]
Score = Literal["", "money", "match", "crawford"]

_KEY = decisions.c.match_id, decisions.c.number
_COSTLY = 0.08
_RECENT_MATCHES = 200

_Condition = sa.ColumnElement[bool]
_LETTERS = side_letters(tuple(range(MAX_CHECKERS + 1)))


@dataclass(frozen=True)
class MatchFilter:
    """Conditions on `matches` joined with `indexed_matches`. What is empty holds for all."""

    variant: str = ""
    opponent: str = ""
    since: datetime.date | None = None
    until: datetime.date | None = None

    def conditions(self) -> Iterator[_Condition]:
        indexed = indexed_matches.c
        if self.variant:
            yield indexed.variant == self.variant
        if name := comparable(self.opponent):
            yield sa.or_(
                (indexed.name_0 == name) & matches.c.me.is_distinct_from(0),
                (indexed.name_1 == name) & matches.c.me.is_distinct_from(1),
            )
        if self.since:
            yield indexed.date >= self.since.isoformat()
        if self.until:
            yield indexed.date <= self.until.isoformat()


@dataclass(frozen=True)
class Checkers:
    """The checkers that must stand on some points. Both sides use the deciding player's numbers."""

    own: Side = ()
    opposing: Side = ()
    exact: bool = False
    """Whether a point must hold just so many, and not at least so many."""

    @classmethod
    def parse(cls, own: str, opposing: str, exact: bool) -> "Checkers":
        """Each side is written as in position text, such as `20:2 bar`. Raises NardiError."""
        sides = [parse_side(text) if text.strip() else () for text in (own, opposing)]
        if any(side and (side[OFF] or max(side) > MAX_CHECKERS) for side in sides):
            raise NardiError(
                Message(
                    "Search for up to {count} checkers on a point or the bar.", count=MAX_CHECKERS
                )
            )
        return cls(sides[0], sides[1], exact)

    def conditions(self) -> Iterator[_Condition]:
        for side, letters, bar in ((self.own, _LETTERS, BAR), (self.opposing, _LETTERS.lower(), 0)):
            for point, count in enumerate(side):
                if count:
                    cell = sa.func.substr(
                        decisions.c.board, 1 + (bar if point == BAR else point), 1
                    )
                    yield cell.in_(list(letters[count] if self.exact else letters[count:]))


@dataclass(frozen=True)
class Search:
    """Conditions on decisions. The score and the checkers are seen by the player who decides."""

    matches: MatchFilter = field(default_factory=MatchFilter)
    kind: Kind = ""
    min_loss: float = 0
    position_kind: str = ""
    idea: str = ""
    score: Score = ""
    away: int | None = None
    opponent_away: int | None = None
    checkers: Checkers = field(default_factory=Checkers)

    def conditions(self) -> Iterator[_Condition]:
        yield from self.matches.conditions()
        yield decisions.c.listed == sa.true()
        if self.kind:
            yield decisions.c.kind.in_(stored_kinds(self.kind))
        if self.min_loss:
            yield decisions.c.loss >= self.min_loss
        for name in ("position_kind", "idea", "away", "opponent_away"):
            if value := getattr(self, name):
                yield decisions.c[name] == value
        if self.score == "crawford":
            yield decisions.c.crawford == sa.true()
        elif self.score:
            yield decisions.c.away > 0 if self.score == "match" else decisions.c.away == 0
        yield from self.checkers.conditions()


class Found(NamedTuple):
    total: int
    """At most `MOST_FOUND`, or one more if there are more."""
    rows: list[Row]


def stored_kinds(kind: str) -> tuple[str, ...]:
    """`cube` stands for both doubling and answering a double."""
    return ("double", "take") if kind == "cube" else (kind,)


def matching(owner: str, search: Search, who: Who) -> sa.Select[Any, Any]:
    """The query for the match and the number of each decision that a search finds."""
    player, me = decisions.c.player, matches.c.me
    is_by = {"me": player == me, "opponent": player == 1 - me, "both": player.in_((0, 1))}[who]
    joined = matches.join(indexed_matches).join(decisions, decisions.c.match_id == matches.c.id)
    query = sa.select(*_KEY).select_from(joined)
    return query.where(matches.c.owner == owner, is_by, *search.conditions())


def find(
    connection: sa.Connection, owner: str, search: Search, who: Who, order: Order, page: slice
) -> Found:
    """One page of decisions, each with its match's `summary` and `me`."""
    first, is_early = _ordering(owner, order)
    query = matching(owner, search, who).order_by(*first, *_KEY).limit(MOST_FOUND + 1)
    # A broad search is filled from the start of the order, and then the rest need not be sorted.
    is_broad = search.min_loss < _COSTLY and search.checkers == Checkers()
    keys = connection.execute(query.where(is_early)).all() if is_broad else []
    if len(keys) <= MOST_FOUND:
        keys = connection.execute(query).all()
    shown = [tuple(each) for each in keys[:MOST_FOUND][page]]
    return Found(len(keys), _read(connection, shown) if shown else [])


def _ordering(owner: str, order: Order) -> tuple[list[sa.UnaryExpression[Any]], _Condition]:
    """What to sort by, and a condition that holds only for a first part of that order."""
    if order == "loss":
        return [decisions.c.loss.desc()], decisions.c.loss >= _COSTLY
    date = indexed_matches.c.date
    dates = sa.select(date).join(matches).where(matches.c.owner == owner).order_by(date.desc())
    recent = dates.offset(_RECENT_MATCHES).limit(1).correlate(None).scalar_subquery()
    return [date.desc(), matches.c.added.desc()], date >= recent


def _read(connection: sa.Connection, keys: list[tuple[str, int]]) -> list[Row]:
    is_wanted = sa.or_(*((decisions.c.match_id == m) & (decisions.c.number == n) for m, n in keys))
    query = sa.select(decisions, matches.c.summary, matches.c.me).join(matches).where(is_wanted)
    return sorted(connection.execute(query), key=lambda row: keys.index((row.match_id, row.number)))
