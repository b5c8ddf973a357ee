from functools import cache

import numpy as np
import pytest

from nardi import Moment, Position, Roll, load_rules
from nardi.engine.bearoff import tables
from nardi.engine.bearoff.tables import table_chances

ROLLS = [
    ((high, low), (2 - (high == low)) / 36) for high in range(1, 7) for low in range(1, high + 1)
]


def chances(text, variant="backgammon", colour=0, **options):
    rules = load_rules(variant, **options)
    found = table_chances(rules, Moment.from_position(rules, text, colour=colour).state)
    if found is None:
        return None
    return {
        k: pytest.approx(p, abs=1e-5) for k, p in enumerate(found, -rules.max_points) if p > 1e-6
    }


@cache
def perfect_equity(moment):
    """The mover's points with the best play, by plain recursion over the game's own rules."""
    total = 0
    for dice, chance in ROLLS:
        rolled = moment.after(Roll(dice))
        afters = [rolled.after(play) for play in rolled.legal_plays]
        total += chance * max(
            after.result.net(moment.player) if after.is_over else -perfect_equity(after)
            for after in afters
        )
    return total


def test_a_checker_on_six_misses_with_nine_rolls():
    assert chances("6 / 1") == {1: 27 / 36, -1: 9 / 36}


@pytest.mark.parametrize(
    ("text", "variant", "options"),
    [
        ("6 2 1 / 5 3", "backgammon", {}),
        ("5 2:2 / 4 3:2", "handover", {}),
        ("6 3 / 4 2", "hypergammon", {}),
        ("2 1:2 / 2:2 1", "long", {"last_roll": True}),
        ("1:5 / 1:6", "khachapuri", {}),
    ],
)
def test_the_tables_agree_with_perfect_play(text, variant, options):
    rules = load_rules(variant, **options)
    moment = Moment.from_position(rules, text, colour=0)
    points = table_chances(rules, moment.state) @ np.arange(-rules.max_points, rules.max_points + 1)
    assert points == pytest.approx(perfect_equity(moment), abs=1e-5)


def test_a_gammon_needs_a_miss_and_then_a_finish():
    # Only 5-2 and 5-5 take nothing off, and every roll finishes for the opponent.
    gammon = 3 / 36
    assert chances("6:8 4 3:2 1:4 / 1:2") == {-2: gammon, -1: 1 - gammon}


@cache
def none_off(position, rolls):
    """The least chance that so many rolls take no checker off."""
    if position.mover[0] or not rolls:
        return not position.mover[0]
    moment = Moment.from_position("backgammon", position)
    return sum(
        chance * min(none_off(play.after, rolls - 1) for play in moment.after(Roll(d)).legal_plays)
        for d, chance in ROLLS
    )


def test_a_stacked_home_can_miss_twice():
    position = Position.parse("6:15 / 1:4", load_rules("backgammon"))
    gammon = none_off(position, 1) / 6 + none_off(position, 2) * 5 / 6
    assert none_off(position, 2) > 0.05
    assert chances("6:15 / 1:4") == {-2: gammon, -1: 1 - gammon}


def test_amateur_scoring_makes_it_a_home_mars():
    assert chances("1 / 6:15", "long", scoring="amateur") == {4: 1}
    assert chances("1 / 6:15", "long") == {2: 1}
    assert chances("1 / 6:15", "long", scoring="flat") == {1: 1}


def test_only_black_gets_a_last_roll():
    assert chances("1 / 6", "long", last_roll=True) == {0: 27 / 36, 1: 9 / 36}
    assert chances("1 / 6", "long", colour=1, last_roll=True) == {1: 1}
    assert chances("6 / -", "long", colour=1, last_roll=True) == {0: 27 / 36, -1: 9 / 36}


def test_the_margin_counts_the_checkers_left():
    assert chances("1:6 / 1", "khachapuri") == {-4: 5 / 6, -2: 1 / 6}


@pytest.mark.parametrize("variant", ["giveaway", "crazy", "kush", "matador"])
def test_endings_that_are_no_plain_race_are_refused(variant):
    assert chances("3 2 / 3 2", variant) is None


def test_a_checker_outside_the_home_is_refused():
    assert chances("7 / 3 2") is None
    assert chances("3 2 / 7") is None


@pytest.mark.needs("gnubg")
def test_winning_chances_agree_with_gnu_backgammon():
    from benchmarks._gnubg import MONEY, Gnubg, board, context

    rules, rng = load_rules("backgammon"), np.random.default_rng(3)
    with Gnubg() as gnubg:
        for size in [*range(1, 16)] * 4:
            homes = rng.multinomial(size, [1 / 6] * 6, 2).tolist()
            mover, opponent = ((15 - size, *home, *[0] * 19) for home in homes)
            ours = table_chances(
                rules, Moment.from_position(rules, Position(mover, opponent)).state
            )
            theirs = gnubg.call("evaluate", board(mover, opponent), MONEY, context())
            assert ours[4:].sum() == pytest.approx(theirs[0], abs=0.001)


@pytest.mark.needs("gnubg")
@pytest.mark.parametrize(
    "text", ["6:6 5:7 3:2 / 1:5", "2:2 1:4 / 6:13 5:2", "6:8 4 3:2 1:4 / 5 2:3"]
)
def test_gammons_agree_with_gnu_backgammons_database(text):
    from benchmarks._gnubg_bearoff import database_chances

    moment = Moment.from_position("backgammon", text)
    ours, theirs = table_chances(moment.rules, moment.state), database_chances(moment)
    assert theirs.win_gammon + theirs.lose_gammon > 0
    assert (ours[4:].sum(), ours[5], ours[1]) == pytest.approx(theirs, abs=0.0001)


DAMAGES = {
    "cut": lambda whole: whole[:200],
    "empty": lambda whole: b"",
    "all zeros": lambda whole: bytes(len(whole)),
    "zeros after the header": lambda whole: whole[:128] + bytes(len(whole) - 128),
    "a hole": lambda whole: whole[:-40] + bytes(30) + whole[-10:],
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_table_is_built_again_and_then_kept(tmp_path, monkeypatch, damage):
    monkeypatch.setattr(tables, "cache_dir", lambda: tmp_path)
    built = []

    def squares():
        built.append(True)
        return np.arange(100, dtype=np.float32) ** 2

    load = tables._table.__wrapped__
    load(squares)
    [path] = tmp_path.iterdir()
    path.write_bytes(DAMAGES[damage](path.read_bytes()))
    assert load(squares)[99] == load(squares)[99] == 99**2
    assert len(built) == 2
