import numpy as np
import pytest
from scipy import stats

from nardi.analysis.dice import power
from nardi.analysis.dice.fairness import SIGNIFICANCE, judge_throws
from nardi.analysis.dice.methods import CLASSICAL, SEQUENTIAL
from nardi.formats.dice_logs.throws import Throws


def singles(faces):
    return Throws(tuple((int(face),) for face in faces))


def pairs(faces):
    return Throws(tuple(map(tuple, np.reshape(faces, (-1, 2)).tolist())))


def two_players(faces):
    return Throws.grouped([("Anna", pairs(faces[:100])), ("Boris", pairs(faces[100:]))])


def throw(count, share, random, tests=None):
    size = count if tests is None else (tests, count)
    return random.choice(np.arange(1, 7), size, p=[(1 - share) / 5] * 5 + [share])


def failing(report):
    return {(check.name, check.group) for check in report.checks if check.corrected < SIGNIFICANCE}


@pytest.mark.parametrize("written", [singles, pairs, two_players])
def test_fair_dice_are_called_unfair_in_at_most_5_percent_of_tests(written):
    tests = throw(200, 1 / 6, np.random.default_rng(1), tests=600)
    verdicts = [judge_throws(written(faces)).verdict for faces in tests]
    assert 0 < verdicts.count("unfair") <= 0.05 * len(verdicts)


@pytest.mark.parametrize("count", [100, 200])
@pytest.mark.parametrize("share", [1 / 6, 0.20, 0.25, 0.30])
@pytest.mark.parametrize("level", [0.03, 0.05])
def test_the_power_that_is_worked_out_matches_the_simulated_one(count, share, level):
    counts = np.random.default_rng(2).multinomial(count, [(1 - share) / 5] * 5 + [share], 40_000)
    found = np.mean(stats.chisquare(counts, axis=1).pvalue < level)
    assert power.power(count, share, level, CLASSICAL) == pytest.approx(found, abs=0.012)


@pytest.mark.parametrize("sequential", [False, True])
def test_the_bias_that_a_report_calls_findable_is_found_four_times_in_five(sequential):
    random = np.random.default_rng(3)
    share = judge_throws(singles(throw(200, 1 / 6, random)), sequential).findable_share
    tests = throw(200, share, random, tests=600)
    found = np.mean(
        [judge_throws(singles(faces), sequential).verdict == "unfair" for faces in tests]
    )
    assert found == pytest.approx(0.8, abs=0.04)


def is_ever_unfair(faces, sequential):
    rolls = singles(faces).rolls
    looks = (Throws(rolls[:count]) for count in range(30, len(rolls) + 1, 10))
    return any(judge_throws(look, sequential).verdict == "unfair" for look in looks)


def test_a_fair_die_that_is_watched_for_500_throws_is_rarely_ever_called_unfair():
    dice = throw(500, 1 / 6, np.random.default_rng(7), tests=120)
    assert np.mean([is_ever_unfair(faces, sequential=True) for faces in dice]) <= 0.05
    assert np.mean([is_ever_unfair(faces, sequential=False) for faces in dice[:30]]) > 0.05


@pytest.mark.parametrize("chances", [[1 / 6] * 6, [1 / 6, 5 / 6], [1 / 2, 1 / 2]])
def test_the_sequential_ratio_is_a_martingale_for_fair_dice(chances):
    """So Ville's inequality holds for any number of looks. The counts keep the ratio above 1."""
    counts = np.array([60] + [10] * (len(chances) - 1))
    following = [1 / SEQUENTIAL.p_value(counts + one, chances) for one in np.eye(len(chances))]
    ratio = 1 / SEQUENTIAL.p_value(counts, chances)
    assert ratio > 100
    assert np.dot(chances, following) == pytest.approx(ratio)


def test_all_the_tests_that_a_growing_log_ever_gets_share_one_chance_of_a_false_alarm():
    random, sessions, weights = np.random.default_rng(8), {}, {}
    for number in range(1, 13):
        sessions[str(number)] = (pairs if number % 2 else singles)(throw(40, 1 / 6, random))
        log = Throws(Throws.join(sessions.values()).rolls, groups=sessions, is_log=True)
        for check in judge_throws(log, sequential=True).checks:
            test = check.name, number if check.name == "difference" else check.group
            assert weights.setdefault(test, check.weight) == check.weight
    assert 0.9 < sum(weights.values()) <= 1


def test_the_further_throws_that_a_report_asks_for_give_that_power():
    report = judge_throws(Throws(tally=(17, 17, 17, 17, 16, 16)))
    bias = next(bias for bias in report.biases if bias.share == 0.20)
    counts = np.random.default_rng(4).multinomial(
        100 + bias.more_throws, [0.16] * 5 + [0.2], 20_000
    )
    assert np.mean(stats.chisquare(counts, axis=1).pvalue < SIGNIFICANCE) == pytest.approx(
        0.8, abs=0.015
    )
    assert f"record {bias.more_throws} more throws" in " ".join(map(str, report.summary()))


def test_a_tally_has_one_test_and_so_no_correction():
    report = judge_throws(Throws(tally=(25, 25, 25, 25, 40, 60)))
    assert report.p_value == pytest.approx(stats.chi2.sf(31.0, 5))
    assert report.verdict == "unfair"
    assert "Face 6 strays most: 60 throws, against 33.3" in str(report.summary()[1])


def test_even_faces_do_not_hide_doubles_or_runs():
    faces = np.random.default_rng(5).permutation(np.tile(np.arange(1, 7), 17))
    assert failing(judge_throws(pairs(np.repeat(faces, 2)))) == {("doubles", None)}
    assert failing(judge_throws(singles(np.sort(faces)))) == {("repeats", None), ("runs", None)}


def test_writing_the_higher_die_first_changes_nothing():
    rolls = throw(200, 1 / 6, np.random.default_rng(6)).reshape(-1, 2)
    assert judge_throws(pairs(rolls)).checks == judge_throws(pairs(-np.sort(-rolls))).checks


def test_two_biases_that_cancel_are_found_in_each_player():
    low, high = Throws(tally=(40, 20, 20, 20, 20, 0)), Throws(tally=(0, 20, 20, 20, 20, 40))
    report = judge_throws(Throws.grouped([("Anna", low), ("Boris", high)]))
    assert failing(report) == {("faces", "Anna"), ("faces", "Boris"), ("difference", None)}


def test_a_handful_of_throws_gets_no_verdict():
    report = judge_throws(singles([6])).to_dict()
    assert (report["verdict"], report["counts"]) == ("too few", [0, 0, 0, 0, 0, 1])
