"""`grandmaster`: short rollouts with look-ahead, for the choices that a search leaves open.

All the options get the same dice, and the seed is fixed, so a question has one answer. Games are
played in rounds, and stop for an option once it is unlikely to be better than the leader.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from nardi.engine.advice import TIE, Chances, CubeAdvice
from nardi.engine.cube.payoffs import Reals, sign_of
from nardi.engine.levels import Stage
from nardi.engine.search.cube_action import cube_lines
from nardi.engine.search.expectimax import Search, distinct_states
from nardi.engine.search.ranking import Prices, best_first, margin_scale
from nardi.engine.search.trials import Line, Trials, mean_chances, play_trials
from nardi.game.kernels.options import Options
from nardi.game.rules.options import Rules
from nardi.game.state.moment import Moment
from nardi.parallel import Pool

CANDIDATES = Stage(most=5, margin=0.04)
"""Which options are rolled out, after the search."""
OPEN_CUBE = 0.12
"""A cube decision is rolled out if doubling, or taking, gains or loses less than this."""
LOOK_AHEAD = (Stage(most=3, margin=0.04, runner_up=False),)
"""Inside the games, close plays are searched one ply."""
ROLLS_PLAYED = 7
GAMES_A_ROUND, MOST_GAMES = 72, 432
FEWEST_CUBE_GAMES = 144
CLEARLY_BEHIND = 2.0  # standard errors
NEGLIGIBLE = 0.001
SEED = 0


def roll_out_options(
    search: Search, options: Options, prices: Prices, include: Collection[int] = ()
) -> None:
    """Correct the prices of one decision's leading options, and of those in `include`.

    Games begin where the turn ends, since many plays of a ladder's rung end in one position.
    """
    scale, order = margin_scale(search.rules), best_first(options, prices)
    ends, end_of = distinct_states(
        search.evaluator.settle(options.following, search.stakes.utility)[0]
    )
    searched = np.full(len(ends), -np.inf)
    np.maximum.at(searched, end_of, prices.equities)
    close = order[searched.max() - prices.equities[order] <= CANDIDATES.margin * scale]
    rivals = list(dict.fromkeys(end_of[close].tolist()))[: CANDIDATES.most]
    if len(rivals) < 2:
        return
    sign = sign_of(int(options.played["colour"][0]))
    results: dict[int, Reals] = {}
    while len(rivals) > 1 and len(results.get(rivals[0], ())) < MOST_GAMES:
        running = list(dict.fromkeys([*rivals, *end_of[list(include)].tolist()]))
        lines = [Line(search, ends[i : i + 1].tobytes()) for i in running]
        more = _play_more(search.pool, lines, [results.get(i) for i in running])
        results.update(zip(running, more, strict=True))
        best = max(rivals, key=lambda i: sign * results[i][:, 0].mean())
        gains = {i: sign * (results[i][:, 0] - results[best][:, 0]) for i in rivals if i != best}
        rivals = [best, *(i for i, gain in gains.items() if _may_exceed(gain, NEGLIGIBLE * scale))]
    leader = sign * results[rivals[0]][:, 0]
    prices.equities[:] += leader.mean() - searched.max()
    for end, games in results.items():
        # An option that stopped early is compared with the leader over the same dice.
        gain = (sign * games[:, 0] - leader[: len(games)]).mean()
        if abs(gain) < NEGLIGIBLE * scale and searched[end] > searched[rivals[0]] - TIE:
            gain = 0  # noise must not break a tie, as between plays that all lead to a cash
        elif len(games) < len(leader):
            gain = min(gain, -NEGLIGIBLE * scale)
        rows, chances = end_of == end, mean_chances(games.sum(axis=0))
        prices.equities[rows], prices.games[rows] = leader.mean() + gain, len(games)
        prices.chances[rows], prices.cubeless[rows] = chances, sign * chances @ search.stakes.final


def roll_out_cube(search: Search, moment: Moment, searched: CubeAdvice) -> CubeAdvice:
    """The cube action by short rollouts, unless the search has left no doubt."""
    scale = margin_scale(search.rules)
    if not searched.available or searched.closest_gap >= OPEN_CUBE * scale:
        return searched
    lines, sign = cube_lines(search, moment), sign_of(moment.colour)
    results = _play_more(search.pool, lines, [None] * len(lines))
    while len(results[0]) < MOST_GAMES:
        kept, taken = (sign * games[:, 0] for games in results[:2])
        doubled = taken if taken.mean() < searched.double_pass else searched.double_pass
        gaps = doubled - kept, taken - searched.double_pass
        is_open = any(_may_exceed(-np.sign(gap.mean()) * gap, NEGLIGIBLE * scale) for gap in gaps)
        if not is_open and len(kept) >= FEWEST_CUBE_GAMES:
            break
        results = _play_more(search.pool, lines, results)
    no_double, double_take, *beavered = (sign * float(games[:, 0].mean()) for games in results)
    return replace(
        searched,
        no_double=no_double,
        double_take=double_take,
        double_beaver=beavered[0] if beavered else None,
        chances=Chances.of(mean_chances(results[0].sum(axis=0)), moment.colour),
        games=len(results[0]),
    )


def _play_more(pool: Pool, lines: Sequence[Line], so_far: Sequence[Reals | None]) -> list[Reals]:
    """Each line's results, with one more round of games."""
    done = 0 if so_far[0] is None else len(so_far[0])
    games = range(done, done + GAMES_A_ROUND)
    searched = _rolls_searched(lines[0].search.rules)
    alone = (replace(line, search=replace(line.search, pool=Pool())) for line in lines)
    trials = (Trials(line, games, SEED, LOOK_AHEAD, ROLLS_PLAYED, searched) for line in alone)
    played = pool.map(play_trials, trials)
    return [
        new if old is None else np.concatenate([old, new])
        for old, new in zip(so_far, played, strict=True)
    ]


def _rolls_searched(rules: Rules) -> int:
    """Without hitting nearly every play has close rivals, and a ladder is up to six plays."""
    if rules.ladder_from_roll:
        return 1
    return ROLLS_PLAYED if rules.hitting else 3


def _may_exceed(sample: Reals, threshold: float) -> bool:
    """Whether the true mean could well be above the threshold."""
    stderr = sample.std(ddof=1) / np.sqrt(len(sample))
    return bool(sample.mean() + CLEARLY_BEHIND * stderr > threshold)
