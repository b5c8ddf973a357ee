"""Which of two players is stronger: cubeless games in pairs, with the seats swapped and the same
dice, so that much of the luck cancels. A referee can subtract most of the rest.
"""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from nardi.arena.players import PlayerSpec, read_network, read_player
from nardi.arena.playout import DiceTable, play_out
from nardi.engine.evaluation.evaluator import Evaluator
from nardi.engine.evaluation.network import Network
from nardi.engine.evaluation.registry import network_path
from nardi.errors import NardiError
from nardi.game.rules.options import Rules
from nardi.parallel import Pool, per_worker

MAX_GAMES = 100_000_000


@dataclass(frozen=True, eq=False)
class DuelResult:
    """A's side of a duel. The arrays have a row for each pair: A as White, then A as Black."""

    points: NDArray[np.int8]
    luck: NDArray[np.float32]  # zero without a referee
    seconds: float

    @property
    def games(self) -> int:
        return self.points.size

    @property
    def ppg(self) -> float:
        """Points a game, less the luck."""
        return _estimate(self.points - self.luck)[0]

    @property
    def ci95(self) -> float:
        """Half the width of the 95% interval around `ppg`; infinite after a single pair."""
        return _estimate(self.points - self.luck)[1]

    def to_dict(self) -> dict[str, Any]:
        raw_ppg, raw_ci95 = _estimate(self.points)
        figures = {
            "games": self.games,
            "ppg": self.ppg,
            "ci95": self.ci95,
            "games_per_second": self.games / self.seconds,
            "raw_ppg": raw_ppg,
            "raw_ci95": raw_ci95,
            "wins": int((self.points > 0).sum()),
            "losses": int((self.points < 0).sum()),
            "draws": int((self.points == 0).sum()),
        }
        return {key: None if value == math.inf else value for key, value in figures.items()}


@dataclass(frozen=True)
class Duel:
    """All that a worker needs to play any part of a duel."""

    rules: Rules
    players: tuple[PlayerSpec, PlayerSpec]
    games: int
    seed: int
    referee: Network | None

    @classmethod
    def between(
        cls, rules: Rules, a: str | Path, b: str | Path, games: int, seed: int, luck: bool | Path
    ) -> "Duel":
        _check_games(games)
        rules.expect_one_game()
        players = read_player(a, rules), read_player(b, rules)
        weights = network_path(rules) if luck is True else luck
        referee = read_network(weights, rules) if weights else None
        return cls(rules, players, games + games % 2, seed % 2**64, referee)

    @property
    def needs_processes(self) -> bool:
        return any(player.holds_gil for player in self.players)

    def run(self, pool: Pool, progress: Callable[[int], object] | None = None) -> DuelResult:
        started, parts = time.perf_counter(), []
        with closing(pool.map(self._play_chunk, range(0, self.games // 2, self._pairs))) as chunks:
            for part in chunks:
                parts.append(part)
                if progress:
                    progress(part[0].size)
        points, luck = map(np.concatenate, zip(*parts, strict=True))
        return DuelResult(points, luck, time.perf_counter() - started)

    @property
    def _pairs(self) -> int:
        return min(player.pairs_per_chunk for player in self.players)

    def _play_chunk(self, first_pair: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
        rng = np.random.default_rng([self.seed, first_pair])
        lines, whites = np.divmod(np.arange(min(2 * self._pairs, self.games - 2 * first_pair)), 2)
        seeds = rng.integers(2**63, size=2).tolist()
        referee = per_worker(Evaluator, self.rules, self.referee) if self.referee else None
        with (
            self.players[0].seat(self.rules, seeds[0]) as a,
            self.players[1].seat(self.rules, seeds[1]) as b,
        ):
            games = play_out(self.rules, (a, b), whites, DiceTable(self.rules, lines, rng), referee)
        for_a = np.array([1, -1])
        points, luck = games.points.reshape(-1, 2) * for_a, games.luck.reshape(-1, 2) * for_a
        return points.astype(np.int8), luck.astype(np.float32)


def duels_of(
    rules: Rules, a: str | Path, b: str | Path, games: int, seed: int, luck: bool | Path
) -> list[Duel]:
    """A duel for each game of a mixed match, with the pairs dealt out in turn; else just one."""
    _check_games(games)
    pairs = range((games + 1) // 2)
    return [
        Duel.between(game, a, b, 2 * share, seed + (place << 48), luck)
        for place, game in enumerate(rules.games)
        if (share := len(pairs[place :: len(rules.games)]))
    ]


def run_duels(
    duels: Sequence[Duel], pool: Pool, progress: Callable[[int], object] | None = None
) -> DuelResult:
    results = [each.run(pool, progress) for each in duels]
    return DuelResult(
        np.concatenate([result.points for result in results]),
        np.concatenate([result.luck for result in results]),
        sum(result.seconds for result in results),
    )


def duel(
    rules: Rules,
    a: str | Path,
    b: str | Path,
    games: int,
    *,
    seed: int = 0,
    pool: Pool | None = None,
    luck: bool | Path = False,
    progress: Callable[[int], object] | None = None,
) -> DuelResult:
    """Play A against B. A player is a weights file or a name that `nardi duel` takes.

    An odd number of games is rounded up. With `luck`, the game's network, or the one in that
    file, subtracts the luck of each roll. `progress` is told of each lot of games as it ends.
    """
    return run_duels(duels_of(rules, a, b, games, seed, luck), pool or Pool(), progress)


def _check_games(games: int) -> None:
    if not 1 <= games <= MAX_GAMES:
        raise NardiError(f"a duel has from 1 to {MAX_GAMES:,} games, not {games}")


def _estimate(pairs: NDArray[Any]) -> tuple[float, float]:
    """The games of a pair are not independent, so the pairs are the sample."""
    means = pairs.mean(axis=1, dtype=np.float64)
    if len(means) < 2:
        return float(means[0]), math.inf
    stderr = means.std(ddof=1) / math.sqrt(len(means))
    return float(means.mean()), float(stderr * stdtrit(len(means) - 1, 0.975))
