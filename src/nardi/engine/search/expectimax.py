"""Expectimax, a whole level of the tree at a time.

A ply is one throw of the dice, whoever throws it: 0 plies is no look-ahead, as GNU Backgammon
counts. Below the root each roll is played as the evaluator would play it, through all of its
rungs and handed-over dice, and every cube decision on the way is searched.
"""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from nardi.engine.cube import model
from nardi.engine.cube.payoffs import Reals, Stakes
from nardi.engine.evaluation.evaluator import Evaluator
from nardi.engine.evaluation.network import Network
from nardi.engine.kernels.simd import Floats
from nardi.game.kernels.rolls import ROLL_CHANCES, ROLL_COUNT
from nardi.game.kernels.state import STATE, States
from nardi.game.rules.options import Rules
from nardi.parallel import Pool, per_worker, stop_if_abandoned

# Workers get subtrees of this depth, this many at a time, which also bounds the memory.
_CHUNK_PLIES = 2
_CHUNK_STATES = 7


class Values(NamedTuple):
    """What some states are worth to White."""

    chances: Floats  # [state, result], cubeless
    equities: Reals  # [cube, state], as `cube.model` lays them out

    def take(self, which: NDArray[np.intp]) -> "Values":
        return Values(self.chances[which], self.equities[:, which])

    def average(self) -> "Values":
        """Turn each run of 21 into the value before the roll."""
        by_roll = self.chances.reshape(-1, ROLL_COUNT, self.chances.shape[1])
        chances = np.einsum("srk,r->sk", by_roll, ROLL_CHANCES).astype(np.float32)
        equities = self.equities.reshape(len(self.equities), -1, ROLL_COUNT) * ROLL_CHANCES
        return Values(chances, equities.sum(axis=2))


@dataclass(frozen=True)
class Search:
    """Looks ahead for one game at given stakes. Any thread may use it."""

    rules: Rules
    network: Network
    stakes: Stakes
    pool: Pool = field(default_factory=Pool)

    @property
    def evaluator(self) -> Evaluator:
        return per_worker(Evaluator, self.rules, self.network)

    def doubled(self, colour: int) -> Self:
        return replace(self, stakes=self.stakes.doubled(colour))

    def values(self, states: States, plies: int) -> Values:
        """The values of states in any phase. Where a roll is due, its player may still double."""
        settled, chances = self.evaluator.settle(states, self.stakes.utility)
        ahead = self.undoubled(settled, plies) if plies else self._leaves(settled, chances)
        return self._after_decision(settled, ahead)

    def undoubled(self, states: States, plies: int) -> Values:
        """The values of states in which the mover rolls without doubling, or the game is over."""
        if plies == 0:
            return self._leaves(states, self.evaluator.evaluate(states, self.stakes.utility))
        if plies > _CHUNK_PLIES:
            return self.rolled(states, plies)[1].average()
        size = _CHUNK_STATES * ROLL_COUNT ** (_CHUNK_PLIES - plies)
        if len(states) <= size:
            stop_if_abandoned()
            return self.rolled(states, plies)[1].average()
        chunks = (states[start : start + size] for start in range(0, len(states), size))
        alone = replace(self, pool=Pool())
        chances, equities = zip(
            *self.pool.map(partial(alone.undoubled, plies=plies), chunks), strict=True
        )
        return Values(np.concatenate(chances), np.concatenate(equities, axis=1))

    def rolled(self, states: States, plies: int = 1) -> tuple[States, Values]:
        """What follows each state's 21 rolls, in one flat array, and what that is worth."""
        after, chances = self.evaluator.replies(states, self.stakes.utility)
        after = after.reshape(-1)
        if plies == 1:
            ahead = self._leaves(after, chances.reshape(len(after), -1))
        else:
            # Different rolls often lead to one state, which is searched only once.
            distinct, places = distinct_states(after)
            ahead = self.undoubled(distinct, plies - 1).take(places)
        return after, self._after_decision(after, ahead)

    def _leaves(self, states: States, chances: Floats) -> Values:
        return Values(chances, model.equities(self.rules, self.stakes, states, chances))

    def _after_decision(self, states: States, values: Values) -> Values:
        decided = model.after_decision(self.rules, self.stakes, states, values.equities)
        return Values(values.chances, decided)


def distinct_states(states: States) -> tuple[States, NDArray[Any]]:
    """Each state once, and where each of the given ones is among those.

    They keep their order, since the network is quickest on a state like the one before.
    """
    places: dict[bytes, int] = {}
    raw = states.view(f"V{STATE.itemsize}").tolist()
    where = np.array([places.setdefault(state, len(places)) for state in raw])
    return np.frombuffer(bytearray(b"".join(places)), STATE), where
