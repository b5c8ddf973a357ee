"""Comparing the options of one decision: all at 0 plies, and the best ones deeper."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardi.engine.advice import TIE
from nardi.engine.cube.model import PRESENT
from nardi.engine.cube.payoffs import Reals, sign_of
from nardi.engine.kernels.simd import Floats
from nardi.engine.levels import Stage
from nardi.engine.search.expectimax import Search
from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.rolls import FACE_COUNT
from nardi.game.kernels.state import HOME_POINTS, OFF, States
from nardi.game.kernels.turns import end_each_play, set_roll
from nardi.game.rules.options import Rules
from nardi.game.turn.packing import as_states

FEWEST_COMPARED = 2
USUAL_MAX_POINTS = 4


class Prices(NamedTuple):
    """By option. Equities are those of the player who decides; chances are White's."""

    equities: Reals
    chances: Floats
    plies: NDArray[np.int64]


def next_states(rules: Rules, played: States) -> States:
    """What each play leads to: another roll, the next rung, handed-over dice or the end."""
    states = as_states(played.tobytes())
    end_each_play(pack(rules), states)
    return states


def named_doubles(rules: Rules, state: States) -> States:
    """The state after naming each double, from 1-1 up."""
    states = as_states(state.tobytes() * FACE_COUNT)
    for die, named in enumerate(states, 1):
        set_roll(pack(rules), named, die, die)
    return states


def price(
    search: Search,
    options: States,
    colour: int,
    stages: Sequence[Stage],
    include: Collection[int] = (),
) -> Prices:
    """Price the states that a decision can lead to. Those in `include` get the full depth."""
    static = search.values(options, 0)
    sign = sign_of(colour)
    prices = Prices(sign * static.equities[PRESENT], static.chances, np.zeros(len(options), int))
    # Where a game can be worth many points, every difference is larger.
    scale = max(search.rules.max_points / USUAL_MAX_POINTS, 1)
    leaders = np.arange(len(options))
    for plies, stage in enumerate(stages, 1):
        leaders = leaders[np.argsort(-prices.equities[leaders], kind="stable")]
        behind = prices.equities[leaders[0]] - prices.equities[leaders]
        close = int((behind <= stage.margin * scale).sum())
        leaders = leaders[: min(max(close, FEWEST_COMPARED), stage.most)]
        chosen = np.array(list(dict.fromkeys([*leaders.tolist(), *include])))
        deeper = search.values(options.take(chosen), plies)
        equities = sign * deeper.equities[PRESENT]
        # Each ply shifts all equities a little, so the dropped options keep their distance.
        prices.equities[:] += equities[: len(leaders)].max() - prices.equities[leaders[0]]
        prices.equities[chosen] = equities
        prices.chances[chosen] = deeper.chances
        prices.plies[chosen] = plies
    return prices


def best_first(equities: Reals, played: States) -> NDArray[np.intp]:
    """Where the game is decided and all plays are equal, the natural one comes first."""
    mine = played["mover"]
    home = mine[:, : HOME_POINTS + 1].sum(axis=1)
    behind = equities.max() - equities
    return np.lexsort((-home, -mine[:, OFF], np.where(behind < TIE / 10, 0, behind)))
