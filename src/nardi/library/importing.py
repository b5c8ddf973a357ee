"""Adding matches to a library, with an analysis or with a request for one."""

import re
import secrets
from dataclasses import dataclass, field
from pathlib import Path

import sqlalchemy as sa

from nardi.errors import NardiError
from nardi.formats.matches import read_match_file
from nardi.formats.matches.sources import MatchFile, iter_match_files
from nardi.formats.matches.transcript import located
from nardi.library import matches, reviews
from nardi.library.errors import LibraryFullError
from nardi.library.matches import PreparedMatch
from nardi.parallel import stop_if_abandoned
from nardi.storage.database import Database
from nardi.storage.tokens import hash_token

PROBLEMS_KEPT = 50


@dataclass
class Imported:
    """What came of importing a file or a zip. `last_id` is that of the last match that was read."""

    added: int = 0
    known: int = 0
    failed: int = 0
    positions: int = 0
    """The saved positions that an export brought."""
    last_id: str | None = None
    problems: list[NardiError] = field(default_factory=list)
    """The first few of those that `failed` counts."""

    def note_match(self, match_id: str, is_new: bool) -> None:
        self.last_id = match_id
        self.added += is_new
        self.known += not is_new

    def note_problem(self, error: NardiError) -> None:
        self.failed += 1
        if len(self.problems) < PROBLEMS_KEPT or isinstance(error, LibraryFullError):
            # A copy, since the traceback would keep the whole file in memory.
            self.problems.append(type(error)(error.message))


def import_files(
    database: Database,
    owner: str,
    source: Path | bytes,
    name: str,
    level: str = reviews.DEFAULT_LEVEL,
    encoding: str | None = None,
) -> Imported:
    """Add a match file, or each one in a zip, and queue the analyses. `name` is for errors."""
    imported = Imported()
    for file in iter_match_files(source, name):
        stop_if_abandoned()
        try:
            match = _prepare(file, encoding)
            imported.note_match(*database.write_in_turn(add_and_queue, owner, match, level))
        except NardiError as error:
            imported.note_problem(error)
            if isinstance(error, LibraryFullError):
                break
    return imported


def _prepare(file: MatchFile, encoding: str | None) -> PreparedMatch:
    match = read_match_file(file, encoding=encoding)
    stop_if_abandoned()
    try:
        return PreparedMatch.of(match, "upload")
    except NardiError as error:
        raise located(file.name, error) if file.name else error from None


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
    owner, hint = find_owner(connection, link)
    match_id, is_new = matches.add(connection, owner, match)
    reviews.store(connection, match_id, analysis)
    return ("Added to the library." if is_new else "Already in the library.") + hint


def find_owner(connection: sa.Connection, link: str | None) -> tuple[str, str]:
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
