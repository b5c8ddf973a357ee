"""A visitor's token, and the hash that the database stores in its place."""

import hashlib
import re

from nardi.errors import NardiError

_TOKEN = re.compile(r"[A-Za-z0-9_-]{32,128}")


class TokenError(NardiError):
    """Text that cannot be a token."""


def hash_token(token: str) -> str:
    """The `owner` of a token's rows. A copy of the database therefore gives away no token."""
    if not _TOKEN.fullmatch(token):
        raise TokenError("a token is 32 to 128 letters, digits, hyphens or underscores")
    return hashlib.sha256(token.encode()).hexdigest()
