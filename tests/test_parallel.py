import itertools
import math
import operator
import os
import socket
import threading
import time

import pytest

from nardi.errors import NardiError
from nardi.parallel import open_executor, per_worker, stop_if_abandoned
from nardi.text import read_text

KINDS = [{"jobs": 1}, {"jobs": 3}, {"jobs": 2, "processes": True}]


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_results_come_in_order_from_an_endless_supply(kind):
    with open_executor(**kind) as pool:
        results = itertools.islice(pool.map(math.factorial, itertools.count()), 20)
        assert list(results) == [math.factorial(n) for n in range(20)]


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_an_error_in_a_worker_reaches_the_caller(kind):
    with pytest.raises(NardiError, match="cannot read /no/such"), open_executor(**kind) as pool:
        list(pool.map(read_text, ["/no/such/file"]))


def test_work_runs_only_a_little_ahead_of_the_reader():
    supply = itertools.count()
    with open_executor(2) as pool:
        next(pool.map(operator.neg, supply))
    assert next(supply) == 4


def test_leaving_a_pool_stops_its_busy_threads():
    started = threading.Event()

    def work(item):
        while item:
            started.set()
            stop_if_abandoned()
            time.sleep(0.01)

    with open_executor(2) as pool:
        results = pool.map(work, [0, 1])
        next(results)
        started.wait()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("nardi_")]


def test_an_interruption_ends_the_busy_processes():
    with pytest.raises(KeyboardInterrupt), open_executor(2, processes=True) as pool:
        worker = pool.executor.submit(os.getpid).result()
        results = pool.map(time.sleep, [0, 3600, 3600])
        next(results)
        raise KeyboardInterrupt
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


def test_each_thread_builds_its_own_object_once():
    mine = per_worker(list, "ab")
    assert per_worker(list, "ab") is mine
    with open_executor(2) as pool:
        theirs = pool.executor.submit(per_worker, list, "ab").result()
    assert theirs == mine and theirs is not mine


def test_no_jobs_is_refused():
    with pytest.raises(NardiError, match="at least 1, not 0"):
        open_executor(0)


@pytest.mark.needs("distributed")
def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr("nardi.parallel.CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{reserved.getsockname()[1]}", "pigeon://127.0.0.1:x"):
            with (
                pytest.raises(NardiError, match=f"answers at {address}"),
                open_executor(1, address),
            ):
                pass
