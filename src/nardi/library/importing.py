"""Adding matches to a library, with an analysis or with a request for one."""

import re
import secrets

import sqlalchemy as sa

from nardi.errors import NardiError
from nardi.library import matches, reviews
from nardi.library.matches import PreparedMatch
from nardi.storage.tokens import hash_token


def add_and_queue(
    connection: sa.Connection,
    owner: str,
    match: PreparedMatch,
    level: str = reviews.DEFAULT_LEVEL,
    seat: int | None = None,
) -> tuple[str, bool]:
    """Add a match and, if it is new, queue its analysis. Returns its id and whether it is new."""
    match_id, is_new = matches.add(connection, owner, match, seat)
    if is_new and match.has_plays:
        reviews.request(connection, match_id, level)
    return match_id, is_new


def add_analysed(
    connection: sa.Connection, link: str | None, match: PreparedMatch, analysis: reviews.Analysis
) -> str:
    """Add a match that the command line has analysed. Returns a notice for the terminal.

    `link` is a library's link or token. None means the database's only library, or a new one.
    """
    owner, hint = _find_owner(connection, link)
    match_id, is_new = matches.add(connection, owner, match)
    reviews.store(connection, match_id, analysis)
    return ("Added to the library." if is_new else "Already in the library.") + hint


def _find_owner(connection: sa.Connection, link: str | None) -> tuple[str, str]:
    """The owner, and for a new library a sentence on how to open it."""
    if link:
        found = re.search(r"[?&]token=([^&\s]*)", link)
        return hash_token(found[1] if found else link.strip()), ""
    owners = matches.owners(connection, limit=2)
    if len(owners) > 1:
        raise NardiError("the database has several libraries: give the link from your library page")
    if owners:
        return owners[0], ""
    token = secrets.token_hex(32)
    address = f"http://127.0.0.1:8000/#/library?token={token}"
    return hash_token(token), f" Run nardi serve, and open {address}"
