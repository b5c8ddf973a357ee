"""A table's WebSocket: commands in; updates and acknowledgements out."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json
from sqlalchemy.exc import OperationalError

from nardi.errors import NardiError
from nardi.game.state.moment import Numbering
from nardi.web.config import SOCKETS_PER_ADDRESS
from nardi.web.http.auth import Language, address_of, owner_of
from nardi.web.http.errors import (
    Busy,
    NotFound,
    RequestError,
    TooFast,
    database_failed,
    error_view,
    malformed,
)
from nardi.web.http.rate_limit import Allowance
from nardi.web.schemas.tables import ErrorMessage, ServerMessage
from nardi.web.services import Here, Server
from nardi.web.tables.commands import Command, Hello
from nardi.web.tables.room import Room
from nardi.web.tables.viewer import Reader, Viewer, encode

router = APIRouter()

_HELLO_SECONDS = 10
_BAD_HELLO, _TRY_AGAIN_LATER = 4400, 1013
_CLOSE_CODES: dict[type[NardiError], int] = {NotFound: 4404, TooFast: 4429, Busy: _TRY_AGAIN_LATER}
_commands: TypeAdapter[Command] = TypeAdapter(Command)
_open_sockets: Counter[str] = Counter()


@router.websocket("/tables/{table_id}/socket")
async def table_socket(
    socket: WebSocket,
    table_id: str,
    server: Server,
    site: Here,
    language: Language,
    numbering: Numbering = "own",
) -> None:
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            with _counted(address_of(socket)):
                hello = await _greet(socket)
                owner = owner_of(hello.token) if hello.token else None
                viewer = Viewer(Reader(owner, site, language, numbering), hello.screen)
                await _converse(socket, server, await server.hub.room(table_id), viewer)
        except (NardiError, OperationalError) as error:
            refusal = error if isinstance(error, NardiError) else database_failed(error)
            await socket.send_text(encode(_error_message(refusal, None, language)))
            await socket.close(_CLOSE_CODES.get(type(refusal), _BAD_HELLO))


@contextlib.contextmanager
def _counted(address: str) -> Iterator[None]:
    if _open_sockets[address] >= SOCKETS_PER_ADDRESS:
        raise TooFast
    _open_sockets[address] += 1
    try:
        yield
    finally:
        _open_sockets[address] -= 1
        if not _open_sockets[address]:
            del _open_sockets[address]


async def _greet(socket: WebSocket) -> Hello:
    try:
        async with asyncio.timeout(_HELLO_SECONDS):
            return Hello.model_validate_json(await _receive(socket))
    except (TimeoutError, ValidationError):
        raise RequestError('the first message must be {"token": ...}, or {} to watch') from None


async def _receive(socket: WebSocket) -> str | bytes:
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect(event["code"])
    return event.get("text") or event.get("bytes") or ""


async def _converse(socket: WebSocket, server: Server, room: Room, viewer: Viewer) -> None:
    await room.admit(viewer)
    sending = asyncio.create_task(_send_all(socket, viewer))
    allowance = Allowance(server.config.requests_per_second)

    async def answer_all() -> None:
        while not sending.done():
            if answer := await _answer(await _receive(socket), room, viewer, allowance):
                viewer.send(answer)

    try:
        # In a task of its own, each message wakes three coroutines and not every middleware.
        await asyncio.create_task(answer_all())
    finally:
        sending.cancel()
        room.dismiss(viewer)


async def _send_all(socket: WebSocket, viewer: Viewer) -> None:
    # Starlette raises RuntimeError for a socket that closed a moment ago.
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):
        while text := await viewer.outbox.get():
            await socket.send_text(text)
        await socket.close(_TRY_AGAIN_LATER)


async def _answer(
    text: str | bytes, room: Room, viewer: Viewer, allowance: Allowance
) -> ServerMessage | None:
    """None if the command's update has answered it already."""
    fields = _read_object(text)
    key = fields.get("key") if isinstance(fields.get("key"), str) else None
    try:
        allowance.spend()
        if fields.get("do") == "ping":
            return {"type": "pong"}
        command = _commands.validate_python(fields)
        viewer.unanswered = command.key
        receipt = await room.handle(viewer.reader.owner, command, viewer.reader.numbering)
        return {"type": "ack", "key": command.key, **receipt} if viewer.unanswered else None
    except ValidationError as error:
        return _error_message(malformed(error), key, viewer.reader.language)
    except NardiError as error:
        return _error_message(error, key, viewer.reader.language)
    finally:
        viewer.unanswered = None


def _read_object(text: str | bytes) -> dict[str, Any]:
    with contextlib.suppress(ValueError):
        if isinstance(fields := from_json(text), dict):
            return fields
    return {}


def _error_message(error: NardiError, key: str | None, language: str) -> ErrorMessage:
    return {"type": "error", "key": key, **error_view(error, language)}
