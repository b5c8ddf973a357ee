"""Running the application under Uvicorn."""

import gc
import socket
import sys
from collections.abc import Callable

import uvicorn

from nardi.errors import NardiError
from nardi.game.moment import Moment
from nardi.web.app import create_app
from nardi.web.config import SOCKET_MESSAGE_BYTES, Config
from nardi.web.views.moments import moment_view


def listen(host: str, port: int) -> socket.socket:
    """Port 0 takes any that is free."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise NardiError(f"cannot serve on {host} port {port}: {cause}") from None


def serve(config: Config, listener: socket.socket, when_ready: Callable[[], object]) -> None:
    """Serve until a signal says to stop."""
    app = create_app(config)
    _load_kernels()
    _tune_the_process()
    settings = uvicorn.Config(
        app,
        log_level="warning",
        server_header=False,
        ws_max_size=SOCKET_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    when_ready()
    uvicorn.Server(settings).run([listener])


def _load_kernels() -> None:
    """Those that run on the event loop, where compiling them later would stall every table."""
    moment = Moment.from_position("backgammon", "13 / 13", (6, 5))
    moment_view(moment, "en")
    moment.after(moment.play_from(moment.legal_plays[0].steps))


def _tune_the_process() -> None:
    # An engine thread must hand the GIL back soon, or each message would wait for it.
    sys.setswitchinterval(0.001)
    gc.freeze()
    if sys.platform != "win32":
        import resource

        # Every player holds a socket, and the usual limit is 1,024 or less.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
