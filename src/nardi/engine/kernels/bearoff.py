"""Reading the bear-off tables, once both sides are all home."""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardi.game.kernels.packed_rules import MARGIN, PackedRules
from nardi.game.kernels.scoring import SINGLE, points_lost
from nardi.game.kernels.state import HOME_POINTS, OFF, ROLL, WHITE, Board, State
from nardi.game.kernels.steps import all_home
from nardi.game.sides import MAX_CHECKERS
from nardi.jit import inner, kernel

Floats = NDArray[np.float32]

# A home's number adds one term for each point, by how many checkers stand on it or above it.
# Every step lowers the number, and homes with fewer checkers come first.
TERMS = np.array(
    [
        [comb(above + lower, lower + 1) for above in range(MAX_CHECKERS + 1)]
        for lower in reversed(range(HOME_POINTS))
    ]
)

# The last axis of `Tables.two_sided`: the mover's chance, then money equities by who has the cube.
WIN, CENTRED, OWNED, UNOWNED = range(4)


class Tables(NamedTuple):
    unfinished: Floats  # [home, n]: the chance that checkers are left after n rolls
    none_off: Floats  # [home, n]: the chance that n rolls cannot take a checker off
    checkers_left: Floats  # [home, n, k]: the chance of k left after n rolls; for margins only
    two_sided: Floats  # [mover's home, opponent's home, 4], for the last few checkers


@kernel
def is_bearoff(rules: PackedRules, state: State) -> bool:
    """Whether the mover is about to roll, and the rest of the game is a plain bear-off."""
    all_are_home = all_home(state.mover) and all_home(state.opponent)
    return all_are_home and state.phase == ROLL and _is_plain_race(rules)


@kernel
def bearoff_chances(tables: Tables, rules: PackedRules, state: State, out: Floats) -> None:
    """The mover's chances in a bear-off: entry k is that of scoring k - `rules.max_points`."""
    mine, theirs = _number(rules, state.mover), _number(rules, state.opponent)
    draw = rules.max_points
    for index in range(2 * draw + 1):
        out[index] = 0
    if _only_single_wins(rules, state) and max(mine, theirs) < len(tables.two_sided):
        out[draw + SINGLE] = tables.two_sided[mine, theirs, WIN]
        out[draw - SINGLE] = 1 - tables.two_sided[mine, theirs, WIN]
        return
    undecided = 1.0
    for sign in (1, -1):
        loser = state.opponent if sign > 0 else state.mover
        winner_is_white = (state.colour == WHITE) == (sign > 0)
        # How many more rolls the loser gets than the winner needs.
        lead = (rules.last_roll != 0 and winner_is_white) - (sign > 0)
        homes = (mine, theirs) if sign > 0 else (theirs, mine)
        undecided -= _add_wins(tables, rules, homes, loser, lead, sign, out)
    if rules.last_roll:
        out[draw] = max(undecided, 0.0)


@inner
def two_sided_homes(rules: PackedRules, state: State, homes: int) -> tuple[int, int]:
    """A state's place in a two-sided table of so many homes, or -1 and -1 if it has none."""
    if _only_single_wins(rules, state) and _is_plain_race(rules):
        mine, theirs = _number(rules, state.mover), _number(rules, state.opponent)
        if min(mine, theirs) >= 0 and max(mine, theirs) < homes:
            return mine, theirs
    return -1, -1


@inner
def _only_single_wins(rules: PackedRules, state: State) -> bool:
    both_have_borne_off = state.mover[OFF] > 0 and state.opponent[OFF] > 0
    return bool(both_have_borne_off and rules.scoring != MARGIN and not rules.last_roll)


@inner
def _is_plain_race(rules: PackedRules) -> bool:
    """With every checker home all dice can be played, so none are ever handed over."""
    ladders = rules.ladder_from_roll != 0 and rules.ladder_at_home != 0
    head_is_home = rules.head_limit != 0 and rules.head <= HOME_POINTS
    return not (ladders or head_is_home or rules.giveaway | rules.frozen_home | rules.extra_roll)


@inner
def _number(rules: PackedRules, board: Board) -> int:
    """A side's row in the tables, or -1 if it is not all home."""
    number, above = 0, 0
    for point in range(HOME_POINTS, OFF, -1):
        above += board[point]
        number += TERMS[point - 1, above]
    return number if above + board[OFF] == rules.checkers else -1


@inner
def _add_wins(
    tables: Tables,
    rules: PackedRules,
    homes: tuple[int, int],
    loser: Board,
    lead: int,
    sign: int,
    out: Floats,
) -> float:
    """Add one side's wins of each size to `out`, and return their sum."""
    winners_home, losers_home = homes
    wins, mars, playing = 0.0, 0.0, 1.0
    for rolls in range(tables.unfinished.shape[1] - 1):
        finishes = playing - tables.unfinished[winners_home, rolls]
        playing = tables.unfinished[winners_home, rolls]
        answers = max(rolls + lead, 0)
        chance = finishes * tables.unfinished[losers_home, answers]
        wins += chance
        if rules.scoring == MARGIN:
            _add_margins(tables, losers_home, answers, chance, rules.max_points, sign, out)
        elif loser[OFF] == 0 and answers < tables.none_off.shape[1]:
            mars += min(chance, finishes * tables.none_off[losers_home, answers])
        if playing == 0:
            break
    if rules.scoring != MARGIN:
        out[rules.max_points + sign * SINGLE] += max(wins - mars, 0.0)
        if mars > 0:
            out[rules.max_points + sign * points_lost(rules, loser)] += mars
    return wins


@inner
def _add_margins(
    tables: Tables, home: int, rolls: int, chance: float, draw: int, sign: int, out: Floats
) -> None:
    row = min(rolls, tables.checkers_left.shape[1] - 1)
    if chance > 0:
        share = chance / tables.unfinished[home, row]
        for left in range(1, draw + 1):
            out[draw + sign * left] += share * tables.checkers_left[home, row, left]
