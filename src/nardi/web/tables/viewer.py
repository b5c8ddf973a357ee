"""One open socket at a table."""

import asyncio
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from nardi.game.state.moment import Numbering
from nardi.web.config import Site
from nardi.web.schemas.tables import ServerMessage, ViewersPart

_MOST_UNSENT = 256
_to_json = msgspec.json.Encoder().encode  # three times as fast as pydantic's


class Reader(NamedTuple):
    """Who is looking at a table, and how they read it."""

    owner: str | None
    site: Site
    language: str
    numbering: Numbering = "own"


@dataclass(eq=False)
class Viewer:
    """A player or spectator. Sending never waits: a reader that falls behind is disconnected."""

    reader: Reader
    wants_screens: bool
    seats: list[int] = field(default_factory=list)
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)
    """Messages to send, and None when the socket is to be closed."""
    unanswered: str | None = None
    """The key of the command in hand, until an update has acknowledged it."""
    _dropped: bool = False

    def send(self, message: ServerMessage) -> None:
        self.send_text(encode(message))

    def send_text(self, text: str) -> None:
        if not self._dropped:
            self._dropped = self.outbox.qsize() >= _MOST_UNSENT
            self.outbox.put_nowait(None if self._dropped else text)


def encode(message: ServerMessage) -> str:
    return _to_json(message).decode()


def extended(update: str, fields: ViewersPart) -> str:
    """Add to an encoded update, which is too large to encode again for each viewer."""
    return f"{update[:-1]},{_to_json(fields).decode()[1:]}"
