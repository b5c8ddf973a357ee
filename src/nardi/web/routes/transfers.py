"""Files into a library and out of it: uploads of matches and zips, and the export."""

import asyncio
import contextlib
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Annotated, NotRequired

from fastapi import APIRouter, Query, Request, Response
from starlette.requests import ClientDisconnect
from typing_extensions import TypedDict

from nardi.formats.archives import is_archive
from nardi.library.export import export
from nardi.library.importing import Imported, import_files
from nardi.library.restoring import is_export, restore
from nardi.library.reviews import DEFAULT_LEVEL
from nardi.storage.database import Database
from nardi.text import one_line
from nardi.web.config import EXPORT_UNPACKED_BYTES, UPLOAD_BYTES
from nardi.web.http.auth import Language, Owner
from nardi.web.http.errors import ClientGone
from nardi.web.routes.downloads import long_attachment
from nardi.web.schemas.requests import Level
from nardi.web.services import Server

router = APIRouter()

RAW_FILE = {
    "requestBody": {
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    }
}


class ZipView(TypedDict):
    """How many matches were new, known or unreadable. `problems` has the first few causes.

    `positions` counts the saved positions of an export that has any.
    """

    added: int
    known: int
    failed: int
    positions: NotRequired[int]
    problems: list[str]


class UploadedView(TypedDict):
    """For a zip, `id` is its last match's, and `added` says whether any match was new."""

    id: str
    added: bool
    zip: NotRequired[ZipView]


@router.post("/upload", openapi_extra=RAW_FILE)
async def upload_match(
    request: Request,
    server: Server,
    owner: Owner,
    language: Language,
    name: Annotated[str, Query(max_length=255)] = "",
    level: Level = DEFAULT_LEVEL,
    encoding: Annotated[str | None, Query(max_length=40)] = None,
) -> UploadedView:
    """Add a match file or a zip of them, sent as the whole body, and start the analyses.

    A library's own export brings back its analyses, names, practice and saved positions too.
    """
    async with _received(request) as file:
        is_zip = is_archive(file)
        # What is imported is kept, so the work goes on even if the client leaves.
        work = server.database, owner, file, one_line(name), level, encoding
        imported = await server.transfers.run_for(owner, _import, *work)
    server.analyses.wake()
    if imported.last_id is None and not imported.positions and imported.problems:
        raise imported.problems[0]
    view: UploadedView = {"id": imported.last_id or "", "added": imported.added > 0}
    if is_zip:
        view["zip"] = {
            "added": imported.added,
            "known": imported.known,
            "failed": imported.failed,
            "problems": [error.message.translate(language) for error in imported.problems],
        }
        if imported.positions:
            view["zip"]["positions"] = imported.positions
    return view


@router.get("/export")
async def export_library(server: Server, owner: Owner) -> Response:
    """The whole library as a zip file."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    await server.transfers.run(export, server.database, owner, file)
    return long_attachment(file, "nardi-library.zip", "application/zip")


@contextlib.asynccontextmanager
async def _received(request: Request) -> AsyncIterator[bytes | Path]:
    """The body or, if it is too large to keep in memory, a temporary file that holds it."""
    chunks, body = request.stream(), bytearray()
    try:
        async for chunk in chunks:
            body += chunk
            if len(body) > UPLOAD_BYTES:
                break
        else:
            yield bytes(body)
            return
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder, "upload.zip")
            with path.open("wb") as file:
                await asyncio.to_thread(file.write, body)
                async for chunk in chunks:
                    await asyncio.to_thread(file.write, chunk)
            yield path
    except ClientDisconnect:
        raise ClientGone("the client has gone") from None


def _import(
    database: Database, owner: str, file: bytes | Path, name: str, level: str, encoding: str | None
) -> Imported:
    if is_export(file):
        return restore(database, owner, file, level, EXPORT_UNPACKED_BYTES)
    return import_files(database, owner, file, name, level, encoding)
