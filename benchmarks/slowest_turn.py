"""The slowest `master` turn in self-play, with all of its rungs and extra rolls."""

import time
from functools import partial

from benchmarks.common import parser, remembered, table
from nardi import Decision, Engine, Game
from nardi.game.rules.files import game_ids
from nardi.parallel import open_executor


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("--games", type=int, default=100, help="in all, shared among the variants")
    flags.add_argument("--variant", action="append", help="repeatable; by default every game")
    given = flags.parse_args()
    variants = given.variant or (["crazy-gulbar"] if given.quick else game_ids())
    games = 1 if given.quick else -(-given.games // len(variants))
    rows = []
    with open_executor(1 if given.quick else None, processes=True) as pool:
        for variant in variants:
            played = pool.map(partial(_remembered_turns, variant), range(games))
            turns = [seconds for game in played for seconds in game]
            mean = sum(turns) / len(turns)
            rows.append([variant, games, len(turns), f"{mean:.3f}", f"{max(turns):.2f}"])
    print("Seconds of processor time, on one core.\n")
    print(table(["game", "games", "turns", "mean", "slowest"], rows))


def _remembered_turns(variant: str, seed: int) -> list[float]:
    return list(remembered(("turns", variant, seed), lambda: _turns(variant, seed)))


def _turns(variant: str, seed: int) -> list[float]:
    """A turn lasts until the other player must act, so it takes in ladders and extra rolls."""
    engine, game = Engine(variant), Game(variant, seed=seed)
    warm_up = Game(variant, seed=seed)
    while warm_up.due.kind is not Decision.PLAY:
        warm_up.apply(engine.choose(warm_up))
    engine.rank(warm_up)  # loads the kernels
    turns: list[float] = []
    player = None
    while not game.is_over:
        if game.due.player != player:
            player = game.due.player
            turns.append(0)
        started = time.process_time()
        action = engine.choose(game)
        turns[-1] += time.process_time() - started
        game.apply(action)
    return turns


if __name__ == "__main__":
    main()
