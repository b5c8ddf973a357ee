"""What the engine must know of pins, the mother and primes."""

import numpy as np
import pytest

from nardi import Engine, Moment, NardiError, Rollout, load_rules, rollout_plays
from nardi.engine.evaluation.context import inputs_of
from nardi.engine.evaluation.registry import network_path
from nardi.engine.kernels.inputs import BOARD_INPUTS, v2, v3, v4
from nardi.engine.levels import LEVELS
from nardi.training.trainer import adapted


def inputs(variant, position):
    return inputs_of(Engine(variant).network, Moment.from_position(variant, position).state)[0]


def test_portes_is_played_by_backgammons_network_and_has_no_triple_win():
    portes, backgammon = (Engine(name, "expert") for name in ("portes", "backgammon"))
    assert (portes.version, portes.notice) == (backgammon.version, None)
    position = "6:5 5:5 4:5 / bar:2 24:4 13:9"
    own, other = (
        engine.evaluate(Moment.from_position(engine.rules, position)).chances.by_result
        for engine in (portes, backgammon)
    )
    assert other[-1] > 0.05
    assert own[-1] == pytest.approx(other[-1] + other[-2], abs=1e-5)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_pins_the_mother_to_win(level):
    moment = Moment.from_position("plakoto", "12:5 10:5 8:4 7 / 24 12:7 10:7", "42")
    after = moment.after(Engine("plakoto", level, seed=1).choose(moment))
    assert (after.result.winner, after.result.points) == (0, 2)


def test_two_pinned_mothers_are_a_draw_that_the_engine_takes_and_foresees():
    position = "24p 12:7 10:6 7 / 24 12:7 10:6 1"
    engine, moment = Engine("plakoto"), Moment.from_position("plakoto", position, "42")
    best = rollout_plays(engine, moment, settings=Rollout(games=8, truncate=2, seed=1))[0]
    assert best.play.after.pinned == ({24}, {24})
    assert best.chances.by_result == pytest.approx([0, 0, 1, 0, 0])
    assert engine.evaluate(Moment.from_position("plakoto", position)).chances.by_result[2] > 0.4


def test_a_pinned_checker_keeps_the_game_out_of_the_bear_off_tables():
    # The other 14 are nearly off, but they wait while the opponent bears off from behind the pin.
    moment = Moment.from_position("plakoto", "23p 2:7 1:7 / 6:4 5:4 4:3 3:2 2:2")
    engine = Engine("plakoto", "expert")
    assert engine.evaluate(moment).equity < -1.5
    assert engine.resignation(moment) is None


def test_once_all_are_home_the_tables_play_plakoto():
    found = Engine("plakoto", "expert").evaluate(Moment.from_position("plakoto", "1:4 / 1"))
    assert found.chances.win == pytest.approx(1 / 6, abs=1e-6)


def test_the_network_is_told_which_rolls_pin_and_that_one_pinner_holds_a_point():
    # The blots are on my 18 and 12. A 6 pins on 18, and so do 5-1, 4-2, 3-3 and 2-2.
    shots = inputs("plakoto", "24:15 / 24:13 13 7")[BOARD_INPUTS + v4.SHOTS :] * 16
    assert (shots[18 - 1], shots[12 - 1]) == (17, 3)
    # The checker on my 18 now pins one of mine, which also stops 6-6 and 3-3.
    shots = inputs("plakoto", "24:14 18p / 24:13 13 7")[BOARD_INPUTS + v4.SHOTS :] * 16
    assert (shots[18 - 1], shots[12 - 1]) == (0, 1)


def test_the_network_is_told_how_long_a_pin_can_be_kept():
    # One of the two on 10 must stay. The other has 4 pips to home, and the one on 8 has 2.
    timing = inputs("plakoto", "10:2 8 2:12 / 24:14 15p")[BOARD_INPUTS + v4.TIMING :]
    assert timing[1] * 32 == 4 + 2


def test_the_network_is_told_of_the_first_checker_and_of_primes():
    # From 15, the first checker passes the opponent's start with 4 pips, and a 3 lands on it.
    first = inputs("fevga", "24:14 15 / 24:15")[v2.INPUTS + v3.FIRST_CHECKER :]
    assert first[:2].tolist() == [1, 4 / 8]
    assert np.flatnonzero(first[3:9]).tolist() == [3 - 1]
    assert not inputs("fevga", "24:14 11 / 24:15")[v2.INPUTS + v3.FIRST_CHECKER]
    # The opponent's 9 to 4 are my 21 to 16, and three of mine are behind them.
    prime = inputs("fevga", "24:2 22 5:12 / 24:9 9 8 7 6 5 4")[v2.INPUTS + v3.PRIME :]
    assert prime[:4].tolist() == [1, 1, 1, 3 / 8]


@pytest.mark.parametrize(
    ("options", "network"),
    [
        ({"mother": False}, "plakoto"),
        ({"start": "24:2 13:5 8:3 6:5", "extra_roll": True, "cube": "geometric"}, "plakoto"),
        ({"mother": False, "pinning": False, "hitting": True}, "backgammon"),
    ],
)
def test_only_house_rules_with_pins_borrow_plakotos_network(options, network):
    assert network_path(load_rules("plakoto", **options)).stem == network


def test_a_network_that_cannot_see_pins_neither_plays_nor_learns_them():
    plakoto, backgammon = load_rules("plakoto"), Engine("backgammon").network
    with pytest.raises(NardiError, match="backgammon cannot play plakoto"):
        Engine(plakoto, weights=backgammon)
    with pytest.raises(NardiError, match="only one of them has pins"):
        adapted(backgammon, plakoto)
