"""Running the application under Uvicorn, in a process tuned for many quick answers."""

import gc
import itertools
import socket
import sys
import threading
import time
from collections.abc import Callable

import uvicorn

from nardi.errors import NardiError
from nardi.game.state.moment import Moment
from nardi.web.app import create_app
from nardi.web.config import SOCKET_MESSAGE_BYTES, Config
from nardi.web.jobs.engines import choose
from nardi.web.schemas.moments import moment_view

_COLLECT_SECONDS = 0.25
_COLLECTIONS_BETWEEN_FULL_ONES = 7200


def listen(host: str, port: int) -> socket.socket:
    """Port 0 takes any that is free."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise NardiError(f"cannot serve on --host {host} --port {port}: {cause}") from None


def serve(config: Config, listener: socket.socket, when_ready: Callable[[str], object]) -> None:
    """Serve until a signal says to stop. `when_ready` is told where the games are kept."""
    app = create_app(config)
    _compile_rule_kernels()
    allow_many_sockets()
    # An engine thread must hand the GIL back soon, or each message would wait for it.
    sys.setswitchinterval(0.001)
    gc.freeze()
    gc.disable()  # `_keep_collections_short` collects instead
    for task in (_warm_up_engine, _keep_collections_short):
        threading.Thread(target=task, daemon=True).start()
    settings = uvicorn.Config(
        app,
        log_level="warning",
        server_header=False,
        ws_max_size=SOCKET_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        # Longer than clients and proxies keep a connection, or a request can meet its closing.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=3,
    )
    when_ready(str(app.state.services.database))
    uvicorn.Server(settings).run([listener])


def _compile_rule_kernels() -> None:
    """These kernels run on the event loop, where compiling one later would stall every table."""
    moment = Moment.from_position("long-federation", "6 / 6", (5, 1))
    moment_view(moment, "en")
    moment.after(moment.play_from(moment.legal_plays[0].steps))


def _warm_up_engine() -> None:
    """Load the engine before the first visitor needs it."""
    time.sleep(1)
    choose(Moment.from_position("backgammon", "24 13 / 24 13", (6, 5)), "master")


def _keep_collections_short() -> None:
    """Python's collector would stop everything to walk every move of every open table.

    So what has survived one collection is set aside, and looked at again only now and then.
    """
    for count in itertools.count(1):
        time.sleep(_COLLECT_SECONDS)
        if count % _COLLECTIONS_BETWEEN_FULL_ONES == 0:
            gc.unfreeze()
            gc.collect()
        else:
            gc.collect(generation=0)
        gc.freeze()


def allow_many_sockets() -> None:
    """Every player holds one, and the usual limit is 1,024 or less."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
