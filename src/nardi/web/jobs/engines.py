"""The server's engines, and the moves of its computer opponents."""

from functools import lru_cache

from nardi.engine.engine import Engine
from nardi.game.rules.options import Rules
from nardi.game.state.moment import Action, Moment


@lru_cache(maxsize=32)
def engine_for(rules: Rules, level: str) -> Engine:
    """Slow the first time, so call it on a worker."""
    return Engine(rules, level)


def choose(moment: Moment, level: str) -> Action:
    return engine_for(moment.rules, level).choose(moment)
