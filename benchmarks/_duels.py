"""Duels that resume after a stop, and the table that reports them."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from benchmarks.common import remembered, table
from nardi.arena.duel import DuelResult, duel
from nardi.engine.evaluation.registry import network_path
from nardi.game.rules.options import Rules
from nardi.parallel import open_executor

GAMES_A_LOT = 1024


def expert_against(opponent: str | Path, rules: Rules, games: int) -> DuelResult:
    """`expert` against another player, with the luck subtracted."""
    files = [network_path(rules), *([opponent] if isinstance(opponent, Path) else [])]
    weights = [hashlib.sha256(file.read_bytes()).hexdigest() for file in files]

    name = opponent.name if isinstance(opponent, Path) else opponent

    def play(first: int, count: int) -> dict[str, object]:
        with open_executor() as pool:
            lot = duel(rules, "expert", opponent, count, seed=first, pool=pool, luck=True)
        return {"points": lot.points.tolist(), "luck": lot.luck.tolist(), "seconds": lot.seconds}

    lots = [
        remembered((rules.to_dict(), name, weights, lot), lambda lot=lot: play(*lot))
        for lot in ((n, min(GAMES_A_LOT, games - n)) for n in range(0, games, GAMES_A_LOT))
    ]
    points, luck = (np.concatenate([lot[key] for lot in lots]) for key in ("points", "luck"))
    return DuelResult(points, luck, sum(lot["seconds"] for lot in lots))


def duel_table(results: Iterable[tuple[str, DuelResult]]) -> str:
    rows = []
    for name, result in results:
        figures = result.to_dict()
        raw = f"{figures['raw_ppg']:+.3f} ± {figures['raw_ci95']:.3f}"
        rows.append([name, f"{result.games:,}", raw, f"{result.ppg:+.4f} ± {result.ci95:.4f}"])
    return table(["expert against", "games", "points a game", "less the luck"], rows)
