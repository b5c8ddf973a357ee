"""Playing one position out many times at once. A pure function of its arguments.

Each roll's luck is its value less the average roll's. That has a mean of zero however poor the
network is, so taking it off the result keeps the mean and removes most of the variance.
"""

from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from nardi.engine.advice import TIE
from nardi.engine.cube.model import PRESENT, can_double, row_of
from nardi.engine.cube.payoffs import Reals, sign_of
from nardi.engine.levels import Stage
from nardi.engine.search.batches import best_options
from nardi.engine.search.expectimax import Search, Values
from nardi.game.kernels.chance import set_roll_of_each
from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.rolls import ROLL_COUNT, ROLL_OF_THROW, ROLLS
from nardi.game.kernels.state import BLACK, NAME_DOUBLE, OVER, PLAY, WHITE, States
from nardi.game.turn.packing import as_states
from nardi.parallel import stop_if_abandoned

Numbers = NDArray[np.intp]

LONGEST_GAME = 5000
"""A game that has had this many rolls is evaluated where it stands."""

_STRATIFIED_ROLLS = 2


@dataclass(frozen=True)
class Line:
    """Where games begin: after a play, or after a cube decision."""

    search: Search
    state: bytes
    cube_decided: bool = False  # the mover rolls first, without another cube decision


@dataclass(frozen=True)
class Trials:
    """Some numbered games of one line. The same numbers get the same dice in every line."""

    line: Line
    games: range
    seed: int
    stages: tuple[Stage, ...] = ()  # the look-ahead inside the games
    truncate: int | None = None
    searched_rolls: int = LONGEST_GAME  # later rolls are played with no look-ahead


def play_trials(trials: Trials) -> Reals:
    """[game, 1 + result]: White's equity, and then White's chances, with the luck taken off."""
    games = _Games(trials)
    later_dice = np.random.default_rng([trials.seed, 1, trials.games.start])
    for turn in count():
        stop_if_abandoned()
        playing = np.flatnonzero((games.states["phase"] != OVER) & ~games.passed)
        if turn == (trials.truncate or LONGEST_GAME) or not len(playing):
            break
        if turn == trials.searched_rolls:
            games.stages = ()
        if turn < _STRATIFIED_ROLLS:
            throws = _stratified(trials, turn)
        else:
            throws = later_dice.integers(len(ROLL_OF_THROW), size=len(trials.games))
        may_double = turn > 0 or not trials.line.cube_decided
        for cube, which in games.by_cube(playing):
            games.take_turn(cube, which, ROLL_OF_THROW[throws[which]], may_double)
    return games.results()


def mean_chances(totals: Reals) -> Reals:
    """White's chances, from the sum of some games' results."""
    # Taking off the luck can leave a rare result just below zero.
    counts = np.maximum(totals[1:], 0)
    return np.asarray(counts / counts.sum())


def _stratified(trials: Trials, turn: int) -> Numbers:
    """Every 36 games hold each throw once, and every 1,296 each pair of first two throws."""
    numbers, size = np.array(trials.games), len(ROLL_OF_THROW)
    order = np.random.default_rng([trials.seed, 0, turn]).permutation(size)
    return np.asarray(order[(numbers + turn * (numbers // size)) % size])


class _Games:
    """Games in progress. Each cube is known by its row, as `cube.model` numbers them."""

    def __init__(self, trials: Trials) -> None:
        search, size = trials.line.search, len(trials.games)
        self.stages = trials.stages
        self._searches = {PRESENT: search}
        self._cubes = np.full(size, PRESENT)
        self._totals = np.zeros((size, 1 + search.stakes.payoffs.shape[1]))
        self.states = as_states(
            self._play_on(search, as_states(trials.line.state)).tobytes() * size
        )
        self.passed = np.zeros(size, bool)

    def by_cube(self, games: Numbers) -> list[tuple[int, Numbers]]:
        cubes = self._cubes[games]
        return [(cube, games[cubes == cube]) for cube in sorted(set(cubes.tolist()))]

    def take_turn(self, cube: int, games: Numbers, rolls: Numbers, may_double: bool) -> None:
        search, states = self._searches[cube], self.states.take(games)
        after, values = search.rolled(states)
        expected = values.average()
        rows = np.full(len(games), PRESENT)
        if may_double and search.stakes.has_cube:
            self._use_cube(cube, games, states, expected, rows)
        each = np.arange(len(games))
        thrown, rolling = each * ROLL_COUNT + rolls, ~self.passed[games]
        luck = values.equities[rows, thrown] - expected.equities[rows, each]
        self._totals[games, 0] -= luck * rolling
        self._totals[games, 1:] -= (values.chances[thrown] - expected.chances) * rolling[:, None]
        if not self.stages:
            self.states.put(games, after.take(thrown))
            return
        set_roll_of_each(pack(search.rules), states, ROLLS[rolls])
        self.states.put(games[rolling], states.compress(rolling))
        for now, which in self.by_cube(games[rolling]):
            self.states.put(which, self._play_on(self._searches[now], self.states.take(which)))

    def results(self) -> Reals:
        for cube, games in self.by_cube(np.flatnonzero(~self.passed)):
            ends = self._searches[cube].values(self.states.take(games), 0)
            self._totals[games] += np.column_stack([ends.equities[PRESENT], ends.chances])
        return self._totals

    def _use_cube(
        self, cube: int, games: Numbers, states: States, seen: Values, rows: Numbers
    ) -> None:
        """Double where that is right. A pass ends the game; a take changes its entry of `rows`."""
        search = self._searches[cube]
        seen = search.undoubled(states, len(self.stages)) if len(self.stages) > 1 else seen
        for colour in (WHITE, BLACK):
            if not search.stakes.access[colour]:
                continue
            sign, row, cash = sign_of(colour), row_of(1, 1 - colour), search.stakes.cash[colour, 0]
            if_taken = sign * seen.equities[row]
            gain = np.minimum(if_taken, sign * cash) - sign * seen.equities[PRESENT]
            doubles = (gain > TIE) & (states["colour"] == colour) & can_double(search.rules, states)
            passes = doubles & (if_taken > sign * cash)
            self.passed[games[passes]] = True
            self._totals[games[passes], 0] += cash
            self._totals[games[passes], 1:] += seen.chances[passes]
            if (takes := doubles & ~passes).any():
                turned = row_of((cube + 1) // 2 + 1, 1 - colour)
                self._searches.setdefault(turned, search.doubled(colour))
                self._cubes[games[takes]], rows[takes] = turned, row

    def _play_on(self, search: Search, states: States) -> States:
        """Make the decisions of these games until dice must be thrown."""
        if not self.stages:
            return search.evaluator.settle(states, search.stakes.utility)[0]
        while len(due := np.flatnonzero(np.isin(states["phase"], (PLAY, NAME_DOUBLE)))):
            states.put(due, best_options(search, states.take(due), self.stages)[0].following)
        return states
