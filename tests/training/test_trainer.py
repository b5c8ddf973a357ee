import json
from dataclasses import replace

import numpy as np
import pytest

from nardi.arena.duel import duel
from nardi.cli.main import run
from nardi.engine.evaluation.evaluator import Evaluator
from nardi.engine.evaluation.network import Network
from nardi.game.kernels.rolls import ROLL_CHANCES
from nardi.game.kernels.state import PLAY, ROLL, WHITE
from nardi.game.rules.files import load_rules
from nardi.parallel import Pool, open_executor
from nardi.training import run as stretch, trainer
from nardi.training.fitting import Learner, forward, random_layers
from nardi.training.selfplay import self_play
from nardi.training.trainer import Recipe, adapted, new_network, train, widened

# Three checkers a side: short games, learned in seconds.
SMALL = load_rules("hypergammon")


def trained(recipe, pool):
    *_, last = train(new_network(SMALL, (64,)), recipe, pool)
    return last.network


def test_self_play_teaches_a_new_network_to_beat_its_old_self(tmp_path):
    new_network(SMALL, (64,)).save(tmp_path / "old.npz")
    trained(Recipe(games=15_000, rate=0.01), Pool()).save(tmp_path / "new.npz")
    result = duel(SMALL, tmp_path / "new.npz", tmp_path / "old.npz", 2000)
    assert result.ppg - result.ci95 > 0.2


def test_a_seed_gives_the_same_network_on_any_number_of_cores():
    recipe = Recipe(games=3000, seed=5)
    with open_executor(2) as pool:
        assert trained(recipe, pool).version == trained(recipe, Pool()).version


def test_without_a_trace_a_target_is_the_average_over_all_rolls():
    evaluator = Evaluator(SMALL)
    found = self_play(evaluator.network, True, 0.0, (1,))
    rows = np.flatnonzero((found.states["phase"] == ROLL) & (found.states["colour"] == WHITE))
    averages = ROLL_CHANCES @ evaluator.replies(found.states[rows])[1]
    # Self-play prunes a little harder than the evaluator does.
    assert np.median(np.abs((found.targets[rows] - averages) @ evaluator.points)) < 0.005


def test_the_target_in_the_middle_of_a_ladder_is_the_value_at_its_end():
    evaluator = Evaluator(load_rules("crazy-gulbar"))
    found = self_play(evaluator.network, True, 0.0, (1,))
    rows = np.flatnonzero((found.states["phase"] == PLAY) & (found.states["colour"] == WHITE))
    assert len(rows) > 100
    settled = evaluator.evaluate(found.states[rows])
    assert np.median(np.abs((found.targets[rows] - settled) @ evaluator.points)) < 1e-5


@pytest.mark.parametrize("variant", ["backgammon", "long", "crazy-gulbar"])
def test_rivals_change_nothing_in_the_games_that_are_played(variant):
    network = Evaluator(load_rules(variant)).network
    plain, rivalled = (self_play(network, True, 0.7, (1,), rivals) for rivals in (0, 3))
    played = rivalled.group_sizes > 0
    assert set(rivalled.group_sizes) == {0, 1, 2, 3, 4}
    assert rivalled.group_sizes.sum() == len(rivalled.states)
    np.testing.assert_array_equal(rivalled.states[played], plain.states)
    np.testing.assert_array_equal(rivalled.targets[played], plain.targets)


def test_a_rival_differs_from_its_play_by_what_one_ply_finds_whatever_happened_later():
    evaluator = Evaluator(load_rules("long"))
    found = self_play(evaluator.network, True, 0.7, (1,), 1)
    plays = np.flatnonzero((found.group_sizes == 2) & (found.states["colour"] == WHITE))[:300]
    assert len(plays) == 300
    assert (found.states[plays] != found.states[plays + 1]).all()
    made, rival = (
        (found.targets[rows] - ROLL_CHANCES @ evaluator.replies(found.states[rows])[1])
        @ evaluator.points
        for rows in (plays, plays + 1)
    )
    assert np.median(np.abs(made - rival)) < 0.1 * np.median(np.abs(made))


def test_the_replay_gives_whole_groups_even_across_the_end_of_its_ring(monkeypatch):
    chunk = self_play(Evaluator(load_rules("long")).network, True, 0.7, (1,), 3)
    size = len(chunk.states)
    numbered = replace(chunk, targets=np.arange(size, dtype=np.float32)[:, None])
    # The ring ends in the middle of a group of the second chunk.
    ring = size + np.flatnonzero(chunk.group_sizes == 4)[0] + 2
    monkeypatch.setattr(trainer, "MOST_REPLAYED", ring)
    replay = trainer._Replay(1)
    replay.add(numbered)
    replay.add(numbered)
    rows, lengths = replay.sample(np.random.default_rng(0), 20 * size)
    numbers, firsts = replay.targets[rows, 0].astype(int), np.cumsum(lengths) - lengths
    assert ((rows[:-1] == ring - 1) & (rows[1:] == 0)).any()
    np.testing.assert_array_equal(chunk.group_sizes[numbers[firsts]], lengths)
    assert set(np.delete(np.diff(numbers), firsts[1:] - 1)) == {1}
    assert len(rows) == pytest.approx(20 * size, rel=0.02)


def test_an_error_that_a_group_shares_counts_for_less_than_a_difference_within_it():
    # Within a group the input goes with a win, and between the groups with a loss.
    inputs = np.array([[0], [1], [2], [3]], np.float32)
    wins = np.array([0.55, 0.65, 0.35, 0.45], np.float32)

    def slope(groups):
        learner = Learner([np.zeros((2, 2), np.float32)], averaging=0.1)
        for _ in range(600):
            learner.fit_chances(inputs, np.stack([1 - wins, wins], 1), 0.01, groups)
        return learner.average[0][1, 1] - learner.average[0][1, 0]

    assert slope(None) < -0.1 and slope(np.array([2, 2])) > 0.1


def test_the_command_keeps_to_rivals_until_told_otherwise(tmp_path, capsys):
    out, checkpoint = str(tmp_path / "net.npz"), tmp_path / "net.checkpoint.npz"
    for flags in ([], ["--rivals"], [], ["--no-rivals"]):
        train_command(capsys, "--out", out, *flags)
    assert [run["rivals"] for run in Network.load(checkpoint).recipe[-4:]] == [0, 3, 3, 0]


def test_fitting_recovers_the_chances_of_another_network():
    random = np.random.default_rng(0)
    inputs = random.normal(size=(512, 8)).astype(np.float32)
    odds = np.exp(inputs @ random.normal(size=(8, 3)).astype(np.float32))
    targets = odds / odds.sum(1, keepdims=True)
    learner = Learner(random_layers((8, 64, 3), random), averaging=0.1)
    for _ in range(400):
        learner.fit_chances(inputs, targets, 0.01)
    fitted = np.exp(forward(learner.average, inputs)[-1])
    assert np.abs(fitted / fitted.sum(1, keepdims=True) - targets).mean() < 0.01


def test_a_network_adapted_to_giveaway_starts_by_expecting_the_opposite():
    plain = adapted(new_network(load_rules("long"), (64,)), load_rules("long", scoring="flat"))
    np.testing.assert_array_equal(
        adapted(plain, load_rules("giveaway")).layers[-1], plain.layers[-1][:, ::-1]
    )


def test_a_widened_network_evaluates_alike_and_then_uses_its_new_units():
    narrow = new_network(SMALL, (64, 64))
    wide = widened(narrow, (192, 128))
    states = self_play(narrow, False, 0.0, (1,)).states
    before, after = (Evaluator(SMALL, network).evaluate(states) for network in (narrow, wide))
    np.testing.assert_allclose(after, before, atol=1e-6)
    *_, last = train(wide, Recipe(games=3000, rate=0.01), Pool())
    assert last.network.hidden == (192, 128)
    assert last.network.layers[1][65:].any()


def test_an_interrupted_stretch_leaves_a_checkpoint_and_resumes_at_its_rate(tmp_path):
    def interrupt(progress):
        raise KeyboardInterrupt

    out, recipe = tmp_path / "net.npz", Recipe(games=5000, rate=0.01, final_rate=0)
    with pytest.raises(KeyboardInterrupt):
        stretch.run_training(new_network(SMALL, (64,)), recipe, out, Pool(), interrupt)
    network = stretch.starting_network(SMALL, out, None)
    assert 0 < network.games < 5000
    expected = 0.01 * (1 - network.games / 5000)
    assert stretch.resumed(Recipe(), network).rate == pytest.approx(expected, abs=1e-5)


def train_command(capsys, *flags):
    fixed = ["--variant", "hypergammon", "--games", "1", "--match-games", "200", "--seed", "1"]
    assert run(["train", *fixed, "--json", *flags]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_command_goes_on_from_its_checkpoint(tmp_path, capsys):
    out = str(tmp_path / "net.npz")
    first = train_command(capsys, "--out", out, "--hidden", "64")
    assert Network.load(tmp_path / "net.npz").games == first["games"]
    second = train_command(capsys, "--out", out)
    assert second["games"] > first["games"]
    assert len(Network.load(tmp_path / "net.checkpoint.npz").recipe) == 2


def test_a_run_that_starts_over_keeps_the_checkpoint_that_it_replaces(tmp_path, capsys):
    out, previous = str(tmp_path / "net.npz"), tmp_path / "net.previous.npz"
    checkpoint = tmp_path / "net.checkpoint.npz"
    train_command(capsys, "--out", out, "--hidden", "64")
    train_command(capsys, "--out", out)
    train_command(capsys, "--out", out, "--from", str(checkpoint))
    assert not previous.exists()
    for flags in (["--from", out], ["--hidden", "64"], ["--new"]):
        before = checkpoint.read_bytes()
        train_command(capsys, "--out", out, *flags)
        assert previous.read_bytes() == before != checkpoint.read_bytes()


def test_the_command_names_its_method_its_opponent_and_the_way_on(tmp_path, monkeypatch, capsys):
    out = tmp_path / "net.npz"
    Evaluator(SMALL).network.save(out)
    command = ["train", "--variant", "hypergammon", "--games", "1", "--match-games", "4"]
    assert run([*command, "--out", str(out), "--hidden", "64", "--seed", "1"]) == 0
    said = capsys.readouterr()
    assert "from random weights. " in said.err
    assert f"against {out}.\nThat one stays. Run again without --hidden" in said.out

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(stretch, "challenge", interrupt)
    assert run([*command, "--out", str(out), "--from", str(out), "--rivals"]) == 130
    said = capsys.readouterr()
    assert "games, with rivals. " in said.err
    assert "Run again without --from to go on from the checkpoint." in said.err


def test_the_command_widens_the_network_that_it_starts_from(tmp_path, capsys):
    new_network(SMALL, (64,)).save(tmp_path / "narrow.npz")
    start, out = str(tmp_path / "narrow.npz"), tmp_path / "wide.npz"
    train_command(capsys, "--from", start, "--hidden", "128", "--out", str(out))
    assert Network.load(out).hidden == (128,)
    assert run(["train", "--variant", "hypergammon", "--from", str(out), "--hidden", "64"]) == 2
    assert "layers of 128 can only be made wider" in capsys.readouterr().err


def test_a_network_that_loses_its_match_replaces_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("NARDI_DATA_DIR", str(tmp_path))
    before = Evaluator(SMALL).version
    result = train_command(capsys, "--hidden", "64")
    assert (result["better"], result["weights"]) == (False, None)
    assert Evaluator(SMALL).version == before


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--hidden", "100"], "multiples of 64"),
        (["--hidden", "wide"], "--hidden takes widths"),
        (["--minutes", "nan"], "--minutes must be a number above 0"),
        (["--new", "--rivals"], "rivals need a network that has played 20,000 games"),
        (["--from", "missing.npz"], "cannot read missing.npz"),
        (
            ["--variant", "long", "--rule", "start=6:15", "--rule", "head_limit=0"],
            "nothing to learn",
        ),
    ],
)
def test_bad_input_is_one_line(flags, cause, capsys, tmp_path):
    assert run(["train", "--games", "1", "--out", str(tmp_path / "net.npz"), *flags]) == 2
    assert cause in capsys.readouterr().err.splitlines()[-1]
