import pytest

from nardi import Engine, Moment, Resign, Roll, load_rules, read_moment
from nardi.engine.search import short_rollouts

CLOSE = Moment.from_position("backgammon", "24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5", "43")


@pytest.fixture
def brief(monkeypatch):
    monkeypatch.setattr(short_rollouts, "GAMES_A_ROUND", 12)
    monkeypatch.setattr(short_rollouts, "MOST_GAMES", 24)
    monkeypatch.setattr(short_rollouts, "ROLLS_PLAYED", 3)


def test_close_plays_are_rolled_out_and_the_answer_is_always_the_same(brief):
    ranked = Engine(level="grandmaster").rank(CLOSE)
    assert ranked == Engine(level="grandmaster", jobs=2, seed=5).rank(CLOSE)
    assert Engine(level="grandmaster").choose(CLOSE) == ranked[0].play
    assert 2 <= sum(play.games > 0 for play in ranked) <= 5
    assert ranked[0].equity != Engine().rank(CLOSE)[0].equity


def test_no_games_are_spent_where_the_search_leaves_no_doubt():
    clear = Moment.from_position("backgammon", CLOSE.position, "31")
    assert Engine(level="grandmaster").rank(clear) == Engine().rank(clear)
    start = Moment.from_position("backgammon", CLOSE.position)
    assert Engine(level="grandmaster").cube(start) == Engine().cube(start)


def test_an_included_play_is_rolled_out_and_changes_no_other(brief):
    engine = Engine(level="grandmaster")
    ranked = engine.rank(CLOSE, ["6/2 6/3"])
    (included,) = (each for each in ranked if str(each.play) == "6/3 6/2")
    assert included.games == ranked[0].games
    assert ranked[0] == engine.rank(CLOSE)[0]


def test_plays_that_all_lead_to_a_cash_are_ranked_by_their_chances():
    moment = read_moment("N1_long_cube-geometric_1DaAAaAaA3BdabbCaA1aaA2_w0_play63_2m_7-2-4_72c7")
    ranked = Engine(moment.rules, "grandmaster").rank(moment)
    tied = [play for play in ranked if play.games and play.equity > ranked[0].equity - 0.001]
    assert len(tied) > 1
    assert ranked[0].chances.win == max(play.chances.win for play in tied)


def test_a_resignation_is_answered_without_rollouts(monkeypatch):
    monkeypatch.delattr(short_rollouts, "play_trials")
    offered = CLOSE.after(Resign(1 - CLOSE.player, 1))
    assert Engine(level="grandmaster").choose(offered) == Engine().choose(offered)


def test_a_close_cube_in_a_short_race_gets_its_exact_equities():
    moment = Moment.from_position("backgammon", "5 2 / 1:2")
    advice = Engine(level="grandmaster").cube(moment)
    assert advice.games > 0
    assert (advice.no_double, advice.double_take) == pytest.approx((2 / 36, 4 / 36), abs=1e-5)


@pytest.mark.parametrize("variant", ["long-doubling", "matador", "crazy-gulbar", "khachapuri"])
def test_it_plays_every_kind_of_decision(variant, brief):
    rules = load_rules(variant)
    moment, engine = Moment.start(rules, 5).after(Roll((2, 1))), Engine(rules, "grandmaster")
    moment = moment.after(Roll((4, 3)))
    for _ in range(3):
        action = engine.choose(moment)
        assert action in moment.legal_actions
        moment = moment.after(Roll((5, 5)) if action == Roll() else action)
