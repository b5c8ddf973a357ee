"""Where engine work runs, so that it never holds up the event loop and cannot pile up."""

import asyncio
import contextlib
import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar, TypeVarTuple

from nardi.errors import NardiError
from nardi.i18n import Message
from nardi.web.http.errors import Busy

Answer = TypeVar("Answer")
Arguments = TypeVarTuple("Arguments")

_NICENESS = 10  # a tenth of a busy core; at 19 an analysis all but stops beside any other program
_spawning = multiprocessing.get_context("spawn")
_progress = ctypes.c_double()


class _Queue:
    """Counts the jobs that are running or waiting, and refuses one too many."""

    def __init__(self, most: int) -> None:
        self._room = most

    @contextlib.contextmanager
    def place(self) -> Iterator[None]:
        if not self._room:
            raise Busy(Message("The engine is busy. Try again in a moment."))
        self._room -= 1
        try:
            yield
        finally:
            self._room += 1


class Threads:
    """For work that takes a moment. It spends most of that in kernels, which release the GIL."""

    def __init__(self, count: int, most_jobs: int) -> None:
        self._executor = ThreadPoolExecutor(count, "nardi-engine")
        self._queue = _Queue(most_jobs)

    async def run(self, work: Callable[[*Arguments], Answer], *args: *Arguments) -> Answer:
        with self._queue.place():
            return await asyncio.get_running_loop().run_in_executor(self._executor, work, *args)

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


class Subprocess:
    """For long work: a process of low priority, started when needed, that dies with the server.

    Unlike a pool's worker, it can be stopped in the middle of a job.
    """

    def __init__(self, most_jobs: int = 1) -> None:
        self._queue = _Queue(most_jobs)
        self._turn = asyncio.Lock()
        self._progress = _spawning.RawValue(ctypes.c_double)
        self._waiter = ThreadPoolExecutor(1, "nardi-waiter")
        self._running: tuple[BaseProcess, Connection] | None = None

    @property
    def progress(self) -> float:
        """What the job in hand last passed to `report_progress`, from 0 to 1."""
        return float(self._progress.value)

    async def run(self, work: Callable[[*Arguments], Answer], *args: *Arguments) -> Answer:
        """Cancelling the caller ends the process, and so the work."""
        with self._queue.place():
            async with self._turn:
                self._progress.value = 0
                asking = self._waiter.submit(_ask, self._pipe(), partial(work, *args))
                try:
                    outcome: Answer | Exception = await asyncio.wrap_future(asking)
                except (EOFError, OSError):
                    self.close()
                    raise Busy(Message("The engine stopped unexpectedly. Try again.")) from None
                except asyncio.CancelledError:
                    self.close()
                    raise
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def close(self) -> None:
        if self._running:
            self._running[0].kill()
            self._running = None

    def _pipe(self) -> Connection:
        if self._running is None or not self._running[0].is_alive():
            ours, theirs = _spawning.Pipe()
            process = _spawning.Process(target=_serve, args=(theirs, self._progress), daemon=True)
            _start_in_the_background(process)
            theirs.close()
            self._running = process, ours
        return self._running[1]


def report_progress(done: int, total: int) -> None:
    _progress.value = done / max(total, 1)


def _start_in_the_background(process: BaseProcess) -> None:
    """Even while it imports, it must neither compete with play nor hear the terminal's Ctrl-C."""
    if sys.platform == "win32":
        process.start()
        return
    resource_tracker.ensure_running()  # which would otherwise unblock the signal as it starts
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        process.start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    if process.pid:
        # Only root may give a process a higher priority than it started with.
        os.setpriority(os.PRIO_PROCESS, process.pid, max(_NICENESS, os.nice(0)))


def _ask(pipe: Connection, job: Callable[[], object]) -> Any:
    pipe.send(job)
    return pipe.recv()


def _serve(pipe: Connection, progress: ctypes.c_double) -> None:
    global _progress
    _progress = progress
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_server, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome_of(pipe.recv()))


def _outcome_of(job: Callable[[], object]) -> object:
    try:
        return job()
    except NardiError as error:
        return error
    except Exception:
        return RuntimeError(traceback.format_exc())


def _exit_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
