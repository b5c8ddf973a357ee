"""The server's engines, and the moves of its computer opponents."""

import logging
from functools import lru_cache

from nardi.engine.engine import Engine
from nardi.game.rules.options import Rules
from nardi.game.state.moment import Action, Moment
from nardi.i18n import Message
from nardi.web.http.errors import Busy
from nardi.web.jobs.workers import Threads

_log = logging.getLogger("nardi")


@lru_cache(maxsize=32)
def engine_for(rules: Rules, level: str) -> Engine:
    """Slow the first time, so call it on a worker."""
    return Engine(rules, level)


def choose(moment: Moment, level: str) -> Action:
    return engine_for(moment.rules, level).choose(moment)


class Opponents:
    """The computer's moves at all tables, in turns between the people who play against it."""

    def __init__(self) -> None:
        self._threads = Threads(count=2, most_jobs=1000)

    async def choose(self, owner: str, moment: Moment, level: str) -> Action:
        """Raises Busy, with words for the table, if the engine fails. The cause goes to the log."""
        try:
            return await self._threads.run_for(owner, choose, moment, level)
        except Busy:
            raise
        except Exception:
            _log.exception("The engine failed to move.")
            raise Busy(Message("The computer could not choose its move.")) from None

    def close(self) -> None:
        self._threads.close()
