"""The server's account of a table, heard as a spectator. The pages are checked against it."""

import contextlib
import json
from typing import NamedTuple

from websockets.sync.client import connect


class Booking(NamedTuple):
    """The end of a game or of the table: its cause, and the points that each player gained."""

    cause: str
    actor: int | None
    gains: tuple[float, float]


class Witness:
    def __init__(self, url):
        self._open = contextlib.ExitStack()
        self._socket = self._open.enter_context(
            connect(url, proxy=None, max_size=None, open_timeout=120, ping_interval=None)
        )
        self._socket.send(json.dumps({"screen": True}))
        while (message := json.loads(self._socket.recv(120)))["type"] != "table":
            pass
        self.table = table = message["table"]
        self.state, self.screen, self.moment = table["state"], table["screen"], table["moment"]
        self.log, self.bookings = table["log"], []

    def listen(self, seconds=0):
        """Take in all that has arrived, waiting so long for the first of it."""
        try:
            while True:
                self._receive(json.loads(self._socket.recv(seconds)))
                seconds = 0
        except TimeoutError:
            pass

    def close(self):
        self._open.close()

    def _receive(self, message):
        self.screen = message.get("screen", self.screen)
        if message["type"] != "update":
            return
        before, self.state, events = self.state, message["state"], message["events"]
        gains = tuple(
            new - old for old, new in zip(before["score"], self.state["score"], strict=True)
        )
        for event in events:
            self.moment = event.pop("moment")
            self.log.append(event)
            if self.moment["result"]:
                self.bookings.append(Booking(event["action"]["type"], event["player"], gains))
                return
        if any(gains) or self.state["outcome"] != before["outcome"]:
            self.bookings.append(Booking("end", None, gains))
