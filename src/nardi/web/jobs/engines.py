"""The engine's work for the server. All of it is slow, and belongs on a worker."""

from functools import lru_cache

from nardi.engine.engine import Engine
from nardi.game.rules.options import Rules
from nardi.game.state.moment import Action, Moment


@lru_cache(maxsize=32)
def engine_for(rules: Rules, level: str) -> Engine:
    return Engine(rules, level)


def choose(moment: Moment, level: str) -> Action:
    return engine_for(moment.rules, level).choose(moment)
