"""The matches in a person's library, and the names under which they played."""

import copy
import datetime
import hashlib
import json
import secrets
import unicodedata
from dataclasses import dataclass
from typing import Any, Literal

import sqlalchemy as sa

from nardi.errors import NardiError
from nardi.formats.matches import read_match, write_match
from nardi.game.match import Match
from nardi.game.moves.play import Play
from nardi.game.rules.options import OPTIONS
from nardi.i18n import Message
from nardi.storage.database import insert_new
from nardi.storage.schema import Row, libraries, matches, wall_time
from nardi.web.config import LIBRARY_MATCHES, NAME_LENGTH
from nardi.web.http.errors import NotFound, TooLarge
from nardi.web.schemas.requests import one_line

Source = Literal["table", "upload", "entered", "command"]

# Match files differ in whether they can say these.
_OFTEN_UNSAID = ("crawford", "jacoby", "beavers", "automatic_doubles")


@dataclass(frozen=True)
class Filing:
    """A match made ready for the shelf, which takes too long to do inside a transaction."""

    fingerprint: str
    summary: dict[str, Any]
    record: str

    @classmethod
    def of(cls, match: Match, source: Source) -> "Filing":
        if not has_plays(match):
            raise NardiError(Message("This match has no plays to analyse."))
        match = copy.copy(match)
        first, second = (one_line(name)[:NAME_LENGTH] for name in match.players)
        match.players = first, second
        match.metadata = {key: _encodable(value) for key, value in match.metadata.items()}
        summary = {
            "variant": match.rules.id,
            "name": match.rules.name,
            "players": list(match.players),
            "length": match.length,
            "score": list(match.score),
            "winner": match.winner,
            "date": _date(match),
            "source": source,
        }
        return cls(_fingerprint(match), summary, write_match(match, ".nardi"))


def has_plays(match: Match) -> bool:
    return any(isinstance(action, Play) for action in match.actions)


def _encodable(text: str) -> str:
    """An escape in a file can spell half a character, which no answer could ever carry."""
    return text.encode(errors="replace").decode()


def _date(match: Match) -> str:
    try:
        return datetime.date.fromisoformat(match.metadata.get("date", "")[:10]).isoformat()
    except ValueError:
        return datetime.date.today().isoformat()


def _fingerprint(match: Match) -> str:
    """The same for one match in any format, whatever the players are called or who comes first."""
    rules = match.rules.to_dict()
    plays = [
        (moment.dice, moment.cube.value, str(action.after))
        for moment, action in match.history()
        if isinstance(action, Play) and action.steps
    ]
    options = [rules[key] for key in OPTIONS if key not in _OFTEN_UNSAID]
    score = sorted(map(float, match.score))
    return hashlib.sha256(json.dumps([options, match.length, score, plays]).encode()).hexdigest()


def add(
    connection: sa.Connection, owner: str, filing: Filing, seat: int | None = None
) -> tuple[str, bool]:
    """The match's id, and whether it is new. `seat` says who the owner was, if that is known."""
    insert_new(connection, libraries, owner=owner, aliases=[])
    same = sa.select(matches.c.id).filter_by(owner=owner, fingerprint=filing.fingerprint)
    if known := connection.scalar(same):
        return known, False
    count = connection.scalar(sa.select(sa.func.count()).where(matches.c.owner == owner)) or 0
    if count >= LIBRARY_MATCHES:
        raise TooLarge(Message("A library holds at most {count} matches.", count=LIBRARY_MATCHES))
    summary = filing.summary | {"seat": seat}
    is_new = insert_new(
        connection,
        matches,
        id=secrets.token_hex(8),
        owner=owner,
        fingerprint=filing.fingerprint,
        added=wall_time(),
        me=_who_am_i(summary, aliases(connection, owner)),
        summary=summary,
        record=filing.record,
    )
    return connection.execute(same).scalar_one(), is_new


def listing(connection: sa.Connection, owner: str) -> list[Row]:
    query = sa.select(matches.c.id, matches.c.me, matches.c.summary).filter_by(owner=owner)
    rows = connection.execute(query.order_by(matches.c.added.desc(), matches.c.id))
    return sorted(rows, key=lambda row: row.summary["date"], reverse=True)


def find(connection: sa.Connection, owner: str, match_id: str) -> Row:
    """Another person's match looks just like one that does not exist."""
    query = matches.select().filter_by(owner=owner, id=match_id)
    row = connection.execute(query).first() if match_id.isalnum() else None
    if row is None:
        raise NotFound(Message("There is no such match in this library."))
    return row


def read_record(record: str) -> Match:
    return read_match(record.encode())


def remove(connection: sa.Connection, owner: str, match_id: str) -> None:
    connection.execute(matches.delete().filter_by(id=find(connection, owner, match_id).id))


def aliases(connection: sa.Connection, owner: str) -> list[str]:
    return connection.scalar(sa.select(libraries.c.aliases).filter_by(owner=owner)) or []


def set_aliases(connection: sa.Connection, owner: str, names: list[str]) -> None:
    names = list({_comparable(name): name for name in names if name}.values())
    insert_new(connection, libraries, owner=owner, aliases=[])
    connection.execute(libraries.update().filter_by(owner=owner).values(aliases=names))
    for row in listing(connection, owner):
        if (me := _who_am_i(row.summary, names)) != row.me:
            connection.execute(matches.update().filter_by(id=row.id).values(me=me))


def owners(connection: sa.Connection, limit: int) -> list[str]:
    return list(connection.scalars(sa.select(libraries.c.owner).limit(limit)))


def _who_am_i(summary: dict[str, Any], names: list[str]) -> int | None:
    mine = set(map(_comparable, names))
    named = (player for player, name in enumerate(summary["players"]) if _comparable(name) in mine)
    return next(named, None) if summary["seat"] is None else int(summary["seat"])


def _comparable(name: str) -> str:
    return unicodedata.normalize("NFKC", one_line(name)[:NAME_LENGTH]).casefold().strip()
