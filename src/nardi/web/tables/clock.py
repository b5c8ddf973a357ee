"""A game clock with a simple delay: each turn's first seconds are free."""

import math

from nardi.web.schemas.tables import ClockView


class Clock:
    """All times are milliseconds."""

    def __init__(self, reserve: int, delay: int) -> None:
        self.running: int | None = None
        self.deadline = math.inf
        """When the running clock runs out."""
        self._delay = delay
        self._left = [reserve, reserve]
        self._delay_left = [delay, delay]
        self._since = 0

    def switch(self, player: int | None, now: int, *, new_turn: bool) -> None:
        """Charge whoever was thinking, and run `player`'s clock, or nobody's."""
        if self.running is not None:
            self._left[self.running], self._delay_left[self.running] = self._read(self.running, now)
        if new_turn:
            self._delay_left = [self._delay, self._delay]
        self.running, self._since = player, now
        left = math.inf if player is None else self._left[player] + self._delay_left[player]
        self.deadline = now + left

    def has_run_out(self, now: int) -> bool:
        return now >= self.deadline

    def view(self, now: int) -> ClockView:
        left, delay_left = list(self._left), self._delay
        if self.running is not None:
            left[self.running], delay_left = self._read(self.running, now)
        return {"left": left, "running": self.running, "delay_left": delay_left}

    def _read(self, player: int, now: int) -> tuple[int, int]:
        spent = max(now - self._since, 0)
        free = min(spent, self._delay_left[player])
        return max(self._left[player] - (spent - free), 0), self._delay_left[player] - free
