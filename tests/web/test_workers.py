"""The pools that slow work runs in. A limit of time here only keeps a failure from hanging."""

import asyncio
import contextlib
import itertools
import os
import signal
import subprocess
import sys
import threading
import time

import pytest

from nardi.parallel import stop_if_abandoned
from nardi.web.http.errors import Busy
from nardi.web.jobs import process, scheduler
from nardi.web.jobs.workers import Processes, Threads

POOLS = pytest.mark.parametrize("kind", [Threads, Processes])


def run(scenario, pool):
    with contextlib.closing(pool):
        asyncio.run(asyncio.wait_for(scenario(pool), 120))


def endless():
    while True:
        time.sleep(0.001)
        stop_if_abandoned()


async def started(pool, visitor, work, count=1):
    tasks = [asyncio.create_task(pool.run_for(visitor, work)) for _ in range(count)]
    await asyncio.sleep(0)
    return tasks


@POOLS
def test_a_short_job_ends_while_other_visitors_endless_ones_go_on(kind):
    async def scenario(pool):
        heavy = await started(pool, "anna", endless, 50) + await started(pool, "boris", endless)
        assert await pool.run_for("vera", int, "7") == 7
        assert not any(task.done() for task in heavy)

    run(scenario, kind(count=1, most_jobs=50))


@POOLS
def test_one_job_too_many_is_refused_to_that_visitor_alone_until_one_is_cancelled(kind):
    async def scenario(pool):
        first, second = await started(pool, "anna", endless, 2)
        with pytest.raises(Busy):
            await pool.run_for("anna", int)
        pid = await pool.run_for("boris", os.getpid)
        first.cancel(), second.cancel()
        await asyncio.wait([first, second])
        assert await pool.run_for("anna", os.getpid) == pid

    run(scenario, kind(count=1, most_jobs=2))


def test_a_job_that_never_pauses_does_not_keep_the_turn():
    async def scenario(pool):
        go_on = threading.Event()
        [stuck] = await started(pool, "anna", go_on.wait)
        await pool.run_for("boris", go_on.set)
        assert await stuck

    run(scenario, Threads(count=1, most_jobs=1))


def test_jobs_compute_one_at_a_time_and_in_rotation(monkeypatch):
    monkeypatch.setattr(scheduler, "SLICE_SECONDS", 0)
    monkeypatch.setattr(scheduler, "OVERRUN_SECONDS", 1000)
    turns, all_queued = [], threading.Event()

    def work(name):
        all_queued.wait()
        for _ in range(4):
            turns.append(name)
            time.sleep(0.002)
            turns.append(name)
            stop_if_abandoned()

    async def scenario(pool):
        jobs = [asyncio.create_task(pool.run_for(name, work, name)) for name in "abc"]
        await asyncio.sleep(0)
        all_queued.set()
        await asyncio.gather(*jobs)

    run(scenario, Threads(count=1, most_jobs=1))
    assert "".join(turns) == "aabbcc" * 4


def report_for_ever():
    for done in itertools.count():
        process.report_progress(min(done, 1), 4)


def test_a_job_in_a_process_reports_its_progress():
    async def scenario(pool):
        heard = []
        job = asyncio.create_task(pool.run_for("anna", report_for_ever, progress=heard.append))
        while 0.25 not in heard:
            await asyncio.sleep(0.01)
        job.cancel()

    run(scenario, Processes(count=1, most_jobs=1))


def test_a_process_has_low_priority_ignores_ctrl_c_and_is_replaced_if_stuck_or_dead(monkeypatch):
    monkeypatch.setattr(process, "STOP_SECONDS", 0.05)

    async def scenario(pool):
        pid = await pool.run(os.getpid)
        os.kill(pid, signal.SIGINT)
        assert await pool.run(os.nice, 0) >= 10 and await pool.run(os.getpid) == pid
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(pool.run(time.sleep, 1000), 1)
        assert await pool.run(os.getpid) != pid
        with pytest.raises(RuntimeError, match="ZeroDivisionError"):
            await pool.run(divmod, 1, 0)
        with pytest.raises(Busy):
            await pool.run(os._exit, 1)

    run(scenario, Processes(count=1, most_jobs=2))


def test_long_work_never_outranks_a_server_of_low_priority():
    script = (
        "import asyncio, os; from nardi.web.jobs.workers import Processes; os.nice(19); "
        "assert asyncio.run(Processes(1, 1).run(os.nice, 0)) == 19"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
