"""The lobby, the ladder, the players' pages, and QR codes for links."""

import segno
from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

from nardi.errors import NardiError
from nardi.web.club.ladder import ladder_view, player_view
from nardi.web.club.lobby import lobby_view
from nardi.web.http.auth import Language, Visitor
from nardi.web.schemas.club import LadderView, LobbyView, PlayerPageView
from nardi.web.schemas.requests import Body
from nardi.web.services import Here, Server

router = APIRouter(tags=["club"])


class QrRequest(Body):
    link: str = Field(max_length=400, pattern="^[!-~]+$")


class QrView(TypedDict):
    image: str


@router.get("/lobby")
async def read_lobby(server: Server, visitor: Visitor, language: Language) -> LobbyView:
    """The open challenges and the live tables that their players chose to list."""
    now = server.hub.uptime.now()
    return await server.database.read(lobby_view, server.desk.ratings, now, visitor, language)


@router.get("/ladder")
async def read_ladder(
    server: Server, visitor: Visitor, language: Language, variant: str | None = None
) -> LadderView:
    """The first thousand in one game by rating; by default, in the game that is played most."""
    return await server.database.read(ladder_view, server.desk.ratings, variant, visitor, language)


@router.get("/players/{player_id}")
async def read_player(
    player_id: str, server: Server, visitor: Visitor, language: Language
) -> PlayerPageView:
    """A player's ratings, head-to-head scores and last 500 rated matches."""
    ratings = server.desk.ratings
    return await server.database.read(player_view, ratings, player_id, visitor, language)


@router.post("/qr")
async def draw_qr_code(request: QrRequest, server: Server, site: Here) -> QrView:
    """A link to this server as a QR code: an SVG image in a `data:` URL."""
    if not request.link.startswith(f"{site.address}/"):
        raise NardiError(f"the link must begin with {site.address}/")
    return {"image": await server.files.run(_qr_code, request.link)}


def _qr_code(link: str) -> str:
    return segno.make_qr(link, error="m").svg_data_uri(light="white", omitsize=True)
