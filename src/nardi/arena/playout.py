"""Play many cubeless games at once: in each round, every player answers for a batch of them."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from nardi.arena.kernels.decisions import end_deadlocked
from nardi.engine.evaluation.evaluator import Evaluator
from nardi.errors import NardiError
from nardi.game.kernels.chance import set_roll_of_each
from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.plays import new_plays
from nardi.game.kernels.rolls import ROLL_CHANCES, ROLLS, opening_chances
from nardi.game.kernels.scoring import white_points_of_each
from nardi.game.kernels.state import OFF, OVER, ROLL, States, start_states
from nardi.game.rules.options import Rules
from nardi.parallel import stop_if_abandoned

Numbers = NDArray[np.int64]

MAX_DECISIONS = 20_000
DEADLOCK_CHECK_EVERY = 64
ROLLS_DRAWN_AT_ONCE = 64


class Player(Protocol):
    def __call__(self, states: States, /) -> States:
        """Make the one play, or name the one double, that is due in each state."""


class Games(NamedTuple):
    """How each game went, from White's side."""

    points: Numbers
    luck: NDArray[np.float64]  # what the dice gave White, in points; zero without a referee
    rolls: Numbers
    mars: NDArray[np.bool_]  # the game was won before the loser had borne off a checker


class DiceTable:
    """Endless rolls, as indexes into ROLLS. Games on the same line get the same dice.

    Each colour has its own sequence, so an extra roll in one game does not shift the other side's.
    """

    def __init__(self, rules: Rules, lines: Numbers, rng: np.random.Generator) -> None:
        self._lines, self._rng = lines, rng
        self._opening = opening_chances(rules.opening_roll)
        self._table = self._draw()
        self._table[:, 0, 0] = rng.choice(len(ROLLS), len(self._table), p=self._opening)
        self.used = np.zeros((len(lines), 2), np.int64)

    def chances(self, games: Numbers) -> NDArray[np.float64]:
        """The chance of each roll, for the next throw in each of these games."""
        return np.where(self.used[games].any(axis=1, keepdims=True), ROLL_CHANCES, self._opening)

    def throw(self, games: Numbers, colours: NDArray[np.int8]) -> Numbers:
        turns = self.used[games, colours]
        if turns.max() == self._table.shape[2]:
            self._table = np.concatenate([self._table, self._draw()], axis=2)
        self.used[games, colours] = turns + 1
        return self._table[self._lines[games], colours, turns]

    def _draw(self) -> Numbers:
        shape = (int(self._lines.max()) + 1, 2, ROLLS_DRAWN_AT_ONCE)
        return self._rng.choice(len(ROLLS), shape, p=ROLL_CHANCES)


def play_out(
    rules: Rules,
    players: Sequence[Player],
    whites: Numbers,
    dice: DiceTable,
    referee: Evaluator | None = None,
    starts: States | None = None,
) -> Games:
    """Play a game for each entry of `whites`, which says which of the two players is White."""
    packed, plays, luck = pack(rules), new_plays(), np.zeros(len(whites))
    states = start_states(rules.start, len(whites)) if starts is None else starts.copy()
    for round_number in range(1, MAX_DECISIONS):
        stop_if_abandoned()
        rolling = np.flatnonzero(states["phase"] == ROLL)
        if len(rolling):
            before, chances = states.take(rolling), dice.chances(rolling)
            rolls = dice.throw(rolling, before["colour"])
            if referee is not None:
                luck[rolling] += _luck(referee, before, rolls, chances)
            set_roll_of_each(packed, before, ROLLS[rolls])
            states.put(rolling, before)
        movers = np.where(states["phase"] == OVER, -1, states["colour"] ^ whites)
        if movers.max() < 0:
            return _summarise(rules, states, luck, dice)
        for seat, player in enumerate(players):
            if len(due := np.flatnonzero(movers == seat)):
                states.put(due, player(states.take(due)))
        if round_number % DEADLOCK_CHECK_EVERY == 0:
            end_deadlocked(packed, states, plays)
    raise NardiError(f"a game had not ended after {MAX_DECISIONS:,} decisions")


def _luck(
    referee: Evaluator, states: States, rolls: Numbers, chances: NDArray[np.float64]
) -> NDArray[np.float64]:
    """The roll's value less the average roll's. Its mean is zero however poor the referee is."""
    values = (referee.replies(states)[1] * referee.points).sum(axis=2, dtype=np.float64)
    luck: NDArray[np.float64] = values[np.arange(len(rolls)), rolls]
    luck -= (values * chances).sum(axis=1)
    return luck


def _summarise(rules: Rules, states: States, luck: NDArray[np.float64], dice: DiceTable) -> Games:
    points = np.zeros(len(states), np.int64)
    white_points_of_each(pack(rules), states, points)
    fewer_off = np.minimum(states["mover"][:, OFF], states["opponent"][:, OFF])
    return Games(points, luck, dice.used.sum(axis=1), (fewer_off == 0) & (points != 0))
