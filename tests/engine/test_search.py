import numpy as np
import pytest

from nardi import Cube, Decision, Engine, Moment, Roll, load_rules, read_moment
from nardi.engine.evaluation.evaluator import Evaluator

ROLLS = [
    ((high, low), (2 - (high == low)) / 36) for high in range(1, 7) for low in range(1, high + 1)
]
MIDDLE_GAME = "24 21 13:4 8:3 6:4 5:2 / 24:2 13:4 11 8:3 6:5"


def plain_expectimax(evaluator, moment, plies):
    """White's points, one moment at a time and through the game's own turn order."""
    if moment.is_over:
        return moment.result.net(moment.white)
    if moment.due.kind is not Decision.ROLL:
        settled = evaluator.settle(moment.state)[0]
        return plain_expectimax(evaluator, Moment.from_state(moment.rules, settled), plies)
    if plies == 0:
        return float(evaluator.evaluate(moment.state)[0] @ evaluator.points)
    return sum(
        chance * plain_expectimax(evaluator, moment.after(Roll(dice)), plies - 1)
        for dice, chance in ROLLS
    )


@pytest.mark.parametrize(
    ("variant", "text"),
    [
        ("backgammon", MIDDLE_GAME),
        ("backgammon", "bar 13:5 8:3 6:6 / 13:3 6:2 5:2 4:2 3:2 2:2 8:2"),
        ("matador", "24:11 18 15 11 9 / 24:11 20 16 14 10"),
        ("crazy-gulbar", "24:11 18 15 11 9 / 24:11 20 16 14 10"),
    ],
)
@pytest.mark.parametrize("colour", [0, 1])
def test_two_plies_equal_a_plain_expectimax(variant, text, colour):
    moment = Moment.from_position(variant, text, colour=colour)
    whites = plain_expectimax(Evaluator(moment.rules), moment, 2)
    found = Engine(variant, plies=2, cubeless=True).evaluate(moment)
    assert found.equity == pytest.approx(-whites if colour else whites, abs=1e-5)
    assert found.chances.points == pytest.approx(found.equity, abs=1e-5)


def test_four_plies_see_to_the_end_of_a_short_race():
    # The opponent is off next turn, so only a roll that takes the checker from 8 off wins.
    moment = Moment.from_position("backgammon", "8 / 1")
    assert Engine(plies=4).evaluate(moment).chances.win == pytest.approx(17 / 36)


def test_a_deep_search_is_the_same_on_any_number_of_cores():
    moment = Moment.from_position("backgammon", MIDDLE_GAME)
    assert Engine(plies=3, jobs=1).cube(moment) == Engine(plies=3, jobs=3).cube(moment)


def test_colour_and_seat_change_nothing_in_backgammon():
    def advice(player, colour):
        moment = Moment.from_position(
            "backgammon",
            MIDDLE_GAME,
            player=player,
            colour=colour,
            match_length=9,
            score=(5, 2) if player else (2, 5),
            cube=Cube(2, player),
        )
        found = Engine(plies=1).cube(moment)
        return found.no_double, found.double_take, found.chances.win

    for player, colour in ((0, 1), (1, 0), (1, 1)):
        assert advice(player, colour) == pytest.approx(advice(0, 0), abs=1e-5)


def test_every_legal_play_is_ranked_once_and_the_best_is_first():
    moment = Moment.from_position("backgammon", MIDDLE_GAME, "2-2")
    ranked = Engine().rank(moment)
    assert sorted(str(entry.play) for entry in ranked) == sorted(map(str, moment.legal_plays))
    assert np.diff([entry.equity for entry in ranked]).max() <= 1e-6
    assert ranked[0].plies >= 2
    assert ranked[-1].plies == 0
    assert ranked[0].play == Engine().choose(moment)


def test_an_included_play_is_searched_to_the_full_depth():
    moment = Moment.from_position("backgammon", MIDDLE_GAME, "2-2")
    engine = Engine(plies=2)
    worst = engine.rank(moment)[-1].play
    [entry] = [entry for entry in engine.rank(moment, [str(worst)]) if entry.play == worst]
    assert entry.plies == 2
    assert entry.equity == pytest.approx(-engine.evaluate(moment.after(worst)).equity, abs=1e-5)


def test_a_decided_game_is_finished_in_the_natural_way():
    moment = Moment.from_position("backgammon", "6 5 2 1 / 6:10", "2-1")
    assert Engine().choose(moment).after.mover[0] == 13


def test_the_matador_names_a_double_that_finishes():
    rolled = Moment.from_position("matador", "6:4 4 3 / 1", "4-3")
    naming = rolled.after(rolled.parse_play("4/off 3/off"))
    ranked = Engine("matador").rank_doubles(naming)
    assert sorted(double.die for double in ranked) == [1, 2, 3, 4, 5, 6]
    assert (ranked[0].die, ranked[0].equity) == (6, pytest.approx(1))
    assert ranked[-1].equity < 0.9


def test_giveaway_keeps_its_checkers_on():
    moment = Moment.from_position(load_rules("giveaway"), "3 1 / 1", "2-1")
    assert Engine("giveaway").rank(moment)[0].equity == pytest.approx(1)


def test_plays_of_equal_equity_are_ranked_by_their_chances():
    moment = read_moment("N1_long_cube-geometric_1DaAAaAaA3BdabbCaA1aaA2_w0_play63_2m_7-2-4_72c7")
    ranked = Engine(moment.rules).rank(moment)
    cashing = [each.chances.win for each in ranked if each.equity == pytest.approx(1)]
    assert len(cashing) > 1
    assert cashing[0] == max(cashing)
    assert Engine(moment.rules).choose(moment) == ranked[0].play
