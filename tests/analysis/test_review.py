"""Exact figures come from the last rolls of a bear-off, where no network has a say."""

import json

import pytest
from support.matches import SHORT_MAT, random_match
from support.moments import at

from nardi.analysis.review import review_decision, review_match
from nardi.analysis.review.phases import phase_of
from nardi.analysis.review.reviewer import Reviewer
from nardi.engine.engine import Engine
from nardi.errors import NardiError
from nardi.formats.ids.reading import read_moment
from nardi.formats.matches import read_match
from nardi.game.rules.files import variant_ids
from nardi.game.scoring.cube import Cube
from nardi.game.state.actions import Double, Pass, Roll, Take
from nardi.i18n import Message
from nardi.parallel import open_executor


def reviewed(text, **options):
    return review_match(
        read_match(text.encode()), **{"level": "expert", "recheck": False, **options}
    )


def loss(moment, action):
    return review_decision(Engine(moment.rules), moment, action).loss


def test_the_cube_on_the_last_roll_is_judged_exactly():
    # Checkers on 5 and 2 come off with 19 rolls in 36, and on 3 and 2 with 25.
    close, strong = at("backgammon", "5 2 / 1"), at("backgammon", "3 2 / 1")
    assert loss(close, Roll((6, 5))) == pytest.approx(2 / 36, abs=1e-4)
    assert loss(close, Double()) == 0
    assert loss(strong.after(Double()), Take()) == 0
    assert loss(strong.after(Double()), Pass()) == pytest.approx(1 - 2 * 14 / 36, abs=1e-4)


def test_there_is_nothing_to_judge_in_a_forced_play_or_without_the_cube():
    engine, forced = Engine(level="expert"), at("backgammon", "2 1 / 6", "6-5")
    assert review_decision(engine, forced, forced.legal_plays[0]) is None
    assert (
        review_decision(engine, at("backgammon", "5 2 / 1", cube=Cube(2, 1)), Roll((2, 1))) is None
    )


@pytest.mark.parametrize(
    ("position", "action", "counted"),
    [("5 2 / 1", Roll(), True), ("6:2 / 1", Roll(), False), ("6:2 / 1", Double(), True)],
)
def test_an_obvious_cube_decision_counts_only_when_it_is_got_wrong(position, action, counted):
    assert review_decision(Engine(), at("backgammon", position), action).counted is counted


@pytest.mark.parametrize("score", [(0, 4), (4, 0)], ids=["trailer", "dead cube"])
def test_a_double_that_is_made_and_its_answer_count_even_where_nothing_hangs_on_them(score):
    moment, engine = at("backgammon", "1 / 6:3", match_length=5, score=score), Engine()
    double = review_decision(engine, moment, Double())
    assert double.choices[0].equity == pytest.approx(double.choices[1].equity, abs=1e-5)
    assert double.counted
    assert review_decision(engine, moment.after(Double()), Pass()).counted
    assert not getattr(review_decision(engine, moment, Roll()), "counted", False)


def test_the_double_and_the_take_after_the_crawford_game_count(shared):
    review = review_match(read_match(shared / "inputs/matches/post-crawford.mat"))
    assert [player.cube.decisions for player in review.players] == [1, 1]


def test_dice_that_were_saved_with_a_position_are_no_cube_decision_and_no_luck():
    review = reviewed("Variant: backgammon\nA position 3 2 / 1\nA 21:")
    assert (list(review.moves), review.players[0].luck) == ([], 0)


def test_gnu_backgammons_saved_position_has_no_cube_decision(shared):
    review = review_match(read_match(shared / "inputs/matches/saved-position.sgf"))
    assert not list(review.moves)


def test_plays_are_counted_within_one_of_extreme_gammons_own_count(shared):
    review = review_match(read_match(shared / "matches/three-formats.xg"), recheck=False)
    assert [player.checker.decisions for player in review.players] == pytest.approx([85, 64], abs=1)


def test_a_play_that_changes_nothing_does_not_count():
    moment = at("backgammon", "6:3 5:3 / 1", "2-1")
    assert not review_decision(Engine(), moment, moment.legal_plays[0]).counted


ENDING = """Variant: backgammon
A position 3 2 / 1
A 21: 3/2 2/off
B doubles
A takes
B 65: 1/off
"""


def test_ratings_luck_and_result_of_an_ending_are_those_worked_out_by_hand():
    first, second = reviewed(ENDING, level="master").players
    # Not doubling lost 14/36, and taking a certain loss lost 1. The play changed nothing.
    assert (first.cube.decisions, first.checker.decisions) == (2, 0)
    assert first.overall.pr == pytest.approx(500 * (14 / 36 + 1) / 2, abs=0.05)
    assert first.labels == {"blunder": 2}
    assert first.luck == pytest.approx(-1 - 14 / 36, abs=1e-4)
    assert (first.result, second.result) == (-2, 2)
    assert first.luck_adjusted == pytest.approx(-2 + 50 / 36, abs=1e-4)
    assert second.luck_adjusted == pytest.approx(-first.luck_adjusted)
    assert (second.overall.decisions, second.overall.pr) == (1, 0)  # a double always counts


def test_every_part_of_a_review_has_a_short_repr():
    review = reviewed(ENDING, level="master")
    move = review.flagged[0]
    assert [repr(each) for each in (review, review.games[0], review.players[0], move)] == [
        "<MatchReview backgammon for money: 'Player 1' PR 347.2, 'Player 2' PR 0.0>",
        "<GameReview at 0-0: 5 decisions, 2 flagged>",
        "<PlayerReview 'Player 1': PR 347.2 over 2 decisions>",
        "<MoveReview game 1, turn 1: No double, blunder, loses 0.389>",
    ]
    assert repr(move.decision) == "<DecisionReview No double, blunder, loses 0.389>"


@pytest.mark.parametrize(
    "wrong",
    [{"match": "a.mat"}, {"level": ["master"]}, {"plies": "2"}, {"progress": 1}, {"pool": 4}],
)
def test_an_argument_of_a_wrong_type_is_named_in_our_own_error(wrong):
    with pytest.raises(NardiError, match=f"^{next(iter(wrong))} must be"):
        review_match(**{"match": read_match(ENDING.encode()), **wrong})


def test_in_a_match_luck_is_in_chances_of_winning_it():
    review = reviewed("Variant: backgammon\nLength: 1\nA position 3 2 / 1\nA 65: 3/off 2/off")
    assert review.players[0].luck == pytest.approx(11 / 36, abs=1e-4)
    assert review.players[0].luck_adjusted == pytest.approx(25 / 36, abs=1e-4)
    assert [move.chance for move in review.moves] == [pytest.approx(1)]


@pytest.mark.parametrize("variant", ["backgammon", "long", "crazy-gulbar", "matador", "gul-bara"])
def test_the_luck_of_all_36_throws_adds_up_to_nothing(variant):
    match = random_match(variant, 5, seed=2, actions=60, odd=0)
    reviewer = Reviewer(match.rules, "expert", None, recheck=False)
    before_rolls = [moment for moment, action in match.history() if isinstance(action, Roll)]
    for moment in before_rolls[:8] + before_rolls[-2:]:
        throws = [Roll((first, second)) for first in range(1, 7) for second in range(1, 7)]
        lucks = [luck.worth for throw in throws if (luck := reviewer.luck(moment, throw))]
        assert sum(lucks) == pytest.approx(0, abs=1e-6)
        assert any(lucks) or moment.opening


def test_only_what_is_flagged_is_checked_again_one_ply_deeper():
    quick, checked = (list(reviewed(SHORT_MAT, recheck=on).moves) for on in (False, True))
    assert {move.decision.plies for move in quick} == {0}
    was_flagged = [bool(move.decision.label) for move in quick]
    assert any(was_flagged)
    assert [move.decision.plies for move in checked] == was_flagged


@pytest.mark.parametrize("recheck", [True, False])
def test_grandmaster_rolls_out_only_what_master_finds_to_lose_something(recheck, monkeypatch):
    moment = at("backgammon", "9 8 6:2 5 3 / 9 7 6:2 4 3", "4-1")
    best, second, *_ = (each.play for each in Engine().rank(moment))
    reviewer, asked, rank = Reviewer(moment.rules, "grandmaster", None, recheck), [], Engine.rank
    monkeypatch.setattr(
        Engine,
        "rank",
        lambda self, *a, **k: asked.append((self.level, self.plies)) or rank(self, *a, **k),
    )
    reviewer.review((moment, best))
    reviewer.review((moment, second))
    assert asked == [("master", 2), ("master", 2), ("grandmaster", 2)]
    assert (reviewer.level, Reviewer(moment.rules, "grandmaster", 1, recheck).level) == (
        "grandmaster",
        "master",
    )


def test_a_clear_no_double_gets_no_second_look_but_a_double_does():
    position = "24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5"
    moment = at("backgammon", position, match_length=7, score=(2, 5))
    advice = Engine("backgammon").cube(moment)
    assert 0.06 < advice.no_double - advice.doubled < 0.14
    reviewer = Reviewer(moment.rules, "master", None, recheck=True)
    assert reviewer.review((moment, Roll((2, 1)))).decision.plies == 2
    assert reviewer.review((moment, Double())).decision.cube == advice
    hurried = Reviewer(moment.rules, "master", None, recheck=False)
    assert hurried.review((moment, Double())).decision.cube == Engine(plies=2).cube(moment)


def test_an_illegal_play_is_labelled_and_explained_but_not_counted():
    review = reviewed("Variant: long\n65: 24/18 24/19\n21: 24/21")
    illegal = review.flagged[0].decision
    assert (illegal.label, illegal.counted, illegal.text(illegal.played)) == (
        "illegal", False, "24/19 24/18",
    )  # fmt: skip
    assert "Head rule" in str(illegal.reasons[0])
    assert len(list(review.moves)) == 2


@pytest.mark.parametrize("variant", variant_ids())
def test_any_game_gives_a_review_that_is_json_and_points_back_at_the_match(variant):
    match = random_match(variant, 0, seed=4, actions=40, odd=0.03)
    data = json.loads(
        json.dumps(review_match(match, "expert", recheck=False).to_dict(), allow_nan=False)
    )
    decisions = [decision for game in data["games"] for decision in game["decisions"]]
    assert decisions
    for decision in decisions:
        moment, _ = list(match.games[decision["game"]].history())[decision["index"]]
        assert read_moment(decision["id"]) == moment
        assert 0 <= decision["chance"] <= 1
        assert decision["reasons"] or not decision["label"]
        for reason in decision["reasons"]:
            assert str(Message(reason["template"], **reason["params"])) == reason["text"]
    for index, player in enumerate(data["players"]):
        counted = [d["loss"] for d in decisions if d["player"] == index and d["counted"]]
        assert player["pr"] == pytest.approx(500 * sum(counted) / len(counted), abs=0.01)
        assert sum(phase["decisions"] for phase in player["phases"].values()) == len(counted)


def test_threads_give_the_same_review_and_progress_reaches_the_end():
    told = []
    with open_executor(2) as pool:
        shared = reviewed(SHORT_MAT, pool=pool, progress=lambda *figures: told.append(figures))
    assert shared.to_dict() == reviewed(SHORT_MAT).to_dict()
    assert told[-1] == (len(told), len(told))


@pytest.mark.parametrize(
    ("variant", "position", "phase"),
    [
        ("backgammon", "24:2 13:4 8:3 6:4 5:2 / 24:2 13:5 8:3 6:5", "opening"),
        ("backgammon", "20:2 10:3 7:4 6:4 5:2 / 21:2 9:5 8:3 4:5", "middle"),
        ("backgammon", "9 6:2 / 8 3", "race"),
        ("backgammon", "6:2 / 24 3", "bearoff"),
        ("long", "24:12 20 19 18 / 24:12 20 19 18", "opening"),
    ],
)
def test_the_phase_follows_from_the_board(variant, position, phase):
    assert phase_of(at(variant, position)) == phase
