"""The manual's tables: how each game tends to go, and long nardi's best second-turn plays."""

from collections import Counter
from functools import partial

import numpy as np

from benchmarks.common import ROOT, Estimate, parser, table
from nardi.arena.players import read_player
from nardi.arena.playout import DiceTable, Games, play_out
from nardi.engine.engine import Engine
from nardi.engine.evaluation.evaluator import Evaluator
from nardi.engine.rollout import Rollout, candidates, rollout_plays
from nardi.game.kernels.rolls import ROLL_CHANCES, ROLLS
from nardi.game.position import Position
from nardi.game.rules.files import game_ids, load_rules
from nardi.game.state.actions import Roll
from nardi.game.state.moment import Moment
from nardi.parallel import open_executor

PAGE = ROOT / "docs" / "guide" / "game-figures.md"
ROLL_PAIRS = [(high, low) for high, low in ROLLS.tolist()]
PLAIN_PER_REFEREED = 12
PLAYS_ROLLED_OUT = 3
TRUNCATE = 24

TEXT = """\
# The games in figures

`python -m benchmarks.game_figures --write` makes this page. The judge is our own network for each
game, playing both sides as `expert` without the cube. Intervals are 95%.

## How each game tends to go

The edge is what the player who moves first wins in points a game, over {refereed:,} games with the
luck subtracted. The other columns count {plain:,} games. A mars (gammon) here is any game that ends
before one side has borne off a checker, whatever it scores. Length counts both players' rolls.

{games}

## Long nardi's second turn

Most first turns are forced, so the first real choice is White's second. These are the
{openings} commonest positions in which it comes, each in the mover's own numbers, White first.
Up to {plays} plays of a roll were rolled out for {trials} games, with the luck subtracted, and
evaluated after {truncate} rolls. Where the next best play is behind by less than its interval, the
two cannot be told apart.

{second_turns}
"""


def self_play(variant: str, count: int, refereed: bool) -> Games:
    rules = load_rules(variant)
    referee, games = Evaluator(rules) if refereed else None, np.arange(count)
    dice = DiceTable(rules, games, np.random.default_rng(count))
    with read_player("expert", rules).seat(rules, 0) as expert:
        return play_out(rules, (expert, expert), games * 0, dice, referee)


def game_row(refereed: int, variant: str) -> list[str]:
    judged = self_play(variant, refereed, refereed=True)
    plain = self_play(variant, refereed * PLAIN_PER_REFEREED, refereed=False)
    return [
        f"`{variant}`",
        f"{Estimate.of(judged.points - judged.luck):+.3f}",
        f"{Estimate.of(100 * plain.mars):.1f}",
        f"{Estimate.of(plain.rolls):.1f}",
    ]


def commonest_openings(engine: Engine, count: int) -> list[tuple[Moment, float]]:
    """The likeliest moments after one turn each, with their chances."""
    reached = Counter({Moment.from_position(engine.rules, Position.start(engine.rules)): 1.0})
    for _ in ("White", "Black"):
        before, reached = reached, Counter()
        for moment, chance in before.items():
            for throw, share in zip(ROLL_PAIRS, ROLL_CHANCES.tolist(), strict=True):
                rolled = moment.after(Roll(throw))
                reached[rolled.after(engine.choose(rolled))] += chance * share
    return sorted(reached.items(), key=lambda item: (-round(item[1], 6), str(item[0])))[:count]


def roll_row(engine: Engine, opening: Moment, trials: int, throw: tuple[int, int]) -> list[str]:
    moment, dice = opening.after(Roll(throw)), "{}-{}".format(*throw)
    if len(moment.legal_plays) < 2:
        return [dice, f"`{moment.legal_plays[0]}`" if moment.legal_plays else "none", "forced", ""]
    plays = candidates(engine, moment)[:PLAYS_ROLLED_OUT]
    settings = Rollout(trials, truncate=TRUNCATE, seed=1)
    best, second, *_ = rollout_plays(engine, moment, plays, settings)
    behind = Estimate(best.equity - second.equity, 1.96 * np.hypot(best.stderr, second.stderr))
    return [dice, f"`{best.play}`", f"`{second.play}`", f"{behind:.3f}"]


def page(refereed: int, openings: int, trials: int) -> str:
    engine, sections = Engine("long", "expert"), []
    with open_executor() as pool:
        games = list(pool.map(partial(game_row, refereed), game_ids()))
        for opening, chance in commonest_openings(engine, openings):
            rows = pool.map(partial(roll_row, engine, opening, trials), ROLL_PAIRS)
            plays = table(["roll", "best", "next best", "behind by"], rows)
            sections.append(f"### `{opening.position}` ({chance:.1%} of games)\n\n{plays}")
    return TEXT.format(
        refereed=refereed,
        plain=refereed * PLAIN_PER_REFEREED,
        games=table(["game", "first player's edge", "mars, %", "rolls a game"], games),
        openings=openings,
        plays=PLAYS_ROLLED_OUT,
        trials=trials,
        truncate=TRUNCATE,
        second_turns="\n\n".join(sections),
    )


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("--write", action="store_true", help="replace the page in docs/guide")
    flags.add_argument("--scale", type=int, default=1, help="play this many times as many games")
    given = flags.parse_args()
    text = page(4, 1, 4) if given.quick else page(256 * given.scale, 4, 144 * given.scale)
    if given.write:
        PAGE.write_text(text, encoding="utf-8")
    print(text)


if __name__ == "__main__":
    main()
