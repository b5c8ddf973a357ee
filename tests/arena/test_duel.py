import math

import numpy as np
import pytest

from nardi.arena.duel import DuelResult, duel
from nardi.arena.levels import LevelPlayer
from nardi.arena.players import read_network, read_player
from nardi.arena.playout import DiceTable, play_out
from nardi.engine.evaluation.registry import network_path
from nardi.errors import NardiError
from nardi.game.kernels.rolls import ROLLS
from nardi.game.rules.files import game_ids, load_rules
from nardi.game.state.moment import Moment
from nardi.parallel import open_executor

BACKGAMMON, LONG = load_rules("backgammon"), load_rules("long")
LONG_FAMILY = [name for name in game_ids() if not load_rules(name).hitting]


@pytest.mark.parametrize("variant", LONG_FAMILY)
def test_the_heuristic_beats_random_play(variant):
    result = duel(load_rules(variant), "heuristic", "random", 200)
    assert result.ppg > result.ci95


def test_a_duel_of_a_mixed_match_deals_its_pairs_among_the_games():
    short = load_rules(rotation=["khachapuri", "giveaway"])
    points = abs(duel(short, "random", "random", 41).points)
    assert points.shape == (21, 2)
    assert points[:11].max() > 1 == points[11:].max()


@pytest.mark.parametrize(
    "variant", ["backgammon", "crazy-gulbar", "gul-bara", "handover", "matador"]
)
def test_a_duels_expert_plays_as_the_engines_does(variant):
    rules, games = load_rules(variant), np.arange(4)
    engine = LevelPlayer(rules, "expert", read_network(network_path(rules), rules), 0)
    differences = []

    def compared(states):
        ours, engines = seated(states.copy()), engine(states)
        for row in range(len(states)):
            one, other = (Moment.from_state(rules, each[row : row + 1]) for each in (ours, engines))
            differences.append(one != other)
        return ours

    with read_player("expert", rules).seat(rules, 0) as seated:
        dice = DiceTable(rules, games, np.random.default_rng(1))
        play_out(rules, (compared, compared), games * 0, dice)
    assert len(differences) > 100
    assert not any(differences)


def test_the_heuristic_is_frozen():
    signature = [
        int(duel(load_rules(name), "heuristic", "heuristic", 64).points[:, 0] @ np.arange(32))
        for name in ("long", "matador", "khachapuri", "giveaway")
    ]
    assert signature == [-3, -72, 2166, 32]


@pytest.mark.parametrize("variant", ["long", "crazy-gulbar"])
def test_equal_players_share_every_pair(variant):
    result = duel(load_rules(variant), "heuristic", "heuristic", 100)
    assert result.points.any()
    assert (result.ppg, result.ci95) == (0, 0)


def test_a_seed_gives_the_same_games_on_any_number_of_threads():
    alone = duel(LONG, "random", "heuristic", 700, seed=5)
    with open_executor(3) as pool:
        together = duel(LONG, "random", "heuristic", 700, seed=5, pool=pool)
    assert alone.games == 700
    assert alone.points.tolist() == together.points.tolist()
    assert alone.points.tolist() != duel(LONG, "random", "heuristic", 700, seed=6).points.tolist()


def test_the_interval_is_that_of_the_pairs():
    points = np.array([[1, 1], [2, -2], [-1, -1], [3, 1]])
    result = DuelResult(points, np.zeros((4, 2)), seconds=2)
    # The pairs average 1, 0, -1 and 2; Student's t for 3 degrees of freedom is 3.182.
    assert result.ppg == 0.5
    assert result.ci95 == pytest.approx(3.182 * math.sqrt(5 / 3) / 2, abs=1e-3)
    assert result.to_dict().items() >= {"wins": 5, "losses": 3, "games_per_second": 4}.items()


def test_one_game_is_rounded_up_to_a_pair_which_has_no_interval():
    figures = duel(LONG, "random", "random", 1).to_dict()
    assert (figures["games"], figures["ci95"]) == (2, None)


@pytest.mark.parametrize(("variant", "opening_doubles"), [("long", 1 / 6), ("backgammon", 0)])
def test_the_dice_are_fair_and_follow_the_opening_rule(variant, opening_doubles):
    games, white = np.arange(20_000), np.zeros(20_000, np.int8)
    dice = DiceTable(load_rules(variant), games, np.random.default_rng(1))
    for doubles in (opening_doubles, 1 / 6):
        is_double = ROLLS[:, 0] == ROLLS[:, 1]
        assert dice.chances(games)[0] @ is_double == pytest.approx(doubles)
        assert is_double[dice.throw(games, white)].mean() == pytest.approx(doubles, abs=0.01)


def test_a_game_in_which_nobody_can_move_is_drawn():
    stuck = load_rules("crazy").replace(start="24 6 5 4 3 2 1", block_check="none")
    assert duel(stuck, "random", "heuristic", 4).to_dict()["draws"] == 4


def test_subtracting_the_luck_narrows_the_interval_without_moving_the_mean():
    result = duel(BACKGAMMON, "expert", "advanced", 80, luck=True)
    figures, luck = result.to_dict(), result.luck.mean(axis=1)
    assert figures["ci95"] < 0.8 * figures["raw_ci95"]
    assert abs(luck.mean()) < 3 * luck.std() / math.sqrt(len(luck))


def test_a_weights_file_plays_as_the_expert_does():
    assert duel(LONG, str(network_path(LONG)), "expert", 20).ci95 == 0


@pytest.mark.parametrize(("variant", "level"), [("backgammon", "beginner"), ("matador", "casual")])
def test_a_level_beats_random_play(variant, level):
    assert duel(load_rules(variant), level, "random", 8).ppg > 0.5


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("exprt", "did you mean expert"),
        ("gnubg:9", "from 0 to 4 plies"),
        ("gnubg:", "from 0 to 4 plies"),
        ("cmd:", "followed by a command"),
        ("cmd:say 'hello", "No closing quotation"),
        ("cmd:/no/such/program", "cannot start '/no/such/program'"),
        ("missing.npz", "cannot read missing.npz"),
        (__file__, "not a weights file"),
        ("heuristic", "cannot play backgammon"),
    ],
)
def test_a_player_that_cannot_play_is_refused_with_the_cause(player, cause):
    with pytest.raises(NardiError, match=cause):
        duel(BACKGAMMON, "random", player, 2)
