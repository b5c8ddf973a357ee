"""Work on a real Dask scheduler, whose workers are processes in folders of their own."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

from nardi.arena.duel import Duel, duel
from nardi.engine.engine import Engine
from nardi.engine.evaluation.registry import network_path
from nardi.engine.rollout import Rollout, rollout_plays
from nardi.errors import NardiError
from nardi.formats.ids.reading import read_moment
from nardi.game.rules.files import load_rules
from nardi.parallel import open_executor

pytestmark = pytest.mark.needs("distributed")


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and two workers."""
    from distributed import LocalCluster

    with ExitStack() as stack:
        scheduler = LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0")
        stack.enter_context(scheduler)
        command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
        command += ["--host=127.0.0.1", "--dashboard-address=127.0.0.1:0", "--no-dashboard"]
        workers = []
        for name in "ab":
            (home := tmp_path / name).mkdir()
            worker = subprocess.Popen([*command, "--nthreads=1", "--no-nanny"], cwd=home)
            workers.append(stack.enter_context(worker))
            stack.callback(worker.kill)
        scheduler.wait_for_workers(2, timeout=120)
        yield scheduler.scheduler_address, workers


def test_a_rollout_that_loses_a_worker_midway_gives_the_local_figures(cluster):
    address, (victim, survivor) = cluster
    engine, settings = Engine("backgammon", "expert"), Rollout(games=720, truncate=6, seed=4)
    moment = read_moment("start", engine.rules, "4-1")
    plays, shares = moment.legal_plays[:2], []

    def kill_one_midway(share):
        shares.append(share)
        if len(shares) == 8:
            os.kill(victim.pid, signal.SIGKILL)

    with open_executor(scheduler=address) as pool:
        assert pool.workers == 2
        remote = rollout_plays(engine, moment, plays, settings, pool, kill_one_midway)
    assert len(shares) > 8 + 2 * pool.workers
    assert (victim.wait(), survivor.poll()) == (-signal.SIGKILL, None)
    assert remote == rollout_plays(engine, moment, plays, settings)


def test_house_rules_and_weights_reach_workers_that_cannot_open_them(cluster, tmp_path):
    (rule_file := tmp_path / "club.toml").write_text('extends = "long"\nhead_limit = 2\n')
    (weights := tmp_path / "club.npz").write_bytes(network_path(load_rules("long")).read_bytes())
    rules = load_rules(rule_file)
    local = duel(rules, weights, "heuristic", 600, seed=1)
    planned = Duel.between(rules, weights, "heuristic", 600, seed=1, luck=False)
    rule_file.unlink()
    weights.unlink()
    with open_executor(scheduler=cluster[0]) as pool:
        assert planned.run(pool).points.tolist() == local.points.tolist()


def test_a_worker_with_another_release_is_refused(cluster):
    from distributed import Client

    def pretend_to_be_older(folder):
        import pathlib
        import sys

        (record := pathlib.Path(folder, "nardi-0.0.1.dist-info")).mkdir(exist_ok=True)
        (record / "METADATA").write_text("Name: nardi\nVersion: 0.0.1\n")
        sys.path.insert(0, folder)

    with Client(cluster[0], set_as_default=False) as client:
        client.run(pretend_to_be_older, ".")
    with pytest.raises(NardiError, match=r"has Nardi 0\.0\.1"), open_executor(1, cluster[0]):
        pass
