"""The engine at one of its levels, as a player of batches."""

from nardi.engine.engine import Engine
from nardi.engine.evaluation.network import Network
from nardi.game.kernels.state import States
from nardi.game.rules.options import Rules
from nardi.game.state.moment import Moment
from nardi.parallel import stop_if_abandoned


class LevelPlayer:
    def __init__(self, rules: Rules, level: str, weights: Network, seed: int) -> None:
        self._rules = rules
        self._engine = Engine(rules, level, weights=weights, seed=seed, cubeless=True)

    def __call__(self, states: States) -> States:
        for index in range(len(states)):
            stop_if_abandoned()
            moment = Moment.from_state(self._rules, states[index : index + 1])
            states[index] = moment.after(self._engine.choose(moment)).state[0]
        return states
