"""Correcting a match in place, so that it keeps all that the correction does not touch."""

from difflib import SequenceMatcher
from typing import Any

import sqlalchemy as sa

from nardi.game.game import Game
from nardi.game.match import Match
from nardi.library import matches, reviews
from nardi.library.fingerprint import distinct_fingerprint
from nardi.library.matches import PreparedMatch
from nardi.storage import schema
from nardi.storage.schema import Row


def prepare_correction(stored: Row, corrected: Match) -> PreparedMatch:
    """The corrected match, with the stored one's comments and details, such as its dice proof."""
    old = matches.read_record(stored.record)
    corrected.metadata = old.metadata
    for index, game in enumerate(old.games):
        _copy_comments(game, corrected.games[min(index, len(corrected.games) - 1)])
    return PreparedMatch.of(corrected, stored.summary["source"])


def correct(
    connection: sa.Connection, owner: str, match_id: str, match: PreparedMatch, level: str | None
) -> None:
    """Replace a match and queue its analysis, by default at the level that it had.

    Its practice positions stay until that is done, and those that are still errors stay for good.
    """
    old = matches.find(connection, owner, match_id)
    if match.record == old.record:
        return
    summary: dict[str, Any] = match.summary | {"date": old.summary["date"], "seat": None}
    names = matches.aliases(connection, owner)
    if old.summary["seat"] is not None or matches.owners_side(summary, names) is None:
        summary["seat"] = _side_after(old, summary["players"])
    stored = schema.matches
    twin = sa.select(stored.c.id).filter_by(owner=owner, fingerprint=match.fingerprint)
    has_twin = connection.scalar(twin) not in (None, match_id)
    values = {
        "fingerprint": (
            distinct_fingerprint(match.fingerprint, match_id) if has_twin else match.fingerprint
        ),
        "summary": summary,
        "record": match.record,
        "me": matches.owners_side(summary, names),
    }
    connection.execute(stored.update().filter_by(id=match_id).values(values))
    reviews.start_over(connection, match_id, level)


def _copy_comments(old: Game, new: Game) -> None:
    """Each comment follows its action, or whatever has taken that action's place."""
    if not old.comments:
        return
    before, after = ([str(action) for action in game.actions] for game in (old, new))
    places = {0: 0}
    for _, start, end, new_start, new_end in SequenceMatcher(
        None, before, after, False
    ).get_opcodes():
        places |= {n + 1: min(new_start + n + 1 - start, new_end) for n in range(start, end)}
    for count, text in sorted(old.comments.items()):
        place = places[count]
        new.comments[place] = f"{new.comments[place]}\n{text}" if place in new.comments else text


def _side_after(old: Row, players: list[str]) -> int | None:
    """The owner stays on their side, unless the correction exchanged the two names."""
    side: int | None = old.me
    is_exchanged = players != old.summary["players"] and players == old.summary["players"][::-1]
    return 1 - side if side is not None and is_exchanged else side
