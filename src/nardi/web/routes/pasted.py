"""Finding the position in pasted text or in a file."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import Field
from typing_extensions import TypedDict

from nardi.formats.ids.other_programs import Reading
from nardi.formats.ids.reading import MAX_PASTED, read_pasted, to_decide
from nardi.formats.matches.sources import only_file
from nardi.formats.position_files import read_position
from nardi.game.rules.files import built_in
from nardi.text import one_line
from nardi.web.http.auth import Language
from nardi.web.routes.transfers import RAW_FILE
from nardi.web.schemas.moments import MomentView, editors_view
from nardi.web.schemas.requests import RulesRequest
from nardi.web.services import Server

router = APIRouter(tags=["positions"])


class PastedRequest(RulesRequest):
    text: str = Field(max_length=MAX_PASTED, description="Position text, or any text with an ID.")


class FoundView(TypedDict):
    """`notes` say where the moment differs from what was given, as by a limit on the cube."""

    moment: MomentView
    notes: list[str]


@router.post("/position/pasted")
async def find_a_position_in_text(
    request: PastedRequest, server: Server, language: Language
) -> FoundView:
    """The position in a program's clipboard text, a printed board or a forum post."""
    rules = request.rules()
    return await server.files.run(lambda: _found(read_pasted(request.text, rules), language))


@router.post("/position/file", openapi_extra=RAW_FILE)
async def read_a_position_file(
    request: Request,
    server: Server,
    language: Language,
    name: Annotated[str, Query(max_length=255)] = "",
    variant: Annotated[str, Query(max_length=80)] = "backgammon",
    encoding: Annotated[str | None, Query(max_length=40)] = None,
) -> FoundView:
    """The position in an .xgp, a one-position .sgf or text, sent as the whole body."""
    data, rules = await request.body(), built_in(variant)
    return await server.files.run(
        lambda: _found(read_position(only_file(data, one_line(name)), rules, encoding), language)
    )


def _found(reading: Reading, language: str) -> FoundView:
    return {
        "moment": editors_view(to_decide(reading.moment, None, reading.needs_dice), language),
        "notes": [note.translate(language) for note in reading.notes],
    }
