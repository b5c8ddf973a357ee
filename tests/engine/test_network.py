import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from support.threads import interleaved

from nardi.engine.bearoff import building, tables
from nardi.engine.evaluation.evaluator import Evaluator
from nardi.engine.evaluation.network import MAX_UNPACKED_BYTES, Network, rules_of
from nardi.engine.evaluation.registry import SHIPPED, network_path, own_network_path
from nardi.errors import FileError, NardiError
from nardi.game.kernels.state import start_states
from nardi.game.rules.files import game_ids, load_rules
from nardi.training.trainer import new_network

RELEASED = Path(__file__).parents[1] / "fixtures" / "v1" / "weights.npz"
LONG = load_rules("long")


@pytest.fixture
def saved(tmp_path):
    new_network(LONG, (64,)).save(tmp_path / "net.npz")
    return tmp_path / "net.npz"


def test_saving_changes_no_weight(saved):
    assert Network.load(saved).version == new_network(LONG, (64,)).version


def test_weights_of_the_first_release_open_and_evaluate_as_they_did():
    expected = json.loads(RELEASED.with_suffix(".json").read_text())
    network = Network.load(RELEASED)
    assert (network.rules, network.games) == (LONG, expected["games"])
    states = Evaluator(LONG, network).replies(start_states(LONG.start))[0]
    chances = Evaluator(LONG, network).evaluate(states[0, :3])
    np.testing.assert_allclose(chances, expected["chances"], atol=1e-5)


def test_threads_read_weights_and_tables_at_the_same_time(saved):
    shape = tables.load_tables().two_sided.shape

    def read_table_afresh():
        return tables._table.__wrapped__(building.two_sided)

    def read():
        return {(Network.load(saved).version, read_table_afresh().shape) for _ in range(10)}

    assert interleaved(read) == [{(Network.load(saved).version, shape)}] * 4


@pytest.mark.parametrize("keep", [0, 10, 5000, -30])
def test_a_file_cut_short_is_refused_by_name(saved, keep):
    saved.write_bytes(saved.read_bytes()[:keep])
    with pytest.raises(FileError, match=r"net\.npz is not a weights file"):
        Network.load(saved)


def test_a_matrix_of_the_wrong_shape_never_reaches_a_kernel(saved):
    arrays = dict(np.load(saved))
    np.savez(saved, **arrays | {"layer0": arrays["layer0"][:-1]})
    with pytest.raises(FileError, match="weights are damaged"):
        Network.load(saved)


def test_a_later_format_is_refused(saved):
    arrays = dict(np.load(saved))
    description = json.loads(arrays["description"].item()) | {"format": 2}
    np.savez(saved, **arrays | {"description": np.bytes_(json.dumps(description))})
    with pytest.raises(FileError, match="later release"):
        Network.load(saved)


def test_a_file_that_unpacks_past_the_limit_is_refused(saved):
    with zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding.npy", bytes(MAX_UNPACKED_BYTES))
    with pytest.raises(FileError, match="more than 64 MB"):
        Network.load(saved)


def test_a_long_nardi_network_is_refused_for_backgammon(saved):
    with pytest.raises(NardiError, match="for long cannot play backgammon"):
        Evaluator(load_rules("backgammon"), saved)


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("*.npz")), ids=lambda path: path.stem)
def test_each_shipped_network_plays_the_rules_that_it_learned(path):
    assert network_path(rules_of(path)) == path
    assert Network.load(path).games > 0


@pytest.mark.parametrize("variant", game_ids())
def test_built_in_games_come_with_no_notice(variant):
    assert Evaluator(load_rules(variant)).notice is None


def test_house_rules_borrow_the_nearest_network_until_they_have_their_own(tmp_path, monkeypatch):
    monkeypatch.setenv("NARDI_DATA_DIR", str(tmp_path))
    house = load_rules("long", start="24:14 23")
    assert "the one for long plays them" in str(Evaluator(house).notice)
    own = new_network(house, (64,))
    own.save(own_network_path(house))
    assert (Evaluator(house).version, Evaluator(house).notice) == (own.version, None)
    assert network_path(LONG).parent == SHIPPED
