"""What a person's devices share through their token."""

from fastapi import APIRouter
from typing_extensions import TypedDict

from nardi.storage import profiles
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
    """The name last set, or last given at a table; empty if there is none."""
    return {"name": await server.database.read(profiles.read_name, owner)}


@router.put("")
async def set_profile(request: ProfileRequest, server: Server, owner: Owner) -> ProfileView:
    """Set the caller's name. Tables that are open already keep the name that they have."""
    await server.database.write(profiles.set_name, owner, request.name)
    return {"name": request.name}
