"""Who sent the request in hand, and whether they still wait for the answer."""

import asyncio
import contextlib
from collections.abc import Coroutine, Iterator
from contextvars import ContextVar
from typing import Any, TypeVar

from starlette.requests import HTTPConnection
from starlette.types import Receive

from nardi.storage.tokens import TokenError, hash_token
from nardi.web.http.auth import address_of
from nardi.web.http.errors import ClientGone

Answer = TypeVar("Answer")

_current: ContextVar["Requester | None"] = ContextVar("requester", default=None)


class Requester:
    def __init__(self, connection: HTTPConnection, receive: Receive) -> None:
        self.task = asyncio.current_task()
        self._connection = connection
        self._receive = receive

    @property
    def visitor(self) -> str:
        """Whose share of the engine this is: the token's owner or, without a token, the address."""
        try:
            return hash_token(self._connection.headers.get("authorization", "").partition(" ")[2])
        except TokenError:
            return address_of(self._connection)

    async def while_connected(self, work: Coroutine[Any, Any, Answer]) -> Answer:
        """Await `work`, but cancel it and raise ClientGone if the connection closes first."""
        working, closed = asyncio.create_task(work), asyncio.create_task(self._closed())
        try:
            await asyncio.wait([working, closed], return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise ClientGone("the client has gone")
            return working.result()
        finally:
            working.cancel()
            closed.cancel()

    async def _closed(self) -> None:
        while (await self._receive())["type"] != "http.disconnect":
            pass


@contextlib.contextmanager
def answering(connection: HTTPConnection, receive: Receive) -> Iterator[None]:
    """Make an HTTP request the one in hand."""
    before = _current.set(Requester(connection, receive))
    try:
        yield
    finally:
        _current.reset(before)


def current_requester() -> Requester | None:
    """None outside a request, and in a background task that a request has started."""
    requester = _current.get()
    return requester if requester and requester.task is asyncio.current_task() else None
