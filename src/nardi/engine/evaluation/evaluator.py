"""States in, chances out: what search, rollouts and duels are built on."""

from pathlib import Path

import numpy as np

from nardi.engine.evaluation.context import build_context, with_pruning_margin
from nardi.engine.evaluation.network import Network
from nardi.engine.evaluation.registry import borrowing_notice, load_network, network_path
from nardi.engine.kernels.choice import settle_each
from nardi.engine.kernels.simd import Floats
from nardi.errors import NardiError
from nardi.game.kernels.chance import set_roll_of_each
from nardi.game.kernels.rolls import ROLL_COUNT, ROLLS
from nardi.game.kernels.state import States
from nardi.game.rules.options import Rules
from nardi.game.turn.packing import copy_states


class Evaluator:
    """A network and the bear-off tables, with no look-ahead. Each thread needs its own.

    Chances are White's: with G = `rules.max_points`, entry k is the chance of scoring k - G.
    A `utility` gives White's gain for each of those results, and by default is the points.
    With `prune`, only the plays that a small network likes are evaluated.
    """

    def __init__(self, rules: Rules, weights: Network | Path | str | None = None) -> None:
        rules.expect_one_game()
        fits = True
        if not isinstance(weights, Network):
            usual = network_path(rules)
            path = Path(weights) if weights else usual
            weights = load_network(path)
            # The nearest network plays any rules, but one that is asked for must fit them.
            fits = weights.rules.direction == rules.direction or path == usual
        if not fits or weights.rules.pinning != rules.pinning:
            raise NardiError(f"a network for {weights.rules.id} cannot play {rules.id}")
        self.rules = rules
        self.network = weights
        self.notice = borrowing_notice(rules, weights)
        self.points = np.arange(-rules.max_points, rules.max_points + 1, dtype=np.float32)
        self._context = build_context(rules, weights)

    @property
    def version(self) -> str:
        return self.network.version

    def evaluate(self, states: States, utility: Floats | None = None) -> Floats:
        """The chances in each state, once any pending dice are played."""
        return self.settle(states, utility)[1]

    def settle(
        self, states: States, utility: Floats | None = None, prune: bool = True
    ) -> tuple[States, Floats]:
        """Make decisions until dice must be thrown or the game is over."""
        return self._settle(copy_states(states), utility, prune)

    def replies(self, states: States, utility: Floats | None = None) -> tuple[States, Floats]:
        """Settle each of the 21 rolls of each state. A finished game stays as it is."""
        rolled = copy_states(states, ROLL_COUNT)
        set_roll_of_each(self._context.rules, rolled, np.tile(ROLLS, (states.size, 1)))
        shaped = rolled.reshape(*states.shape, ROLL_COUNT)
        return self._settle(shaped, utility, prune=True)

    def _settle(self, states: States, utility: Floats | None, prune: bool) -> tuple[States, Floats]:
        utility = self.points if utility is None else np.array(utility, np.float32)
        chances = np.empty((states.size, len(self.points)), np.float32)
        context = with_pruning_margin(self._context, utility)
        settle_each(context, states.reshape(-1), utility, prune, chances)
        return states, chances.reshape(*states.shape, len(self.points))
