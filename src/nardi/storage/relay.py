"""Notes between the server processes that share a PostgreSQL database.

A note only prompts a look at the database, so one that is lost delays a page but corrupts nothing.
"""

import json
import logging
import secrets
import threading
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa

from nardi.storage.database import Database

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

        address = self._database.url.set(drivername="postgresql").render_as_string(False)
        while not self._closed.is_set():
            try:
                with psycopg.connect(address, autocommit=True, keepalives_idle=20) as connection:
                    connection.execute(f"LISTEN {_CHANNEL}")
                    heard(None)
                    while not self._closed.is_set():
                        for notice in connection.notifies(timeout=0.5):
                            note = json.loads(notice.payload)
                            if note["from"] != self._name and not self._closed.is_set():
                                heard(note)
            except psycopg.OperationalError:
                _log.warning("Lost touch with the other servers; trying again.")
                self._closed.wait(1)


def _notify(connection: sa.Connection, payload: str) -> None:
    connection.execute(sa.select(sa.func.pg_notify(_CHANNEL, payload)))
