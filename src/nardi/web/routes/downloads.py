"""Matches as files to save."""

import re
from typing import Literal

from fastapi import Response

from nardi.formats.matches import write_match
from nardi.game.match import Match

MatchFormat = Literal["nardi", "json", "mat", "txt", "sgf"]


def attachment(content: str | bytes, name: str, media_type: str = "text/plain") -> Response:
    safe_name = re.sub(r"[^A-Za-z0-9._-]+", "-", name)
    headers = {"Content-Disposition": f'attachment; filename="{safe_name}"'}
    return Response(content, headers=headers, media_type=media_type)


def match_file(match: Match, name: str, kind: MatchFormat) -> Response:
    extension = ".nardi" if kind == "json" else f".{kind}"
    return attachment(write_match(match, extension), name + extension)
