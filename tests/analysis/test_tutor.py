"""Every figure that the tutor quotes is worked out again here, from the plain reference rules."""

import random

import pytest
from support import oracle
from support.moments import at, random_game

from nardi.analysis.tutor.board_reasons import board_reasons
from nardi.analysis.tutor.explanations import compare_plays, explain_cube
from nardi.analysis.tutor.measures import Measures
from nardi.engine.advice import Chances, CubeAdvice
from nardi.game.rules.files import load_rules
from nardi.game.state.actions import Double

THROWS = [(first, second) for first in range(1, 7) for second in range(1, 7)]


def reasons(moment, played, best, *chances):
    plays = moment.parse_play(played), moment.parse_play(best)
    return [str(reason) for reason in compare_plays(moment, *plays, *chances)]


def replies(rules, position):
    results = {
        dice: oracle.legal_results(rules, position.opponent, position.mover, dice)
        for dice in set(map(oracle.dice_of, THROWS))
    }
    return [results[oracle.dice_of(throw)] for throw in THROWS]


def shots(rules, position):
    on_bar = position.mover[25]
    return sum(any(me[25] > on_bar for _, me in ends) for ends in replies(rules, position))


def blocked(rules, position):
    def is_blocked(ends):
        return all(left and not oracle.all_off(them) for (them, _), left in ends.items())

    return sum(map(is_blocked, replies(rules, position)))


def in_the_way(rules, position):
    """By the opponent's numbers: my points that some checker of theirs has yet to pass."""
    return {
        point
        for point in range(1, 25)
        if any(position.opponent[point + 1 :]) and not oracle.can_land(rules, position.mover, point)
    }


def block(rules, position):
    held = in_the_way(rules, position)
    return max(map(len, "".join("x" if p in held else " " for p in range(1, 25)).split(" ")))


def dead(rules, position):
    sides = position.mover, position.opponent
    return {die for die in range(1, 7) if not oracle.legal_results(rules, *sides, (die,))}


def points(position):
    return [point for point, count in enumerate(position.mover) for _ in range(count)]


def lead(position):
    return sum(points(position.swapped())) - sum(points(position))


COUNTS = {
    "that hit you": shots,
    "cannot play in full": blocked,
    "longest block": block,
    "The better play hits": lambda _, position: position.opponent[25],
    "opponent's home": lambda _, position: sum(point >= 19 for point in points(position)),
    "on the head": lambda rules, position: points(position).count(oracle.head(rules)),
    "out of play": lambda _, position: sum(point in (1, 2) for point in points(position)),
    "borne off": lambda _, position: points(position).count(0),
    "not yet home": lambda _, position: sum(point > 6 for point in points(position)),
    "Pips needed": lambda _, position: sum(max(point - 6, 0) for point in points(position)),
}


def expected_figures(words, rules, before, played, best):
    if words in COUNTS:
        figures = {"played": COUNTS[words](rules, played), "best": COUNTS[words](rules, best)}
        leads = {"played_lead": lead(played), "best_lead": lead(best)}
        return figures | (leads if "hits" in words else {})
    gained, held = in_the_way(rules, best) - in_the_way(rules, played), in_the_way(rules, before)
    listed = {
        "makes": lambda: {oracle.theirs(rules, point) for point in gained - held},
        "gives up": lambda: {oracle.theirs(rules, point) for point in gained & held},
        "Numbers": lambda: dead(rules, played) - dead(rules, best),
        "leaves empty": lambda: {
            point
            for point in set(points(best)) - set(points(played))
            if 1 <= point <= 6 and point < max(points(played))
        },
    }[words]()
    return {
        "numbers" if words == "Numbers" else "points": ", ".join(map(str, sorted(listed)[::-1]))
    }


def test_every_figure_on_the_board_is_what_the_reference_rules_count():
    kinds = [*COUNTS, "makes", "gives up", "Numbers", "leaves empty"]
    chance, seen = random.Random(1), set()
    for variant, seed in [("backgammon", 1), ("long", 1), ("long", 2), ("crossed", 3)]:
        for moment, _ in random_game(variant, seed).history():
            if len(moment.legal_plays) < 2:
                continue
            boards = moment.position, *(play.after for play in chance.sample(moment.legal_plays, 2))
            measures = (Measures(moment.rules, board, moment.colour) for board in boards)
            for _, reason in board_reasons(*measures):
                (words,) = (kind for kind in kinds if kind in reason.template)
                assert reason.params == expected_figures(words, moment.rules, *boards), boards
                seen.add(words)
    assert seen == set(kinds)


def test_a_blot_six_away_is_hit_by_17_rolls_and_one_away_by_11():
    assert Measures(load_rules(), at("backgammon", "8 / 23").position, 0).shots == 17
    assert Measures(load_rules(), at("backgammon", "3 / 23").position, 0).shots == 11


def test_splitting_instead_of_making_the_5_point_is_told_the_point():
    told = reasons(
        at("backgammon", "24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5", "3-1"), "13/10 6/5", "8/5 6/5"
    )
    assert "Points in the opponent's way that the better play makes and yours does not: 5." in told


def test_staying_on_the_head_is_told_how_many_are_left():
    told = reasons(at("long", "24:13 20 18 / 24:13 20 18", "4-1"), "20/15", "24/19")
    assert "Checkers left on the head: 13 after your play, 12 after the better one." in told


def test_chances_are_quoted_only_where_they_differ_and_in_the_games_own_word():
    moment = at("long", "24:13 20 18 / 24:13 20 18", "4-1")
    played, best = Chances((0.2, 0.3, 0, 0.4, 0.1)), Chances((0.12, 0.38, 0, 0.4, 0.1))
    told = reasons(moment, "20/15", "24/19", played, best)
    assert [line for line in told if "%" in line] == [
        "Your risk of a mars is 20.0%, and could be 12.0%."
    ]


def test_where_nothing_counted_differs_the_checkers_are_named():
    told = reasons(at("giveaway", "24:13 20 18 / 24:13 20 18", "4-1"), "20/15", "24/19")
    assert told == ["The better play has more checkers on 20, 19, where yours has them on 24, 15."]


def test_the_best_play_needs_no_reason():
    assert reasons(at("long", "24:13 20 18 / 24:15", "4-1"), "20/15", "20/16/15") == []


@pytest.mark.parametrize(
    ("doubled", "figures"),
    [
        (False, ["+0.500", "+0.750", "70.0%", "12 pips", "opponent 20", "win 20.0% and lose 5.0%"]),
        (True, ["-0.750", "-1.000", "30.0%", "20 pips", "opponent 12", "win 5.0% and lose 20.0%"]),
    ],
)
def test_a_cube_action_is_explained_from_the_side_that_decides(doubled, figures):
    moment = at("backgammon", "6:2 / 5:4")
    advice = CubeAdvice(0.5, 0.75, Chances((0, 0.05, 0.25, 0, 0.5, 0.15, 0.05)), plies=2)
    told = " ".join(map(str, explain_cube(moment.after(Double()) if doubled else moment, advice)))
    assert all(figure in told for figure in figures), told
