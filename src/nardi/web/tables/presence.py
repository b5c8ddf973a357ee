"""Who is at a table now, on this server process and on others."""

import time
from typing import NamedTuple

from nardi.i18n import Message
from nardi.web.config import TABLE_SPECTATORS
from nardi.web.http.errors import Busy
from nardi.web.tables.watcher import Watcher, encode

REPEAT_SECONDS = 15
"""How often a process tells the others who it has. One that falls silent has died."""


class Company(NamedTuple):
    players: tuple[bool, bool]
    spectators: int


class Presence:
    def __init__(self) -> None:
        self.watchers: set[Watcher] = set()
        self._elsewhere: dict[str, tuple[float, Company]] = {}
        self._told: Company | None = None

    def add(self, watcher: Watcher) -> None:
        if not watcher.seats and self.here.spectators >= TABLE_SPECTATORS:
            raise Busy(Message("This table has as many spectators as it can take."))
        self.watchers.add(watcher)
        self._told = None

    @property
    def here(self) -> Company:
        seated = {player for watcher in self.watchers for player in watcher.seats}
        return Company((0 in seated, 1 in seated), sum(not each.seats for each in self.watchers))

    def hear(self, process: str, company: Company) -> bool:
        """Note who another process has, and say whether that process is new at this table."""
        is_new = process not in self._elsewhere
        self._elsewhere[process] = (time.monotonic() + 2.5 * REPEAT_SECONDS, company)
        return is_new

    def tell_changes(self) -> None:
        now = time.monotonic()
        self._elsewhere = {name: heard for name, heard in self._elsewhere.items() if heard[0] > now}
        parts = [self.here, *(company for _, company in self._elsewhere.values())]
        players = any(part.players[0] for part in parts), any(part.players[1] for part in parts)
        everybody = Company(players, sum(part.spectators for part in parts))
        if everybody != self._told:
            self._told = everybody
            text = encode({"type": "presence", **everybody._asdict()})
            for watcher in self.watchers:
                watcher.tell_text(text)
