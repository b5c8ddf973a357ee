"""Time slices for threads: jobs take turns, so that a short one never waits for a long one.

A thread cannot be paused from outside. A job hands on its turn, and notices that it was
cancelled, whenever it calls `nardi.parallel.stop_if_abandoned`.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from nardi.parallel import checkpoints

SLICE_SECONDS = 0.02
OVERRUN_SECONDS = 0.1
"""A job that keeps its turn for this long loses it, and runs beside the next until it can pause.

It may be in a long stretch of work, or waiting for a lock that a paused job holds.
"""


@dataclass(eq=False)
class Job:
    """`outcome` is set when the work has really ended, which is not at once if it is cancelled."""

    work: Callable[[], object]
    outcome: Future[Any] = field(default_factory=Future)
    is_cancelled: bool = False
    is_started: bool = False
    resume: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(0))

    def cancel(self) -> None:
        self.is_cancelled = True


class Scheduler:
    """Lets `at_once` jobs compute, in rotation. Submit no more than `most_jobs` at a time."""

    def __init__(self, at_once: int, most_jobs: int) -> None:
        self._at_once = at_once
        self._threads = ThreadPoolExecutor(most_jobs, "nardi-engine")
        self._changed = threading.Condition()
        self._jobs: set[Job] = set()
        self._waiting: deque[Job] = deque()
        self._turn_began: dict[Job, float] = {}
        self._is_closed = False
        self._watchdog: threading.Thread | None = None

    def submit(self, work: Callable[[], object]) -> Job:
        job = Job(work)
        with self._changed:
            if self._watchdog is None:
                self._watchdog = threading.Thread(target=self._end_overruns, daemon=True)
                self._watchdog.start()
            self._jobs.add(job)
            self._waiting.append(job)
            self._give_turns()
        return job

    def close(self) -> None:
        """Cancel every job."""
        with self._changed:
            self._is_closed = True
            for job in self._jobs:
                job.cancel()
                job.resume.release()
            self._waiting.clear()
            self._changed.notify()
        self._threads.shutdown(wait=False)

    def _give_turns(self) -> None:
        while self._waiting and len(self._turn_began) < self._at_once:
            job = self._waiting.popleft()
            self._turn_began[job] = time.monotonic()
            if job.is_started:
                job.resume.release()
            else:
                job.is_started = True
                self._threads.submit(self._run, job)
        if self._waiting:
            self._changed.notify()

    def _run(self, job: Job) -> None:
        try:
            with checkpoints(lambda: self._checkpoint(job)):
                _stop_if_cancelled(job)
                result = job.work()
        except BaseException as error:
            self._finish(job)
            job.outcome.set_exception(error)
        else:
            self._finish(job)
            job.outcome.set_result(result)

    def _finish(self, job: Job) -> None:
        with self._changed:
            self._jobs.discard(job)
            self._turn_began.pop(job, None)
            self._give_turns()

    def _checkpoint(self, job: Job) -> None:
        _stop_if_cancelled(job)
        began = self._turn_began.get(job)
        if began is None or (self._waiting and time.monotonic() - began >= SLICE_SECONDS):
            with self._changed:
                _stop_if_cancelled(job)
                self._turn_began.pop(job, None)
                self._waiting.append(job)
                self._give_turns()
            job.resume.acquire()
            _stop_if_cancelled(job)

    def _end_overruns(self) -> None:
        with self._changed:
            while not self._is_closed:
                if not self._waiting:
                    self._changed.wait()
                    continue
                job, began = next(iter(self._turn_began.items()))
                if (left := began + OVERRUN_SECONDS - time.monotonic()) > 0:
                    self._changed.wait(left)
                else:
                    del self._turn_began[job]
                    self._give_turns()


def _stop_if_cancelled(job: Job) -> None:
    if job.is_cancelled:
        raise CancelledError
