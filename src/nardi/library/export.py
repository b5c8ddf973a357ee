"""A whole library as one zip file."""

import json
import zipfile
from typing import IO

import sqlalchemy as sa

from nardi.library import matches, practice, reviews

FORMAT = 1


def export(connection: sa.Connection, owner: str, file: IO[bytes]) -> None:
    """Every match as a Nardi record, every analysis as JSON, and library.json to list them."""
    listed = []
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for row in matches.listing(connection, owner):
            name = f"{row.summary['date']}-{row.id}"
            record = f"matches/{name}.nardi"
            archive.writestr(record, matches.find(connection, owner, row.id).record)
            analyses = []
            for review in reviews.finished(connection, row.id):
                path = f"analyses/{name}-{review.level}-{review.id}.json"
                archive.writestr(path, review.analysis)
                analyses.append({"file": path, "level": review.level, "engine": review.engine})
            listed.append(row.summary | {"file": record, "me": row.me, "analyses": analyses})
        cards = practice.select(connection, owner, practice.Selection(), None, due=False)
        index = {
            "format": FORMAT,
            "aliases": matches.aliases(connection, owner),
            "matches": listed,
            "practice": [card._asdict() for card in cards],
        }
        archive.writestr("library.json", json.dumps(index, indent=1, ensure_ascii=False))
