import numpy as np
import pytest

from nardi import Engine, Moment, load_rules, read_moment
from nardi.engine.cube.pricing import stakes_at
from nardi.engine.search.expectimax import Search
from nardi.engine.search.sampled_correction import corrected_chances
from nardi.training.trainer import new_network

RULES = load_rules("backgammon")
POINTS = np.arange(-3, 4)


def look(text, network):
    """White's points by one ply, and by one ply with what lies beyond it."""
    moment = Moment.from_position(RULES, text, colour=0)
    search = Search(RULES, network, stakes_at(moment, network, cubeless=True))
    chances = search.undoubled(moment.state, 1).chances
    return chances[0], corrected_chances(search, moment.state, chances, 1)[0]


def test_it_finds_a_win_that_a_blind_network_cannot_see():
    # White's last checker is off in three rolls or so, and Black needs at least four.
    searched, seen = look("20 / 3:5 2:5 1:4", new_network(RULES, (64,)))
    assert abs(searched @ POINTS) < 0.3
    assert seen[4:].sum() > 0.8


def test_it_adds_nothing_where_the_tables_are_exact():
    searched, seen = look("6 5 4 3:2 / 6 4:2 2", Engine(RULES).network)
    assert seen == pytest.approx(searched, abs=1e-6)


def test_a_close_cube_gets_the_same_answer_every_time_and_from_either_seat():
    text = "24:2 13:5 8:2 6:4 5:2 / 24:2 13:5 8:3 6:5"
    answers = [
        Engine(RULES).cube(
            Moment.from_position(RULES, text, colour=colour, match_length=5, score=(1, 3))
        )
        for colour in (0, 1, 0)
    ]
    assert answers[0].plies == 3
    assert answers[2] == answers[0]
    assert answers[1].double_take == pytest.approx(answers[0].double_take, abs=1e-4)
    assert sum(answers[0].chances.by_result) == pytest.approx(1)


def test_a_full_outside_prime_is_a_cash():
    # The straggler cannot escape, and with the rest at home a gammon is too rare to play on for.
    moment = read_moment("XGID=a--------BBBBBBAAA-----gg-:0:0:1:00:0:0:0:0:10")
    advice = Engine(RULES).cube(moment)
    assert advice.chances.win > 0.8
    assert advice.no_double <= advice.double_pass
    assert str(advice.verdict) == "Double, pass"
