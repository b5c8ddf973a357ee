"""Adding to a library from the command line, with or without a server running."""

import contextlib
import re
import secrets

import sqlalchemy as sa

from nardi.analysis.review import MatchReview
from nardi.errors import NardiError
from nardi.game.match import Match
from nardi.library import matches, reviews
from nardi.storage.database import Database
from nardi.web.http.auth import owner_of


def feed(match: Match, review: MatchReview, library: str | None, location: str | None) -> str:
    """`library` is a token or a library link; None is the database's only one. Returns a notice."""
    filing, analysis = matches.Filing.of(match, "command"), reviews.Analysis.of(match, review)
    with contextlib.closing(Database(location)) as database:
        return database.write_now(_feed, filing, analysis, library)


def _feed(
    connection: sa.Connection,
    filing: matches.Filing,
    analysis: reviews.Analysis,
    library: str | None,
) -> str:
    owners = matches.owners(connection, limit=2)
    if library:
        found = re.search(r"[?&]token=([^&\s]*)", library)
        owner, hint = owner_of(found[1] if found else library.strip()), ""
    elif len(owners) == 1:
        owner, hint = owners[0], ""
    elif owners:
        raise NardiError("the database has several libraries: give the link from your library page")
    else:
        token = secrets.token_hex(32)
        owner = owner_of(token)
        hint = f" Run nardi serve, and open http://127.0.0.1:8000/#/library?token={token}"
    match_id, is_new = matches.add(connection, owner, filing)
    reviews.keep(connection, match_id, analysis)
    return ("Added to the library." if is_new else "Already in the library.") + hint
