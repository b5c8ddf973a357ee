"""Exact figures come from the last rolls of a bear-off, and from arithmetic done by hand."""

import json

import pytest
from support.moments import at

import nardi
from benchmarks._gnubg import Gnubg
from benchmarks.cube_tools import cube_gaps, give_it_our_table, race_gaps
from nardi import Cube, Double, Engine, Roll, count_race, rank_rolls, study_cube
from nardi.cli.main import run

RACE = "6:3 5:3 4:3 3:2 2:2 1 / 6:3 5:3 4:3 3:2 2:2"
BLITZ = "24:2 13:3 8:2 6:3 5:2 4:2 3 / bar 24 13:5 8:3 6:5"
THROWS = [(first, second) for first in range(1, 7) for second in range(1, 7)]


@pytest.fixture(scope="module")
def engine():
    return Engine(level="expert")


def test_for_money_the_take_point_is_a_quarter_dead_and_a_fifth_live(engine):
    study = study_cube(engine, at("backgammon", RACE))
    assert study.take_point == pytest.approx((0.25, 0.2), abs=1e-3)
    assert study.window.doubling_point == pytest.approx(0.5)
    assert study.window.too_good_point is None
    assert study.gammon_values == (0.5, 0.5)


def test_gammons_move_the_window_as_janowskis_formulas_say(engine):
    study = study_cube(engine, at("backgammon", BLITZ))
    chances = study.advice.chances
    won = sum(chances.win_at_least(points) for points in (1, 2, 3)) / chances.win
    lost = sum(chances.lose_at_least(points) for points in (1, 2, 3)) / chances.lose
    expected = (won - 0.5) / (won + lost), (won - 0.5) / (won + lost + 0.5)
    assert study.window.take_point == pytest.approx(expected, abs=1e-3)
    assert study.window.too_good_point == pytest.approx((lost + 1) / (won + lost), abs=1e-4)


def test_a_cube_that_grows_by_one_is_taken_more_lightly_on_2():
    moment = at("long-doubling", RACE, cube=Cube(2, 0)).replace(
        rules=nardi.load_rules("long-doubling", cube="arithmetic")
    )
    # Passing loses 2, and taking wins or loses 3.
    assert study_cube(Engine(moment.rules, "expert"), moment).take_point.dead == pytest.approx(
        1 / 6
    )


def test_under_the_jacoby_rule_gammons_count_only_once_the_cube_is_turned(engine):
    study = study_cube(engine, at("backgammon", BLITZ, jacoby=True))
    assert (study.gammon_values, study.gammon_values_doubled) == ((0, 0), (0.5, 0.5))
    assert study.window.too_good_point is None


def test_the_figures_are_the_movers_whoever_that_is(engine):
    first = at("backgammon", BLITZ, match_length=7, score=(5, 3))
    second = at("backgammon", BLITZ, match_length=7, score=(3, 5), player=1, colour=1)
    one, other = study_cube(engine, first), study_cube(engine, second.after(Double()))
    assert one.take_point == pytest.approx(other.take_point)
    assert one.gammon_values == pytest.approx(other.gammon_values)
    assert one.market_losers == other.market_losers
    assert one.gammon_values_doubled.mover == 0


def test_market_losers_are_the_sequences_after_which_the_engine_would_pass(engine):
    moment = at("backgammon", "6 5 4 3 / 6 4 3 2 1")

    def played(moment, throw):
        # As inside a search, the plays are chosen without the cube.
        rolled = moment.after(Roll(throw))
        return rolled.after(nardi.Engine(level="expert", cubeless=True).choose(rolled))

    def is_lost(after):
        return after.result.winner == 0 if after.is_over else not engine.cube(after).take

    firsts = [played(moment, throw) for throw in THROWS]
    lost = sum(is_lost(m if m.is_over else played(m, t)) for m in firsts for t in THROWS)
    assert 0 < study_cube(engine, moment).market_losers == lost < 1296


@pytest.mark.parametrize(
    "context", [{"cube": Cube(2, 1)}, {"match_length": 5, "score": (2, 4), "crawford": True}]
)
def test_a_cube_that_cannot_be_turned_has_gammon_values_and_no_window(engine, context):
    figures = study_cube(engine, at("backgammon", BLITZ, **context)).to_dict()
    assert figures["take_point"] is figures["window"] is figures["market_losers"] is None
    assert figures["gammon_value"] >= 0


def test_every_score_at_which_the_cube_can_be_turned_gets_its_own_verdict(engine):
    verdicts = dict(nardi.cube_by_score(engine, at("backgammon", BLITZ, player=1), 4))
    assert set(verdicts) == {(mine, theirs) for mine in (2, 3, 4) for theirs in (1, 2, 3, 4)}
    assert verdicts[4, 2] == engine.cube(at("backgammon", BLITZ, match_length=4, score=(0, 2)))
    assert verdicts[4, 2].equity != verdicts[2, 4].equity
    assert not list(nardi.cube_by_score(engine, at("backgammon", BLITZ, cube=Cube(2, 1)), 4))


def test_on_the_last_roll_each_roll_wins_or_loses(engine):
    rolls = rank_rolls(engine, at("backgammon", "5 2 / 1"))
    assert sum(1 + (r.dice[0] != r.dice[1]) for r in rolls if r.equity > 0.999) == 19
    assert rolls[0].luck == pytest.approx(1 - 2 / 36, abs=1e-4)
    assert rolls[-1].equity == pytest.approx(-1, abs=1e-4)


def test_a_roll_that_cannot_be_played_has_no_play_but_an_equity(engine):
    rolls = rank_rolls(engine, at("backgammon", "bar 6:14 / 13:11 6:2 5:2"))
    assert {roll.dice for roll in rolls if not roll.play.steps} == {(6, 6), (6, 5), (5, 5)}


@pytest.mark.parametrize("variant", nardi.variant_ids())
def test_every_game_has_its_rolls_and_its_race(variant):
    start = nardi.Game(variant)
    engine = Engine(start.rules, "expert")
    rolls = rank_rolls(engine, start)
    assert len({roll.dice for roll in rolls}) == 21
    assert sum((1 + (r.dice[0] != r.dice[1])) * r.luck for r in rolls) == pytest.approx(0, abs=1e-6)
    assert count_race(start).keith is None


def test_race_counts_are_those_worked_out_by_hand():
    # Three checkers on the ace point come off in one roll with a double, and otherwise in two.
    counts = count_race(at("long", "1:3 / 7 6 3:4 2:2"))
    assert counts.effective_pips == (pytest.approx(49 / 6 * 11 / 6), None)
    assert counts.keith == (3 + 4 + 3, 29 + 1 + 1 + 2)
    assert count_race(at("kush", "1:3 / 6")).to_dict()["effective_pips"] == [None, None]


def test_the_table_is_the_one_that_the_engine_plays_by(engine):
    table, later = (nardi.match_equity_table(engine, 5, after) for after in (False, True))
    start = nardi.Moment.start("backgammon", 5, (1, 3))
    assert table[4, 2] == pytest.approx(engine.evaluate(start).match_chance) == 1 - table[2, 4]
    assert later[2, 1] > 0.45 > table[2, 1]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda engine: study_cube("master", nardi.Game()), "engine must be an Engine"),
        (lambda engine: rank_rolls(engine, "start"), "expected a Game, Match or Moment"),
        (lambda engine: rank_rolls(engine, at("backgammon", RACE, "65")), "before the roll"),
        (lambda engine: study_cube(Engine("long"), nardi.Game("long")), "without a cube"),
        (lambda engine: nardi.cube_by_score(engine, nardi.Game(), 99), "from 1 to 25"),
        (lambda engine: nardi.match_equity_table(engine, "7"), "from 1 to 25"),
    ],
)
def test_a_question_without_an_answer_is_refused_with_its_cause(engine, call, cause):
    with pytest.raises(nardi.NardiError, match=cause):
        call(engine)


@pytest.mark.needs("gnubg")
def test_gnu_backgammon_gets_the_same_figures_from_the_same_table():
    with Gnubg() as gnubg:
        give_it_our_table(gnubg, 5)
        found = cube_gaps(gnubg, 5) | race_gaps(gnubg, 5)
    assert len(found) == 8
    assert max(abs(gap) for gaps in found.values() for gap in gaps.values()) < 0.002


@pytest.fixture
def printed(capsys):
    def call(*arguments, status=0):
        assert run(arguments) == status
        return capsys.readouterr()[bool(status)]

    return call


def test_the_cube_command_gives_the_window_and_every_score(printed):
    asked = "cube", BLITZ, "--level", "expert", "--scores", "3"
    figures = json.loads(printed(*asked, "--json"))
    assert figures["take_point"] == pytest.approx({"dead": 0.25, "live": 0.2}, abs=1e-3)
    assert figures["gammon_value"] == 0.5
    assert [score["away"] for score in figures["scores"]][:4] == [[2, 1], [2, 2], [2, 3], [3, 1]]
    assert all({"double", "take"} <= score.keys() for score in figures["scores"])
    text = printed(*asked)
    assert f"Market losers: {figures['market_losers']:,} of 1,296" in text
    assert "3-away" in text
    assert "without a cube" in printed("cube", "start", "--variant", "long", status=2)


def test_the_rolls_command_sets_aside_the_dice_of_an_id(printed):
    opening = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
    rolls = json.loads(printed("rolls", opening, "--level", "expert", "--json"))["rolls"]
    assert {roll["dice"]: roll["play"] for roll in rolls}["3-1"] == "8/5 6/5"
    assert "\n6-6 " in printed("rolls", "start", "--level", "expert")


def test_the_race_and_met_commands_print_their_tables(printed):
    assert "Keith's rule for money: redouble, pass." in printed("race", "1:3 / 6:3")
    assert json.loads(printed("race", "start", "--json"))["pips"] == [167, 167]
    table = json.loads(printed("met", "3", "--variant", "long", "--json"))
    assert table["table"][0][2] > table["table"][0][1] > table["table"][0][0] == 0.5
    assert "after Crawford" in printed("met", "3")
