"""The pools that engine work runs in."""

import asyncio
import os
import signal
import subprocess
import sys
import threading
import time

import pytest

from nardi.web.http.errors import Busy
from nardi.web.jobs.workers import Subprocess, Threads


def test_one_job_too_many_is_refused_and_its_place_comes_back():
    async def scenario():
        threads, go_on = Threads(count=1, most_jobs=2), threading.Event()
        waiting = [asyncio.create_task(threads.run(go_on.wait)) for _ in range(2)]
        await asyncio.sleep(0)
        with pytest.raises(Busy):
            await threads.run(int)
        go_on.set()
        await asyncio.gather(*waiting)
        assert await threads.run(int, "7") == 7

    asyncio.run(scenario())


def test_long_work_has_low_priority_ignores_ctrl_c_and_can_be_stopped():
    async def scenario():
        worker = Subprocess()
        pid = await worker.run(os.getpid)
        os.kill(pid, signal.SIGINT)
        assert await worker.run(os.nice, 0) == 10 and await worker.run(os.getpid) == pid
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(worker.run(time.sleep, 1000), 0.05)
        assert await worker.run(os.getpid) != pid
        with pytest.raises(Busy):
            await worker.run(os._exit, 1)

    asyncio.run(scenario())


def test_long_work_never_outranks_a_server_of_low_priority():
    script = (
        "import asyncio, os; from nardi.web.jobs.workers import Subprocess; os.nice(19); "
        "assert asyncio.run(Subprocess().run(os.nice, 0)) == 19"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
