"""How often the dice test calls fair dice unfair, and whether its stated power is true."""

from functools import cache

import numpy as np
from scipy import stats

from benchmarks.common import parser, table
from nardi.analysis.dice.fairness import MIN_THROWS, judge_throws
from nardi.analysis.dice.methods import CLASSICAL
from nardi.formats.dice_logs.throws import Throws

WATCHED = 500
SESSIONS, ROLLS_A_SESSION = 20, 25


def main():
    quick = parser(__doc__).parse_args().quick
    random = np.random.default_rng(1)
    CLASSICAL.p_value = cache(CLASSICAL.p_value)  # the same counts come up again and again
    dice, tests = (5, 50) if quick else (1000, 2000)
    watches = [
        (f"after each of {WATCHED} throws, sequential", dice, ever_unfair_by_throw, True),
        ("the same with the test for one look", dice // 10, ever_unfair_by_throw, False),
        (f"a log after each of {SESSIONS} sessions", dice // 5, ever_unfair_by_session, True),
    ]
    rows = [
        (name, count, share(sum(watch(random, sequential) for _ in range(count)), count))
        for name, count, watch, sequential in watches
    ]
    print(
        table(("a fair die is judged", "dice", "ever called unfair"), rows), end="\n\n", flush=True
    )
    rows = [
        power_row(random, throws, sequential, tests)
        for sequential in (False, True)
        for throws in (30, 100, 200, 500, 2000)
    ]
    print(table(("test", "throws", "share said to be found in 80%", "found"), rows))


def throw(random, count, share_of_sixes=1 / 6):
    chances = [(1 - share_of_sixes) / 5] * 5 + [share_of_sixes]
    return tuple((face,) for face in random.choice(np.arange(1, 7), count, p=chances).tolist())


def ever_unfair_by_throw(random, sequential):
    rolls = throw(random, WATCHED)
    looks = (Throws(rolls[:count]) for count in range(MIN_THROWS, WATCHED + 1))
    return any(judge_throws(look, sequential).verdict == "unfair" for look in looks)


def ever_unfair_by_session(random, sequential):
    sessions = {}
    for number in range(SESSIONS):
        rolls = random.integers(1, 7, (ROLLS_A_SESSION, 2)).tolist()
        sessions[str(number)] = Throws(tuple(map(tuple, rolls)))
        log = Throws(Throws.join(sessions.values()).rolls, groups=sessions, is_log=True)
        if judge_throws(log, sequential).verdict == "unfair":
            return True
    return False


def power_row(random, throws, sequential, tests):
    stated = judge_throws(Throws(throw(random, throws)), sequential).findable_share
    loaded = (Throws(throw(random, throws, stated)) for _ in range(tests))
    found = sum(judge_throws(each, sequential).verdict == "unfair" for each in loaded)
    return "sequential" if sequential else "one look", throws, f"{stated:.1%}", share(found, tests)


def share(hits, count):
    """With its exact 95% interval."""
    low, high = stats.binomtest(hits, count).proportion_ci()
    return f"{hits / count:.1%} ({low:.1%} to {high:.1%})"


if __name__ == "__main__":
    main()
