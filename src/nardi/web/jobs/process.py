"""A worker process of low priority, in which several long jobs take turns."""

import contextlib
import itertools
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from nardi.errors import NardiError
from nardi.i18n import Message
from nardi.parallel import stop_if_abandoned
from nardi.web.http.errors import Busy
from nardi.web.jobs.scheduler import Job, Scheduler

STOP_SECONDS = 10.0
"""A process is killed if it has only cancelled jobs, and they do not stop within this time."""

_NICENESS = 10  # a tenth of a busy core; at 19 an analysis all but stops beside any other program
_PROGRESS_SECONDS = 0.1
_spawning = multiprocessing.get_context("spawn")
_this_job = threading.local()


@dataclass(eq=False)
class RemoteJob:
    """`outcome` is set when the work has really ended, with Busy if the process died."""

    cancel: Callable[[], None]
    on_progress: Callable[[float], object] | None
    outcome: Future[Any] = field(default_factory=Future)
    is_cancelled: bool = False


class WorkerProcess:
    """It starts when it is made, and dies with the server. Work and its results must pickle."""

    def __init__(self, most_jobs: int) -> None:
        self._pipe, theirs = _spawning.Pipe()
        self._process = _spawning.Process(target=_serve, args=(theirs, most_jobs), daemon=True)
        _start_in_the_background(self._process)
        theirs.close()
        self._lock = threading.Lock()
        self._jobs: dict[int, RemoteJob] = {}
        self._numbers = itertools.count()
        # Sending blocks while the pipe is full, which the event loop must not wait for.
        self._sender = ThreadPoolExecutor(1, "nardi-sender")
        self.is_alive = True
        threading.Thread(target=self._receive, name="nardi-receiver", daemon=True).start()

    @property
    def load(self) -> int:
        return len(self._jobs)

    def submit(
        self, work: Callable[[], object], on_progress: Callable[[float], object] | None = None
    ) -> RemoteJob:
        """`on_progress` is called on another thread, with the share that is done."""
        number = next(self._numbers)
        job = RemoteJob(partial(self._cancel, number), on_progress)
        with self._lock:
            if not self.is_alive:
                raise _stopped()
            self._jobs[number] = job
        self._sender.submit(self._send, number, work)
        return job

    def kill(self) -> None:
        self.is_alive = False
        self._process.kill()

    def _cancel(self, number: int) -> None:
        if job := self._jobs.get(number):
            job.is_cancelled = True
            self._sender.submit(self._send, number, None)
            timer = threading.Timer(STOP_SECONDS, self._kill_if_stuck, [number])
            timer.daemon = True
            timer.start()
            job.outcome.add_done_callback(lambda _: timer.cancel())

    def _kill_if_stuck(self, number: int) -> None:
        with self._lock:
            if number in self._jobs and all(job.is_cancelled for job in self._jobs.values()):
                self.kill()

    def _send(self, number: int, work: Callable[[], object] | None) -> None:
        """None cancels the job of that number."""
        try:
            self._pipe.send((number, work))
        except OSError:
            pass  # the receiver sees that the process has died
        except Exception as error:
            self._end(number, error)

    def _receive(self) -> None:
        try:
            with contextlib.suppress(EOFError, OSError):
                while True:
                    number, is_done, value = self._pipe.recv()
                    if is_done:
                        self._end(number, value)
                    elif on_progress := self._jobs[number].on_progress:
                        on_progress(value)
        finally:
            with self._lock:
                self.kill()
            for number in list(self._jobs):
                self._end(number, _stopped())

    def _end(self, number: int, outcome: object) -> None:
        with self._lock:
            job = self._jobs.pop(number, None)
        if job and isinstance(outcome, Exception):
            job.outcome.set_exception(outcome)
        elif job:
            job.outcome.set_result(outcome)


def report_progress(done: int, total: int) -> None:
    """For a job in a worker process: tell the server how far it is, and let others have a turn."""
    if time.monotonic() >= _this_job.next_report:
        _this_job.next_report = time.monotonic() + _PROGRESS_SECONDS
        _this_job.report(done / max(total, 1))
    stop_if_abandoned()


def _stopped() -> Busy:
    return Busy(Message("The engine stopped unexpectedly. Try again."))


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


def _serve(pipe: Connection, most_jobs: int) -> None:
    """The worker's main thread. It starts and cancels jobs as it is told."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_server, daemon=True).start()
    scheduler, sending = Scheduler(1, most_jobs), threading.Lock()
    jobs: dict[int, Job] = {}

    def send(number: int, is_done: bool, value: object) -> None:
        with sending, contextlib.suppress(OSError):
            pipe.send((number, is_done, value))

    def run(number: int, work: Callable[[], object]) -> object:
        _this_job.report, _this_job.next_report = partial(send, number, False), 0
        return work()

    def answer(number: int, outcome: Future[object]) -> None:
        del jobs[number]
        send(number, True, _picklable(outcome))

    try:
        while True:
            number, work = pipe.recv()
            if work is not None:
                jobs[number] = job = scheduler.submit(partial(run, number, work))
                job.outcome.add_done_callback(partial(answer, number))
            elif cancelled := jobs.get(number):
                cancelled.cancel()
    except (EOFError, OSError):
        os._exit(0)
    except Exception:
        traceback.print_exc()
        os._exit(1)


def _picklable(outcome: Future[object]) -> object:
    error = outcome.exception()
    if error is None:
        return outcome.result()
    if isinstance(error, NardiError | CancelledError):
        return error
    return RuntimeError("".join(traceback.format_exception(error)))


def _exit_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
