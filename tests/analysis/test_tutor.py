"""The tutor's ideas in positions that a coach would use, and the truth of all that it quotes."""

import ast
import os
import re
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

import pytest
from support.matches import FIXTURES
from support.moments import at
from support.tutor_facts import CHECKS, false_sentences, words_of

from nardi import Double, Engine, Match, Message, Pass, Roll, Take, read_match, review_match, xgid
from nardi.analysis import tutor
from nardi.analysis.review import review_decision
from nardi.analysis.review.decisions import Choice, DecisionReview
from nardi.analysis.tutor.comparison import Candidate, Comparison
from nardi.analysis.tutor.explanation import Idea, renumbered
from nardi.analysis.tutor.ideas import getting_round
from nardi.analysis.tutor.plays import explain_play
from nardi.analysis.tutor.stored_sentences import FIRST_RELEASE
from nardi.i18n import catalogue

START = "24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5"
BLITZ = "24:2 13:3 8:2 6:3 5:2 4:2 3 / bar 24 13:5 8:3 6:5"
EXPLANATIONS = int(os.environ.get("TUTOR_EXPLANATIONS", "120"))


def judged(moment, action):
    action = moment.parse_play(action) if isinstance(action, str) else action
    return review_decision(Engine(moment.rules, plies=1), moment, action)


def comparison(moment, played, best):
    engine = Engine(moment.rules, "expert")
    ranked = {each.play.after: each for each in engine.rank(moment)}
    worse, better = (ranked[moment.parse_play(text).after] for text in (played, best))
    candidates = (Candidate(engine, moment, each.play, each.chances) for each in (worse, better))
    return Comparison(*candidates, abs(better.equity - worse.equity))


def compared(moment, played, best):
    """Explains one play against another, whichever the engine prefers."""
    return explain_play(comparison(moment, played, best))


def explained(moment, played, best):
    """As `compared`, as a review whose sentences can be checked."""
    ranked = {each.play.after: each for each in Engine(moment.rules, "expert").rank(moment)}
    found = (ranked[moment.parse_play(text).after] for text in (played, best))
    worse, better = (Choice(each.play, each.equity, each.chances) for each in found)
    review = DecisionReview(moment, "play", worse, (better, worse), True, 0)
    return replace(review, **compared(moment, played, best)._asdict())


def told(decision):
    return " ".join(map(str, decision.reasons))


def templates():
    for path in Path(tutor.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            is_message = isinstance(node, ast.Call) and ast.unparse(node.func).startswith("Message")
            if is_message and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value


def errors_of_weak_players(games):
    for seed in count():
        variant = games[seed % len(games)]
        match = Match(variant, 5 if seed % 4 == 0 else 0, seed=seed)
        engine = Engine(variant, ("beginner", "casual")[seed % 2], seed=seed)
        while not match.is_over and len(match.actions) < 150:
            match.apply(engine.choose(match))
        yield from (move.decision for move in review_match(match, "expert", recheck=False).flagged)


def test_every_quoted_fact_is_what_the_plain_rules_give():
    """TUTOR_EXPLANATIONS=1000 checks more of them."""
    games = ["backgammon", "long", "backgammon", "long-doubling", "backgammon", "gulbar", "crossed"]
    decisions = list(islice(errors_of_weak_players(games), EXPLANATIONS))
    assert [(each.moment, false) for each in decisions if (false := false_sentences(each))] == []
    assert len({reason.template for each in decisions for reason in each.reasons}) > 30


@pytest.mark.parametrize("variant", ["plakoto", "fevga"])
def test_every_quoted_fact_holds_with_pins_and_with_a_first_checker(variant):
    decisions = list(islice(errors_of_weak_players([variant]), EXPLANATIONS // 4))
    assert [(each.moment, false) for each in decisions if (false := false_sentences(each))] == []
    assert len({idea for each in decisions for idea in each.ideas}) > 3


def test_every_sentence_has_a_check_and_none_says_you():
    said = set(templates()) - {sentence.template for sentence in FIRST_RELEASE}
    assert {words_of(template) for template in said} == set(CHECKS)
    assert [template for template in said if re.search(r"(?i)\byour?s?\b", template)] == []


def test_the_manual_lists_every_idea():
    page = (Path(__file__).parents[2] / "docs/guide/analysis.md").read_text("utf-8")
    assert set(re.findall(r"`(\w+)`", page.partition("## The tutor")[2])) == set(Idea)


def test_a_wrong_figure_is_noticed():
    decision = judged(at("backgammon", START, "3-1"), "13/9")
    first = decision.reasons[0]
    wrong = Message(first.template, **first.params | {"point": 4})
    assert false_sentences(decision) == []
    assert false_sentences(replace(decision, reasons=(wrong,))) == [wrong]


@pytest.mark.parametrize(
    ("variant", "position", "dice", "played", "idea"),
    [
        ("backgammon", START, "3-1", "24/20", "make_point"),
        ("backgammon", "24:2 13:5 8:3 6:5 / 24 14 13:5 8:3 6:5", "6-2", "24/16", "hit"),
        ("backgammon", "24 20 13:5 8:3 6:5 / 24:2 13:4 10 8:3 6:5", "4-2", "13/7", "anchor"),
        ("backgammon", "24:2 13:4 7:2 6:3 5:2 / 24:2 13:5 8:3 6:5", "5-5", "13/3(2)", "prime"),
        (
            "backgammon",
            "13:2 8:4 6:4 5:3 4:2 / 24:2 6:3 5:3 4:3 3:2 2:2",
            "2-2",
            "6/4 8/2",
            "safety",
        ),
        ("backgammon", "19:2 16 9:2 6:3 3:2 2:4 1 / 2:2 1:2", "5-1", "19/14 9/8", "save_gammon"),
        (
            "backgammon",
            "13:2 9:2 8:4 7:2 6:4 1 / 21 13:2 10:3 8 6:4 5 4 3:2",
            "5-3",
            "8/3 6/3",
            "tempo",
        ),
        ("backgammon", "6 5:2 4:2 1 / 6:2 5:2", "2-1", "6/4 5/4", "bear_off"),
        ("long", "24:10 19:2 18:2 10 / 24:10 19:2 18:2 10", "2-1", "10/9 19/17", "block_head"),
        ("long", "24:10 19:2 18:2 10 / 24:10 19:2 18:2 10", "2-1", "19/17 18/17", "head"),
        ("long", "12 8 6:3 3:3 2:5 1:2 / 4 3 1", "3-1", "12/9 6/5", "save_gammon"),
    ],
)
def test_the_main_idea_is_the_one_that_a_coach_would_name(variant, position, dice, played, idea):
    decision = judged(at(variant, position, dice), played)
    assert decision.ideas[0] == idea, (decision.best.action, told(decision))
    assert false_sentences(decision) == []


def test_no_checker_is_called_buried_where_the_better_play_goes_as_deep():
    moment = at("backgammon", "8:3 7:3 6:4 4:3 1:2 / 22:2 16 15 6:2 5:3 4:2 3:3 2", "5-2")
    assert "buries" not in told(explained(moment, "7/2 4/2", "8/6 7/2"))


def test_a_point_is_weighed_by_the_wall_that_it_would_give_the_opponent():
    moment = at("long", "24:11 22 18 17 11 / 24:10 22 21:2 8 7", "5-1")
    decision = explained(moment, "24/23 11/6", "24/23 18/13")
    assert "a wall of 4, with 14 checkers" in told(decision)
    assert false_sentences(decision) == []


BOTH_PIN = "18p 15:3 10 6:4 5:3 4:3 / 15p 7 6:4 5:3 4:3 3:3"


@pytest.mark.parametrize(
    ("position", "dice", "played", "best", "idea", "words"),
    [
        (
            "13:2 9:3 8:2 7:3 6:2 5:3 / 24 14:2 10:4 8:4 6:4",
            "6-1", "13/6", "9/8 7/1", "mother", "wins a mars at once",
        ),
        (
            "24:2 9:3 8:2 7:3 6:2 5:3 / 24 14:2 10:4 8:4 6:4",
            "6-1", "9/2", "9/8 7/1", "mother", "has the opposing mother pinned",
        ),
        (
            "24p 13 9:3 8:2 7:3 6:2 5:3 / 24 14:2 10:4 8:4 6:3 1",
            "6-1", "13/6", "9/8 7/1", "mother", "draws the game",
        ),
        (
            "24:4 20:2 9:3 7:3 6:2 1 / 24p 22:2 14:4 10:4 8:4",
            "4-4", "9/5(3) 6/2", "24/20(3) 9/5", "mother", "emptying the head",
        ),
        (
            "24 20:2 18:2 13:3 9:3 7:2 6:2 / 24:4 21:2 14:2 10:2 6:3 4:2",
            "6-4", "13/7 13/9", "24/18 13/9", "mother", "Guard the mother",
        ),
        (
            "24:7 20:2 18:3 9:3 / 24:9 22 19:2 17:2 13",
            "6-4", "24/20 18/12", "24/20 9/3", "deep_pin", "pins a checker on the 3-point",
        ),
        (
            "24:12 19:2 13 / 24:12 19:2 16",
            "5-4", "24/19 24/20", "24/19 13/9", "pin", "pins a checker on the 9-point",
        ),
        (BOTH_PIN, "5-4", "15/11 10/5", "15/6", "keep_pin", "releases the checker on the 10-point"),
        (
            "24:7 18:4 13:4 / 24:7 19:2 10:3 6:3",
            "3-2", "24/21 24/22", "18/13", "deep_pin", "pinned in the opponent's home",
        ),
        # With its last checker outside gone, the side has only the pinning one for a 6.
        (
            "18p 16 10 6:4 5:4 4:4 / 15p 12:3 7 6:4 5:3 4:3",
            "5-5", "16/1 6/1", "6/1(4)", "timing", "force one open",
        ),
    ],
)  # fmt: skip
def test_plakoto_is_explained_by_its_own_ideas(position, dice, played, best, idea, words):
    decision = explained(at("plakoto", position, dice), played, best)
    assert (idea in decision.ideas, words in told(decision)) == (True, True), told(decision)
    assert false_sentences(decision) == []


@pytest.mark.parametrize(
    ("position", "dice", "played", "best", "idea", "words"),
    [
        ("24:14 7 / 24:14 17", "2-1", "7/4", "24/23 24/22", "first_checker", "others are free"),
        # The opposing first checker, on 2, needs 3 pips to pass the head.
        (
            "24:11 23 22 16 9 / 24:14 14",
            "4-3", "16/9", "24/21 24/20", "first_checker", "Hold up",
        ),
        (
            "24:7 19 18 13 11 10 9 8 7 / 24:13 9 8",
            "6-1", "24/17", "13/6", "prime", "13 opposing checkers are locked in",
        ),
    ],
)  # fmt: skip
def test_fevga_is_explained_by_its_own_ideas(position, dice, played, best, idea, words):
    decision = explained(at("fevga", position, dice), played, best)
    assert (idea in decision.ideas, words in told(decision)) == (True, True), told(decision)
    assert false_sentences(decision) == []


def test_five_planted_blunders_in_long_nardi_are_each_flagged_with_an_idea():
    path = FIXTURES / "five-blunders.nardi"
    moves = [line for line in path.read_text().splitlines() if line[:1].isdigit()]
    planted = [turn for turn, line in enumerate(moves, 1) if line.endswith("# blunder")]
    found = {move.number: move.decision for move in review_match(read_match(path)).flagged}
    assert len(planted) == 5
    assert all(found[turn].label == "blunder" and found[turn].ideas for turn in planted)


def test_a_block_that_both_plays_hold_is_no_reason():
    # The hit puts a checker behind the four points, which both plays hold.
    moment = at("backgammon", "13:3 6:3 5:3 4:3 3:3 / 18 6:5 5:5 4:4", "6-2")
    decision = judged(moment, "13/11/5")
    assert (decision.ideas[0], "in a row" in told(decision)) == ("blitz", False)


@pytest.mark.parametrize(
    ("variant", "position", "dice", "played", "best", "said", "unsaid"),
    [
        ("fevga", "24:12 19 16 9 / 24:12 20 18 6", "2-1", "24/23 9/7", "24/23 24/22",
         "Points held in the opponent's way: 6 after", "moves one"),
        ("long", "24:10 22 21 20 14 6 / 24:10 22 20 19 14 11", "5-3", "24/21 14/9", "24/19 14/11",
         "Points held in the opponent's way", "It blocks a"),
        ("fevga", "24:14 13 / 24:11 22 21 15 11", "5-5", "24/19 24/14 13/8", "24/19(3) 13/8",
         "Checkers still on the head: 12 after", "moves one"),
        ("fevga", "22:2 19 18:2 15 14 13 10 5 4 3:2 2:2 / 23:2 18:2 13:4 9 8 5:3 4:2", "4-4",
         "22/14 18/14 13/9", "22/14(2)", "leaves 1 on the 22-point", "gets a checker moving"),
        ("plakoto", "21p 19p 17p 16:2 15 13p 11p 8 3:2 2:2 1:2 / 17p 15:2 14 13 12 10p 8 6 4:3 1:3",
         "4-3", "16/9", "16/12* 15/12", "a pin on the 15-point instead", "gets a checker moving"),
        ("plakoto", "24:10 21 17p 16:3 / 24:10 17:4 8", "5-1", "21/15", "24/19 21/20",
         "Builders", "let go first"),
    ],
)  # fmt: skip
def test_what_the_other_play_achieves_is_not_passed_over(
    variant, position, dice, played, best, said, unsaid
):
    text = told(compared(at(variant, position, dice), played, best))
    assert said in text and unsaid not in text


def test_builders_are_no_reason_with_nobody_to_block():
    moment = at("backgammon", "24:2 13:3 8:2 6:3 5:3 3:2 / 13:6 9 8:2 6:4 4:2", "6-4")
    assert "blocking point" not in told(compared(moment, "24/14", "24/20 13/7"))


def test_a_checker_that_nothing_blocks_is_not_freed():
    moment = at("backgammon", "18 13:4 9:2 8:2 6:3 5 4:2 / 22 15:2 6:2 5:2 3:2 2:5 1", "6-5")
    assert set(compared(moment, "13/2", "18/12 13/8").ideas) == {"builders", "out_of_play"}


def test_a_hit_in_the_home_board_is_not_explained_by_the_race():
    moment = at("backgammon", "13:2 10:2 8:3 7:3 6:5 / 24 21:2 13:3 8:3 6:2 5:2 4:2", "6-1")
    assert "pips" not in told(compared(moment, "13/6", "8/1*"))


@pytest.mark.parametrize(
    ("position", "dice", "played", "best"),
    [
        (
            "15 14:2 9:2 8 7 6:2 5 4:3 3 2 / 23 22:2 13:2 9 5:4 4:3 1:2",
            "3-1",
            "9/8 9/6",
            "15/12 4/3",
        ),
        (
            "19:2 18 17:3 12 8 5:2 3:2 2:2 1 / 16:4 10:2 8 4 3:3 2:2 1:2",
            "5-3",
            "12/7 8/5",
            "17/9",
        ),
    ],
)
def test_a_checker_that_comes_home_on_a_high_point_is_not_buried(position, dice, played, best):
    assert "buries" not in told(compared(at("long", position, dice), played, best))


@pytest.mark.parametrize(
    ("position", "dice", "played", "best", "ahead"),
    [
        (
            "22 20 15:2 14 12 7 6:3 5:2 2:3 / 16 15:2 13:2 12 11 5:4 4 1:3",
            "5-3",
            "12/9 7/2",
            "22/14",
            3,
        ),
        (
            "24 19 16:3 15 14:2 12 9 6 5 4:2 1 / 23 22 20 19 15 14:3 10 5:3 1:3",
            "5-4",
            "14/5",
            "24/20 14/9",
            7,
        ),
    ],
)
def test_opposing_points_in_the_home_need_not_be_passed(position, dice, played, best, ahead):
    (finding,) = getting_round.find(comparison(at("long", position, dice), played, best))
    assert f"it had {ahead} opposing points still to pass" in str(finding.sentences[0])


def test_shots_that_the_opponent_would_not_take_are_not_counted():
    moment = at("backgammon", "24 16 13:3 8:3 7:2 6:5 / 24 20:2 13:2 8:4 6:3 5:3", "3-1")
    decision = judged(moment, "24/23 16/13")
    after = moment.after(decision.played.action)
    rolled = [after.after(Roll((a, b))) for a in range(1, 7) for b in range(1, 7)]
    could = sum(any(play.after.opponent[25] for play in each.legal_plays) for each in rolled)
    (counted,) = (r.params["rolls"] for r in decision.reasons if "hits with" in r.template)
    assert 0 < counted < could - 8


def test_the_rolls_that_make_the_difference_are_given_with_both_replies():
    moment = at("backgammon", "13:2 8:4 6:4 5:3 4:2 / 24:2 6:3 5:3 4:3 3:2 2:2", "2-2")
    data = judged(moment, "6/4 8/2").to_dict()
    assert (data["ideas"][0], data["key_points"][0], data["xgid"]) == ("safety", 2, xgid(moment))
    assert len(data["key_replies"]) == 3
    for reply in data["key_replies"]:
        assert 1 in reply["dice"]
        assert reply["swing"] > data["loss"]
        assert "24/23*" in reply["to_played"]["text"]
        assert "*" not in reply["to_best"]["text"]


def test_where_no_idea_applies_the_checkers_are_named_and_there_is_no_xgid():
    moment = at("giveaway", "24:10 20 19 18:2 9 / 24:10 20 19 18:2 9", "4-1")
    decision = explained(moment, "19/15 18/17", "18/13")
    assert told(decision).startswith("The better play has more checkers on")
    assert (decision.to_dict()["ideas"], decision.to_dict()["xgid"]) == ([], None)


def test_gammons_are_not_mentioned_where_they_do_not_count():
    moment = at("long", "12 8 6:3 3:3 2:5 1:2 / 4 3 1", "3-1", match_length=1)
    assert "mars" not in told(judged(moment, "12/9 6/5"))


@pytest.mark.parametrize(
    ("moment", "action", "idea", "words"),
    [
        (
            at("backgammon", "3 2 / 1"),
            Roll(),
            "market_losers",
            "Double, take: the doubler wins 69.4%",
        ),
        (at("backgammon", "3 2 / 1", doubled=True), Pass(), "take_point", "taker wins 30.6%"),
        (at("backgammon", "2:3 / 6:3", doubled=True), Take(), "take_point", "needs 20%–25%"),
        (at("backgammon", START), Double(), "too_early", "Too early"),
        (
            at("backgammon", "5 2 / 1", match_length=5, score=(1, 4)),
            Roll(),
            "match_score",
            "nothing",
        ),
        (
            at("backgammon", "6:3 5:3 4:3 3:2 2:2 1:2 / bar:3 6:12"),
            Double(),
            "too_good",
            "Too good",
        ),
        (at("backgammon", "6:3 / 2:3", doubled=True, beavers=True), Take(), "take_point", "beaver"),
        (at("backgammon", BLITZ, doubled=True), Take(), "gammon_risk", "This is a pass"),
    ],
)
def test_a_cube_verdict_is_in_players_words_from_the_side_that_decides(moment, action, idea, words):
    decision = judged(moment, action)
    assert (decision.ideas[0], words in told(decision)) == (idea, True), told(decision)
    assert false_sentences(decision) == []


def test_points_and_plays_are_renumbered_and_counts_are_not():
    moment = at("long", "24:15 / 24:14 13", colour=1)
    sentence = Message("{best} {point} {rolls}", best="24/18(2) 6/off", point=13, rolls=13)
    assert str(renumbered(sentence, moment.renumber("white"))) == "12/6(2) 18/off 1 13"


def test_the_sentences_in_analyses_of_the_first_release_are_still_translated():
    assert all(each.template in catalogue("ru") for each in FIRST_RELEASE)
