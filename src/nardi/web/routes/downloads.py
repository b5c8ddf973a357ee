"""Matches as files to save."""

from collections.abc import Iterator
from typing import IO, Literal

from fastapi import Response
from fastapi.responses import StreamingResponse

from nardi.formats.matches import write_match
from nardi.game.match import Match

MatchFormat = Literal["nardi", "json", "mat", "txt", "sgf"]


def attachment(content: str | bytes, name: str, media_type: str = "text/plain") -> Response:
    return Response(content, headers=_saved_as(name), media_type=media_type)


def long_attachment(file: IO[bytes], name: str, media_type: str) -> Response:
    def pieces() -> Iterator[bytes]:
        with file:
            file.seek(0)
            while piece := file.read(2**16):
                yield piece

    return StreamingResponse(pieces(), headers=_saved_as(name), media_type=media_type)


def match_file(match: Match, name: str, kind: MatchFormat) -> Response:
    extension = ".nardi" if kind == "json" else f".{kind}"
    return attachment(write_match(match, extension), name + extension)


def _saved_as(name: str) -> dict[str, str]:
    """Names are made of ids and dates, never of a visitor's text."""
    return {"Content-Disposition": f'attachment; filename="{name}"'}
