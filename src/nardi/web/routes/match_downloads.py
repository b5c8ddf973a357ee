"""Which files a library's match can be saved as, and those that carry its verdicts."""

import json
from contextlib import suppress
from typing import Literal

import sqlalchemy as sa
from fastapi import APIRouter, Response
from typing_extensions import TypedDict

from nardi.analysis.reports.anki_deck import AnkiDeck
from nardi.analysis.reports.commented_match import with_verdicts
from nardi.analysis.reports.wording import Wording
from nardi.analysis.review import MatchReview
from nardi.analysis.review.decisions import THRESHOLDS, Label
from nardi.errors import FileError, NardiError
from nardi.formats.matches import write_match
from nardi.i18n import Message
from nardi.library import matches, rebuilding, reviews
from nardi.storage.schema import Row
from nardi.web.http.auth import Language, Owner
from nardi.web.routes.downloads import attachment, match_file
from nardi.web.services import Server

router = APIRouter(prefix="/library/matches/{match_id}", tags=["library"])

FileFormat = Literal["html", "nardi", "mat", "sgf"]
VerdictFormat = Literal["sgf", "apkg"]


class DownloadsView(TypedDict):
    """The formats in which `/file` and `/verdicts` can give this match."""

    file: list[FileFormat]
    verdicts: list[VerdictFormat]


@router.get("/downloads")
async def list_downloads(match_id: str, server: Server, owner: Owner) -> DownloadsView:
    """Other programs' formats cannot hold every game, nor everything that happens in one."""
    row, review = await server.database.read(_with_review, owner, match_id)
    return await server.files.run(_downloads, row, review)


@router.get("/verdicts")
async def download_verdicts(
    match_id: str, format: VerdictFormat, server: Server, owner: Owner, language: Language
) -> Response:
    """The match with its verdicts as comments, or the caller's mistakes in it as an Anki deck."""
    row = await server.database.read(matches.find, owner, match_id)
    review = await server.database.read(reviews.analysed, owner, match_id)
    return await server.files.run(_verdicts, row, review, format, language)


def _with_review(connection: sa.Connection, owner: str, match_id: str) -> tuple[Row, Row | None]:
    row, review = matches.find(connection, owner, match_id), reviews.current(connection, match_id)
    return row, review if review and review.status == "done" else None


def _downloads(row: Row, review: Row | None) -> DownloadsView:
    match = matches.read_record(row.record)
    view: DownloadsView = {"file": ["html"] if review and review.page else [], "verdicts": []}
    formats: tuple[FileFormat, ...] = "nardi", "mat", "sgf"
    for extension in formats:
        with suppress(FileError):
            write_match(match, extension)
            view["file"].append(extension)
    if review and "sgf" in view["file"]:
        view["verdicts"].append("sgf")
    moves = reviews.read_analysis(review.analysis).moves() if review else ()
    if any(move.label in THRESHOLDS and row.me in (None, move.player) for move in moves):
        view["verdicts"].append("apkg")
    return view


def _verdicts(row: Row, review: Row, kind: VerdictFormat, language: str) -> Response:
    match, name = matches.read_record(row.record), f"nardi-{row.summary['date']}-{row.id}"
    judged = rebuilding.match_review(match, json.loads(review.analysis))
    if kind == "sgf":
        return match_file(with_verdicts(match, judged, Wording(language)), name, kind)
    return attachment(_deck(judged, row.me, language), f"{name}.apkg", "application/octet-stream")


def _deck(review: MatchReview, me: int | None, language: str) -> bytes:
    deck = AnkiDeck("Nardi", THRESHOLDS[Label.DOUBTFUL], Wording(language, side=me))
    deck.add(review)
    if not len(deck):
        raise NardiError(Message("There are no mistakes to make cards of."))
    return deck.to_bytes()
