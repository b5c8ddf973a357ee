"""Who is asking: the token that owns their seats and library, and the language that they read."""

import re
from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from nardi.i18n import Message, languages
from nardi.storage.tokens import TokenError, hash_token
from nardi.web.http.errors import Unauthorised

_PREFERENCE = re.compile(r"\s*([a-z]{2,3})(?:[-_][\w-]*)?\s*(?:;\s*q=([01](?:\.[0-9]*)?))?\s*")
_bearer = HTTPBearer(auto_error=False, description="32 to 128 random characters of your choosing.")


def owner_of(token: str) -> str:
    """The hash that is stored for a token. Raises Unauthorised if the text is no token."""
    try:
        return hash_token(token)
    except TokenError as error:
        raise Unauthorised(error.message) from None


def language_of(connection: HTTPConnection) -> str:
    asked = connection.query_params.get("lang") or connection.headers.get("accept-language", "")
    found = (_PREFERENCE.fullmatch(part) for part in asked[:200].lower().split(","))
    known = [(float(each[2] or 1), each[1]) for each in found if each and each[1] in languages()]
    weight, language = max(known, key=lambda preference: preference[0], default=(0, "en"))
    return language if weight else "en"


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


async def _language(connection: HTTPConnection) -> str:
    return language_of(connection)


async def _visitor(
    credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)],
) -> str | None:
    return owner_of(credentials.credentials) if credentials else None


async def _owner(visitor: Annotated[str | None, Depends(_visitor)]) -> str:
    if visitor is None:
        raise Unauthorised(Message("This needs a token in the Authorization header."))
    return visitor


Language = Annotated[str, Depends(_language)]
Visitor = Annotated[str | None, Depends(_visitor)]
Owner = Annotated[str, Depends(_owner)]
