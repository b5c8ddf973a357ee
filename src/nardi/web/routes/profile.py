"""What a person's devices share through their token."""

from fastapi import APIRouter
from typing_extensions import TypedDict

from nardi.club import players
from nardi.web.http.auth import Owner
from nardi.web.schemas.requests import Body, Name
from nardi.web.services import Server

router = APIRouter(prefix="/profile", tags=["tables"])


class ProfileRequest(Body):
    name: Name


class ProfileView(TypedDict):
    name: str


@router.get("")
async def read_profile(server: Server, owner: Owner) -> ProfileView:
    """The caller's name on the ladder, or else the one last set or given at a table, if any."""
    return {"name": await server.database.read(players.read_name, owner)}


@router.put("")
async def set_profile(request: ProfileRequest, server: Server, owner: Owner) -> ProfileView:
    """Set the caller's name. One who is on the ladder cannot take the name of another there.

    Tables that are open already keep the name that they have.
    """
    await server.database.write(players.set_name, owner, request.name)
    return {"name": request.name}
