"""The compiled rules against the plain ones. NARDI_TEST_GAMES=1000 runs the full size."""

import itertools
import json
import os
import random

import pytest
from support import oracle
from support.moments import random_game

from nardi import Decision, Moment, NameDouble, Play, Position, Roll, load_rules
from nardi.game.rules.files import game_ids
from nardi.game.sides import parse_side

GAMES = int(os.environ.get("NARDI_TEST_GAMES", "3"))


def results(moment):
    found = [oracle.sides_of(play.after) for play in moment.legal_plays]
    assert len(found) == len(set(found))
    return set(found)


def assert_steps_are_legal(moment, play):
    sides, dice = oracle.sides_of(moment.position), list(moment.dice)
    for step in play.steps:
        dice.remove(step.die)
        after = oracle.step(moment.rules, *sides, step.source, step.die)
        assert moment.rules.pinning or step.hit == (after[1] != sides[1])
        sides = after
    assert sides == oracle.sides_of(play.after)
    if moment.rules.pinning:
        starred = {25 - step.target for step in play.steps if step.hit}
        assert starred == play.after.pinned[1] - moment.position.pinned[1]


def referee(game):
    """Follow a finished game decision by decision, and check its score."""
    rules = game.rules
    judge = oracle.Referee(rules, [rules.start, rules.start])
    for moment, action in game.history():
        if moment.opening:
            if rules.opening_roll == "keep" and action.dice[0] != action.dice[1]:
                judge.roll(action.dice)
            continue
        assert sum(moment.position.mover) == sum(moment.position.opponent) == rules.checkers
        assert oracle.sides_of(moment.position) == judge.seen_by(judge.mover)
        assert moment.colour == judge.mover
        assert moment.doubled or moment.due.kind == judge.due
        if isinstance(action, Roll):
            judge.roll(action.dice)
        elif isinstance(action, NameDouble):
            judge.roll((action.die, action.die))
        elif isinstance(action, Play):
            expected, after = judge.results(), oracle.sides_of(action.after)
            assert moment.dice == judge.to_play[0]
            assert results(moment) == set(expected), moment
            assert_steps_are_legal(moment, action)
            judge.play(*after, expected[after] if expected else moment.dice)
    assert judge.due == "none"
    assert game.result.net(game.moment.white) == judge.white_points() * game.moment.cube.value


@pytest.mark.parametrize("variant", game_ids())
def test_seeded_games_keep_every_rule_and_end_with_the_right_score(variant):
    for seed in range(GAMES):
        referee(random_game(variant, seed))


@pytest.mark.parametrize(
    ("variant", "options"),
    [
        ("long", {"scoring": "amateur", "higher_die": False, "first_turn": "strict"}),
        ("long-doubling", {"last_roll": True, "start": "8:2 7 6", "cube": "arithmetic"}),
        ("long", {"head_limit": 2, "last_roll": True, "ladder_from_roll": 2}),
        ("crazy-gulbar", {"ladder_at_home": True, "matador": True, "block_check": "step"}),
        ("gul-bara", {"handover": "none"}),
        ("gul-bara", {"handover": "doubles", "frozen_home": True}),
        ("backgammon", {"extra_roll": True, "handover": "all", "ladder_from_roll": 1}),
        ("backgammon", {"hitting": False, "scoring": "margin"}),
        ("plakoto", {"mother": False, "scoring": "margin", "higher_die": False}),
        ("plakoto", {"start": "24:2 20:3", "extra_roll": True, "handover": "all"}),
        ("fevga", {"head_limit": 1, "block_check": "step", "ladder_from_roll": 2}),
    ],
)
def test_house_rules_keep_every_rule_too(variant, options):
    for seed in range(max(GAMES // 10, 2)):
        referee(random_game(load_rules(variant, **options), seed))


def crowded_position(rules, chooser):
    """Five or six points nearly in a row, few other checkers: blocks and dead numbers abound."""
    first = chooser.randint(1, 24)
    mine = {(first + i) % 24 + 1 for i in range(7) if chooser.random() < 0.75}
    mine |= {chooser.randint(1, 24), 24}
    free = [point for point in range(1, 25) if rules.opposing_point(point) not in mine]
    others = chooser.sample(free[chooser.randint(0, 9) :], chooser.randint(1, 6))
    sides = []
    for points in (sorted(mine), others):
        side = [0] * 26
        for point in [*points, *chooser.choices(points, k=15 - len(points))]:
            side[point] += 1
        sides.append(tuple(side))
    return Position(*sides)


def assert_equal_to_oracle(rules, position, roll):
    moment = Moment.from_position(rules, position, roll)
    expected = oracle.legal_results(rules, *oracle.sides_of(position), oracle.dice_of(roll))
    assert results(moment) == set(expected), moment


@pytest.mark.parametrize(
    ("block_check", "higher_die", "head_limit", "frozen_home"),
    list(itertools.product(("turn", "step", "none"), (True, False), (0, 1, 2), (False, True))),
)
def test_crowded_positions_under_every_option(block_check, higher_die, head_limit, frozen_home):
    rules = load_rules(
        "long",
        block_check=block_check,
        higher_die=higher_die,
        head_limit=head_limit,
        frozen_home=frozen_home,
    )
    chooser = random.Random(repr(rules.to_dict()))
    for _ in range(max(GAMES, 60)):
        position = crowded_position(rules, chooser)
        if not Moment.from_position(rules, position).is_over:
            assert_equal_to_oracle(rules, position, chooser.choice(oracle.ROLLS))


@pytest.mark.parametrize("higher_die", [True, False])
def test_fevga_positions_in_which_the_opponent_is_on_one_point_or_the_quarter_nearly_shut(
    higher_die,
):
    """Random games hardly ever come to these."""
    rules, chooser = load_rules("fevga", higher_die=higher_die), random.Random(1)
    for _ in range(max(3 * GAMES, 150)):
        stack = chooser.choice([18, chooser.randint(2, 24)])
        near = {rules.opposing_point(point) for point in range(max(stack - 6, 1), stack)}
        near |= set(range(19, 25)) if chooser.random() < 0.3 else {chooser.randint(1, 24)}
        points = [p for p in sorted(near - {rules.opposing_point(stack)}) if chooser.random() < 0.9]
        checkers = [*points, *chooser.choices(points or [rules.opposing_point(stack - 1)], k=2)]
        mine = " ".join(f"{point}:{checkers.count(point)}" for point in set(checkers))
        position = Position.parse(f"{mine} / {stack}:15", rules)
        if not Moment.from_position(rules, position).is_over:
            assert_equal_to_oracle(rules, position, chooser.choice(oracle.ROLLS))


@pytest.mark.parametrize("first_turn", ["blocked", "doubles", "strict"])
@pytest.mark.parametrize("variant", ["long", "crossed"])
def test_every_first_turn_of_both_colours(variant, first_turn):
    rules = load_rules(variant, first_turn=first_turn)
    start = Position.start(rules)
    openings = [Moment.from_position(rules, start, roll).legal_plays for roll in oracle.ROLLS]
    for position in {start} | {play.after.swapped() for plays in openings for play in plays}:
        for roll in oracle.ROLLS:
            assert_equal_to_oracle(rules, position, roll)


def test_the_roll_with_the_most_known_plays_has_them_all():
    position = "24 22 20 18 16 14 13 12 11 9 8 6 5 4 3 / 24:2"
    assert len(results(Moment.from_position("backgammon", position, "1-1"))) == 2123


@pytest.mark.needs("shared")
@pytest.mark.parametrize("name", ["long-moves", "tavli-moves"])
def test_the_plays_and_the_oracle_match_the_shared_cases(shared, name):
    lines = (shared / "cases" / f"{name}.jsonl").read_text().splitlines()
    assert lines
    for case in map(json.loads, lines):
        rules = load_rules(case["variant"], **case["rules"])
        moment = Moment.from_position(rules, case["position"], case["dice"])
        assert moment.due.kind is Decision.PLAY
        assert sorted(str(play.after) for play in moment.legal_plays) == case["after"], case
        assert_equal_to_oracle(rules, moment.position, moment.dice[:2])


def test_the_oracle_itself_forbids_a_block_only_ahead_of_every_opposing_checker():
    rules, block = load_rules("long"), parse_side("11 10 9 8 7 6")
    assert oracle.has_forbidden_block(rules, block, parse_side("24:15"))
    assert not oracle.has_forbidden_block(rules, block, parse_side("24:14 17"))
