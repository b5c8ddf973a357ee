"""Rate limits, as allowances that refill steadily."""

import time
from collections import OrderedDict

from nardi.web.http.errors import TooFast

BURST_SECONDS = 10
_REMEMBERED_ADDRESSES = 10_000


class Allowance:
    def __init__(self, per_second: float) -> None:
        self._per_second = per_second
        self._left = self._most = per_second * BURST_SECONDS
        self._counted_at = time.monotonic()

    def spend(self, cost: float = 1) -> None:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        cost = min(cost, self._most)
        if self._left < cost:
            raise TooFast
        self._left -= cost


class Allowances:
    """One allowance for each address that has been heard from lately."""

    def __init__(self, per_second: float) -> None:
        self._per_second = per_second
        self._by_address: OrderedDict[str, Allowance] = OrderedDict()

    def spend(self, address: str, cost: float = 1) -> None:
        allowance = self._by_address.pop(address, None) or Allowance(self._per_second)
        self._by_address[address] = allowance
        if len(self._by_address) > _REMEMBERED_ADDRESSES:
            self._by_address.popitem(last=False)
        allowance.spend(cost)
