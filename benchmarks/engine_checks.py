"""Opening plays against Open Sage, bear-offs against GNU Backgammon, and the engine's memory."""

import os
import subprocess
import sys
from itertools import combinations

import numpy as np

from benchmarks import _sage
from benchmarks._gnubg_bearoff import database_chances
from benchmarks.common import parser, table
from nardi import Engine, Moment, Position


def main() -> None:
    quick = parser(__doc__).parse_args().quick
    megabytes = _peak_megabytes(plies=2 if quick else 4)
    engine = Engine("backgammon", cubeless=True)
    rolls = list(combinations(range(6, 0, -1), 2))[: 1 if quick else None]
    openings = [_opening(engine, dice) for dice in rolls]
    print(table(["roll", "master", "loss"], [[*row[:2], f"{row[2]:.4f}"] for row in openings]))
    print(
        f"\nLargest loss against Open Sage's best opening play: {max(r[2] for r in openings):.4f}"
    )
    count = 50 if quick else 2000
    wins, gammons = _bearoff_differences(count)
    print(f"Largest difference from GNU Backgammon in {count:,} bear-offs: {wins:.5f} in wins")
    print(f"and {gammons:.5f} in gammons.")
    print(f"Peak memory of a deep hint on all cores: {megabytes:.0f} MB")


def _opening(engine: Engine, dice: tuple[int, int]) -> tuple[str, str, float]:
    moment = Moment.from_position(engine.rules, Position.start(engine.rules), dice)
    play = engine.rank(moment)[0].play
    return f"{dice[0]}-{dice[1]}", str(play), _sage.losses(moment, [play.after])[0]


def _bearoff_differences(count: int) -> tuple[float, float]:
    """In every other position one side has no checker off, so that gammons are common."""
    engine, rng = Engine("backgammon", "expert", cubeless=True), np.random.default_rng(1)
    wins, gammons = [], []
    for number in range(count):
        sizes = rng.permutation([rng.integers(1, 16), 15 if number % 2 else rng.integers(1, 16)])
        homes = [rng.multinomial(size, rng.dirichlet([1] * 6)).tolist() for size in sizes]
        mover, opponent = ((15 - sum(home), *home, *[0] * 19) for home in homes)
        moment = Moment.from_position(engine.rules, Position(mover, opponent))
        ours, theirs = engine.evaluate(moment).chances, database_chances(moment)
        wins.append(abs(ours.win - theirs.win))
        gammons += [
            abs(ours.win_at_least(2) - theirs.win_gammon),
            abs(ours.lose_at_least(2) - theirs.lose_gammon),
        ]
    return max(wins), max(gammons)


def _peak_megabytes(plies: int) -> float:
    arguments = ["hint", "start", "2-2", "--plies", str(plies), "--match", "25"]
    program = [sys.executable, "-c", "from nardi.cli.main import main; main()", *arguments]
    with subprocess.Popen(program, stdout=subprocess.DEVNULL) as hint:
        _, status, usage = os.wait4(hint.pid, 0)
    if status:
        raise RuntimeError("nardi hint failed")
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


if __name__ == "__main__":
    main()
