"""Who is at a table now, on this server process and on others."""

import time
from typing import NamedTuple

from nardi.i18n import Message
from nardi.web.config import TABLE_SPECTATORS
from nardi.web.http.errors import Busy
from nardi.web.tables.viewer import Viewer, encode

REPEAT_SECONDS = 15
"""How often a process repeats its counts. Those of a process that stops are soon forgotten."""


class PresenceCounts(NamedTuple):
    players: tuple[bool, bool]
    spectators: int


class Presence:
    def __init__(self) -> None:
        self.viewers: set[Viewer] = set()
        self._elsewhere: dict[str, tuple[float, PresenceCounts]] = {}
        self.connected = (False, False)
        """Which players have a socket open, on any process."""
        self._sent: PresenceCounts | None = None

    def add(self, viewer: Viewer) -> None:
        if not viewer.seats and self.here.spectators >= TABLE_SPECTATORS:
            raise Busy(Message("This table has as many spectators as it can take."))
        self.viewers.add(viewer)
        self._sent = None

    @property
    def here(self) -> PresenceCounts:
        seated = {player for viewer in self.viewers for player in viewer.seats}
        return PresenceCounts(
            (0 in seated, 1 in seated), sum(not each.seats for each in self.viewers)
        )

    def update(self, process: str, counts: PresenceCounts) -> bool:
        """Note who another process has, and say whether that process is new at this table."""
        is_new = process not in self._elsewhere
        self._elsewhere[process] = (time.monotonic() + 2.5 * REPEAT_SECONDS, counts)
        return is_new

    def send_changes(self) -> bool:
        """Tell the viewers of any change, and say whether a player has come or gone."""
        now = time.monotonic()
        self._elsewhere = {name: heard for name, heard in self._elsewhere.items() if heard[0] > now}
        parts = [self.here, *(counts for _, counts in self._elsewhere.values())]
        players = any(part.players[0] for part in parts), any(part.players[1] for part in parts)
        everybody = PresenceCounts(players, sum(part.spectators for part in parts))
        if everybody != self._sent:
            self._sent = everybody
            text = encode({"type": "presence", "players": players, "spectators": everybody[1]})
            for viewer in self.viewers:
                viewer.send_text(text)
        before, self.connected = self.connected, players
        return players != before
