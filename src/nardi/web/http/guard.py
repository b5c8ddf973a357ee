"""What every request passes first: its Host, Origin, size and rate."""

import contextlib

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message as Event, Receive, Scope, Send

from nardi.errors import NardiError, quoted
from nardi.i18n import Message
from nardi.web.config import BODY_BYTES, UPLOAD_BYTES, ZIP_BYTES, Config
from nardi.web.http.auth import address_of, language_of
from nardi.web.http.errors import Forbidden, RequestError, TooLarge, as_request_error, error_view
from nardi.web.http.rate_limit import Allowances
from nardi.web.http.requester import answering

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
_UPLOAD = "/api/library/upload"
# What a POST counts for against the rate limit, where it takes up disk or processor.
_COSTS = {
    "/api/tables": 10,
    "/api/tournaments": 5,
    "/api/qr": 3,
    "/api/record": 3,
    "/api/position/file": 3,
    "/api/hint": 3,
    "/api/rollout": 25,
    "/api/rollouts": 10,
    "/api/study/cube": 3,
    "/api/study/rolls": 10,
    "/api/study/scores": 25,
    "/api/library/matches": 5,
    _UPLOAD: 5,
}


def error_response(error: NardiError, connection: HTTPConnection) -> JSONResponse:
    status = as_request_error(error).status
    headers = {"Retry-After": "1"} if status in (429, 503) else None
    return JSONResponse(error_view(error, language_of(connection)), status, headers)


class Guard:
    def __init__(self, app: ASGIApp, config: Config) -> None:
        self._app = app
        self._config = config
        self._allowances = Allowances(config.requests_per_second)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        is_http = scope["type"] == "http"
        send = _with_headers(send, scope["path"]) if is_http else send
        try:
            self._admit(connection)
            with_body = await _limit_body(connection, receive) if is_http else receive
        except RequestError as error:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await error_response(error, connection)(scope, receive, send)
        with answering(connection, receive) if is_http else contextlib.nullcontext():
            return await self._app(scope, with_body, send)

    def _admit(self, connection: HTTPConnection) -> None:
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        if not self._config.accepts_host(host):
            raise RequestError(f"this server is not {quoted(host)}: see nardi serve --public-url")
        if origin is not None and not self._config.accepts_origin(origin, host):
            raise Forbidden(f"pages from {quoted(origin)} may not use this server")
        path = connection.scope["path"]
        if path.startswith("/api/"):
            cost = _COSTS.get(path, 1) if connection.scope.get("method") == "POST" else 1
            self._allowances.spend(address_of(connection), cost)


async def _limit_body(connection: HTTPConnection, receive: Receive) -> Receive:
    """A `receive` that gives the body, and raises TooLarge if it is past its limit.

    Only an upload is left to stream, since it may be too large to hold in memory.
    """
    limit, is_upload = BODY_BYTES, connection.scope["path"] == _UPLOAD
    if is_upload:
        is_zip = connection.query_params.get("name", "").lower().endswith(".zip")
        limit = ZIP_BYTES if is_zip else UPLOAD_BYTES
    too_large = TooLarge(
        Message("This is larger than the limit of {size} MB.", size=limit // 10**6)
    )
    if int(connection.headers.get("content-length", 0)) > limit:
        raise too_large
    size = 0

    async def receive_within_limit() -> Event:
        nonlocal size
        event = await receive()
        size += len(event.get("body", b""))
        if size > limit:
            raise too_large
        return event

    return receive_within_limit if is_upload else await _read_ahead(receive_within_limit)


async def _read_ahead(receive: Receive) -> Receive:
    """Read the whole body, and give back a `receive` that starts with all of it."""
    body, event = bytearray(), {"type": "http.request", "more_body": True}
    while event.get("more_body"):
        event = dict(await receive())
        body += event.get("body", b"")  # type: ignore[arg-type]
    unread = [event | {"body": bytes(body)}]

    async def receive_again() -> Event:
        return unread.pop() if unread else await receive()

    return receive_again


def _with_headers(send: Send, path: str) -> Send:
    async def send_with_headers(event: Event) -> None:
        if event["type"] == "http.response.start":
            headers = MutableHeaders(scope=event)
            headers.update(_HEADERS)
            # Pages are checked against their ETag, so that an upgrade never meets stale scripts.
            headers["Cache-Control"] = "no-store" if path.startswith("/api/") else "no-cache"
        await send(event)

    return send_with_headers
