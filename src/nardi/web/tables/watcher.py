"""One open socket at a table."""

import asyncio
from dataclasses import dataclass, field

from pydantic_core import to_json

from nardi.web.config import Site

_MOST_UNSENT = 256


@dataclass(eq=False)
class Watcher:
    """Telling never waits, so a slow reader cannot hold up the game. It is dropped instead."""

    owner: str | None
    language: str
    site: Site
    seats: list[int] = field(default_factory=list)
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)
    """Messages to send, and None when the socket is to be closed."""
    _dropped: bool = False

    def tell(self, message: object) -> None:
        self.tell_text(encode(message))

    def tell_text(self, text: str) -> None:
        if not self._dropped:
            self._dropped = self.outbox.qsize() >= _MOST_UNSENT
            self.outbox.put_nowait(None if self._dropped else text)


def encode(message: object) -> str:
    return to_json(message).decode()
