"""A trend is claimed when there is one, and hardly ever when there is none."""

import numpy as np

from nardi.library.decisions.trends import Sample, trend


def sample(random, matches, pr):
    """Matches of uneven size and form, in which a few decisions lose nearly all."""
    decisions = random.integers(10, 200, matches)
    mistakes = random.binomial(decisions, 0.15)
    loss = random.gamma(mistakes, pr / 500 / 0.15) * random.lognormal(0, 0.3, matches)
    sums = decisions, loss, decisions**2, loss**2, loss * decisions
    return Sample(matches, mistakes.sum(), *(each.sum() for each in sums))


def trends(matches, earlier, later):
    random = np.random.default_rng(1)
    pairs = (
        (sample(random, matches, earlier), sample(random, matches, later)) for _ in range(1000)
    )
    return [trend(*pair, tests=1) for pair in pairs]


def test_a_steady_player_is_seldom_told_of_a_trend():
    for matches in (5, 20, 200):
        assert trends(matches, 10, 10).count("unclear") >= 935


def test_a_real_change_is_found_and_has_the_right_direction():
    assert trends(30, 12, 7).count("better") > 900 and trends(30, 7, 12).count("worse") > 900


def test_four_matches_a_half_are_too_few_whatever_they_show():
    assert set(trends(4, 40, 2)) == {"too_few"}
