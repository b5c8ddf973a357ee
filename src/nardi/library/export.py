"""A whole library as one zip file, which `nardi.library.restoring` reads back."""

import json
import zipfile
import zlib
from typing import IO

import sqlalchemy as sa

from nardi.library import matches, practice, reviews
from nardi.library.errors import NotInLibraryError
from nardi.library.saved import transfer
from nardi.parallel import stop_if_abandoned
from nardi.storage.database import Database
from nardi.storage.schema import Row

FORMAT = 1
INDEX = "library.json"


def export(database: Database, owner: str, file: IO[bytes]) -> None:
    """Every match as a Nardi record, every analysis as JSON and HTML, and an index of them.

    The index also holds the practice schedule, the saved positions and the collections.

    Each match is read by itself, so no connection is held while other work has its turn.
    """
    listed = []
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for row in database.read_now(matches.listing, owner):
            stop_if_abandoned()
            try:
                match, analyses = database.read_now(_match_and_analyses, owner, row.id)
            except NotInLibraryError:  # deleted meanwhile
                continue
            listed.append(_write_match(archive, match, analyses))
        cards = database.read_now(practice.select, owner, practice.Selection(), None, due=False)
        index = {
            "format": FORMAT,
            "aliases": database.read_now(matches.aliases, owner),
            "matches": listed,
            "practice": [card._asdict() for card in cards],
            **database.read_now(transfer.listed, owner),
        }
        archive.writestr(INDEX, json.dumps(index, indent=1, ensure_ascii=False))


def _match_and_analyses(
    connection: sa.Connection, owner: str, match_id: str
) -> tuple[Row, list[Row]]:
    return matches.find(connection, owner, match_id), reviews.finished(connection, match_id)


def _write_match(archive: zipfile.ZipFile, match: Row, analyses: list[Row]) -> dict[str, object]:
    """Returns the match's entry in the index. Its current analysis is listed last."""
    name = f"{match.summary['date']}-{match.id}"
    record = f"matches/{name}.nardi"
    archive.writestr(record, match.record)
    listed = []
    for review in analyses:
        stem = f"analyses/{name}-{review.level}-{review.id}"
        listed.append({"file": f"{stem}.json", "level": review.level, "engine": review.engine})
        archive.writestr(f"{stem}.json", review.analysis)
        if review.page:
            listed[-1]["report"] = f"{stem}.html"
            archive.writestr(f"{stem}.html", zlib.decompress(review.page))
    entry = {"file": record, "me": match.me, "table": match.table_id, "analyses": listed}
    return {**match.summary, **entry}
