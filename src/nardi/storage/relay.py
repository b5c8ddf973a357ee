"""Notes between the server processes that share a PostgreSQL database.

A note only prompts a look at the database, so one that is lost delays a page but corrupts nothing.
"""

import json
import logging
import secrets
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa

from nardi.storage.database import Database

if TYPE_CHECKING:
    import psycopg

Note = dict[str, Any]

_CHANNEL = "nardi"
_log = logging.getLogger("nardi")


class Relay:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._name = secrets.token_hex(8)
        self._closed = threading.Event()

    async def send(self, note: Note) -> None:
        payload = json.dumps(note | {"from": self._name})
        await self._database.write(_notify, payload)

    def listen(self, heard: Callable[[Note | None], object]) -> None:
        """Call `heard` on a thread with others' notes, and with None when some may be lost."""
        threading.Thread(target=self._listen, args=[heard], name="nardi-relay", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _listen(self, heard: Callable[[Note | None], object]) -> None:
        import psycopg

        while not self._closed.is_set():
            try:
                with self._connect() as connection:
                    connection.execute(f"LISTEN {_CHANNEL}")
                    heard(None)
                    while not self._closed.is_set():
                        for notice in connection.notifies(timeout=0.5):
                            self._pass_on(notice.payload, heard)
            except psycopg.Error as error:
                if self._closed.is_set():
                    return
                # Its text can quote the connection's arguments, and so the password.
                cause = type(error).__name__
                _log.warning("Lost touch with the other servers (%s); trying again.", cause)
                self._closed.wait(1)

    def _connect(self) -> "psycopg.Connection[Any]":
        import psycopg

        args, options = self._database.connect_arguments()
        return psycopg.connect(*args, **{"keepalives_idle": 20, **options, "autocommit": True})

    def _pass_on(self, payload: str, heard: Callable[[Note | None], object]) -> None:
        note = json.loads(payload)
        if note["from"] != self._name and not self._closed.is_set():
            heard(note)


def _notify(connection: sa.Connection, payload: str) -> None:
    connection.execute(sa.select(sa.func.pg_notify(_CHANNEL, payload)))
