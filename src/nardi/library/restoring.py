"""Reading a library's export back in. It only adds: nothing that the library holds is replaced."""

import contextlib
import datetime
import os
import re
import string
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Annotated, Literal

import sqlalchemy as sa
from pydantic import BaseModel, Field, ValidationError

from nardi.engine.levels import find_level
from nardi.errors import FileError, NardiError
from nardi.formats.archives import Archive, is_archive, open_archive
from nardi.formats.matches import read_match
from nardi.formats.matches.sources import MAX_BYTES
from nardi.formats.matches.transcript import located
from nardi.i18n import Message
from nardi.library import matches, practice, reviews
from nardi.library.errors import LibraryFullError
from nardi.library.export import FORMAT, INDEX
from nardi.library.importing import Imported, find_owner
from nardi.library.matches import PreparedMatch, Source
from nardi.library.reviews import Analysis
from nardi.library.saved import transfer
from nardi.library.saved.collections import MAX_COLLECTIONS
from nardi.library.saved.positions import MAX_POSITIONS
from nardi.library.stored_analysis import StoredAnalysis, StoredMessage
from nardi.parallel import stop_if_abandoned
from nardi.storage import DATABASE_VARIABLE
from nardi.storage.database import Database
from nardi.text import one_line

MAX_FILES = 100_000
MAX_UNPACKED = 20_000_000_000

_MAX_MEMBER = 200_000_000
_NUMBER_FORMAT = re.compile(r"[+,]{0,2}(\.\d\d?)?[dfg%]?")


class _Version(BaseModel):
    format: int


class _ListedAnalysis(BaseModel):
    file: str
    level: str
    report: str | None = None


class _ListedMatch(BaseModel):
    file: str
    date: datetime.date
    source: Source
    seat: Literal[0, 1] | None
    table: Annotated[str, Field(pattern="^[0-9a-f]{1,32}$")] | None = None
    analyses: list[_ListedAnalysis]

    @property
    def id(self) -> str:
        """Its id in the exported library, by which the practice positions refer to it."""
        return PurePosixPath(self.file).stem.rpartition("-")[2]


class _ListedCard(BaseModel):
    match_id: str
    position: str
    level: str
    streak: int = Field(ge=0, lt=len(practice.DAYS_BY_STREAK))
    due: int = Field(ge=0, lt=2**53)


class _Index(BaseModel):
    aliases: list[str]
    matches: list[_ListedMatch]
    practice: list[_ListedCard]
    positions: list[transfer.ListedPosition] = Field([], max_length=MAX_POSITIONS)
    collections: list[transfer.ListedCollection] = Field([], max_length=MAX_COLLECTIONS)


def is_export(path: Path | bytes) -> bool:
    """Whether a file is a zip that holds a library's index."""
    try:
        if is_archive(path):
            with open_archive(path, MAX_FILES, MAX_UNPACKED) as archive:
                return INDEX in archive
    except FileError:
        pass
    return False


def restore(
    database: Database,
    owner: str,
    path: Path | bytes,
    level: str = reviews.DEFAULT_LEVEL,
    max_unpacked: int = MAX_UNPACKED,
) -> Imported:
    """Add an export's names, matches, analyses, practice and saved positions to a library.

    A match that comes without an analysis is queued at `level`. A damaged match or analysis is
    noted, and the rest go on. Raises FileError if the zip or its index cannot be read.
    """
    imported = Imported()
    with open_archive(path, MAX_FILES, max_unpacked) as archive:
        index = _read_index(archive)
        database.write_in_turn(matches.add_aliases, owner, index.aliases)
        cards, match_ids = defaultdict(list), {}
        for card in index.practice:
            cards[card.match_id].append(card)
        for listed in reversed(index.matches):  # the oldest first, as they were added
            stop_if_abandoned()
            try:
                match = _read_match(archive, listed)
            except NardiError as error:
                imported.note_problem(error)
                continue
            analyses = _read_analyses(archive, listed, cards[listed.id], imported)
            parts = match, listed.seat, analyses, cards[listed.id], level
            try:
                imported.note_match(*database.write_in_turn(_store, owner, *parts))
            except LibraryFullError as error:
                imported.note_problem(error)
                break
            match_ids[listed.id] = imported.last_id
    for saved in index.positions:
        stop_if_abandoned()
        match_id = match_ids.get(saved.match_id or "")
        with _noted(imported):
            database.write_in_turn(transfer.restore_position, owner, saved, match_id)
            imported.positions += 1
    for collection in index.collections:
        stop_if_abandoned()
        with _noted(imported):
            database.write_in_turn(transfer.restore_collection, owner, collection)
    return imported


def restore_by_link(path: Path, link: str | None, location: str | None) -> tuple[str, list[str]]:
    """`restore` for the command line. Returns a notice, and a line for each problem.

    `link` is as for `find_owner`, and `location` is the database's.
    """
    with contextlib.closing(Database(location or os.environ.get(DATABASE_VARIABLE))) as database:
        owner, hint = database.read_now(find_owner, link)
        imported = restore(database, owner, path)
    notice = f"Matches restored: {imported.added}. Already in the library: {imported.known}.{hint}"
    return notice, [str(error) for error in imported.problems]


@contextlib.contextmanager
def _noted(imported: Imported) -> Iterator[None]:
    try:
        yield
    except NardiError as error:
        imported.note_problem(located(INDEX, error))


def _read_index(archive: Archive) -> _Index:
    data = archive.read(INDEX, _MAX_MEMBER)
    try:
        if _Version.model_validate_json(data).format > FORMAT:
            raise FileError(Message("This library was exported by a newer release of Nardi."))
        return _Index.model_validate_json(data)
    except ValidationError:
        raise FileError(Message("{file} is damaged.", file=INDEX)) from None


def _read_match(archive: Archive, listed: _ListedMatch) -> PreparedMatch:
    try:
        match = read_match(archive.read(listed.file, MAX_BYTES))
        prepared = PreparedMatch.of(match, listed.source, listed.table)
    except NardiError as error:
        raise located(one_line(listed.file), error) from None
    # A match that states no date is listed under the day on which it was first added.
    return replace(prepared, summary=prepared.summary | {"date": listed.date.isoformat()})


def _read_analyses(
    archive: Archive, listed: _ListedMatch, cards: list[_ListedCard], imported: Imported
) -> list[Analysis]:
    """The current one last. In the first release's exports, only the cards show which that is."""
    analyses = []
    for each in sorted(listed.analyses, key=lambda a: bool(cards) and a.level == cards[0].level):
        try:
            text = archive.read(each.file, _MAX_MEMBER).decode()
            page = archive.read(each.report, _MAX_MEMBER).decode() if each.report else None
            analyses.append(Analysis.from_stored(_checked(reviews.read_analysis(text)), text, page))
        except (ValueError, LookupError, TypeError):
            damaged = Message("{file} is damaged.", file=one_line(each.file))
            imported.note_problem(FileError(damaged))
    return analyses


def _checked(stored: StoredAnalysis) -> StoredAnalysis:
    """An export may have been edited, and what is stored must not break the library's pages."""
    find_level(stored.level)
    for message in (*stored.notices, *(each for move in stored.moves() for each in move.reasons)):
        _check_template(message)
    return stored


def _check_template(message: StoredMessage) -> None:
    for _, name, layout, _ in string.Formatter().parse(message.template):
        if name is not None and not (
            name.isidentifier() and _NUMBER_FORMAT.fullmatch(layout or "")
        ):
            raise ValueError("a field of a sentence is not a plain name")
    message.translate("en")


def _store(
    connection: sa.Connection,
    owner: str,
    match: PreparedMatch,
    seat: int | None,
    analyses: list[Analysis],
    cards: list[_ListedCard],
    level: str,
) -> tuple[str, bool]:
    match_id, is_new = matches.add(connection, owner, match, seat)
    # The library's own copy may have the players in the other order, or under other names.
    is_alike = (
        matches.find(connection, owner, match_id).summary["players"] == match.summary["players"]
    )
    if analyses and is_alike:
        reviews.store_missing(connection, match_id, analyses)
    elif is_new and match.has_plays:
        reviews.request(connection, match_id, level)
    schedule = {card.position: practice.Schedule(card.streak, card.due) for card in cards}
    practice.advance_schedule(connection, match_id, schedule)
    return match_id, is_new
