"""Pools for slow work. They keep it off the event loop, and share it fairly between visitors.

Each visitor has only a few jobs under way in a pool, and the rest wait behind those. The jobs
that are under way take turns in short slices.
"""

import asyncio
import contextlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar, TypeVarTuple

from nardi.i18n import Message
from nardi.web.http.errors import Busy
from nardi.web.http.requester import current_requester
from nardi.web.jobs.process import RemoteJob, WorkerProcess
from nardi.web.jobs.scheduler import Job, Scheduler

Answer = TypeVar("Answer")
Arguments = TypeVarTuple("Arguments")
Progress = Callable[[float], object]

VISITORS_AT_ONCE = 16
"""How many visitors a pool serves in rotation. Any more wait for a job to end."""

_MOST_WAITING = 5000


@dataclass
class _Share:
    """One visitor's jobs in a pool."""

    places: asyncio.Semaphore
    jobs: int = 0


class _Pool(ABC):
    def __init__(self, under_way: int, most_jobs: int) -> None:
        """One visitor may have `most_jobs` in the pool, of which `under_way` take turns."""
        self._under_way, self._most_jobs = under_way, most_jobs
        self.capacity = VISITORS_AT_ONCE * under_way
        self._places = asyncio.Semaphore(self.capacity)
        self._shares: dict[str, _Share] = {}
        self._jobs = 0

    async def run(self, work: Callable[[*Arguments], Answer], *args: *Arguments) -> Answer:
        """Work for the request in hand. It is cancelled if the client goes away.

        Raises Busy if this visitor already has too many jobs here.
        """
        if (requester := current_requester()) is None:
            return await self.run_for("", work, *args)
        return await requester.while_connected(self.run_for(requester.visitor, work, *args))

    async def run_for(
        self,
        visitor: str,
        work: Callable[[*Arguments], Answer],
        *args: *Arguments,
        progress: Progress | None = None,
    ) -> Answer:
        """Work that counts towards this visitor's share. Cancelling the caller cancels it."""
        with contextlib.ExitStack() as held:
            share = self._join(visitor)
            held.callback(self._leave, visitor)
            for places in (share.places, self._places):
                await places.acquire()
                held.callback(places.release)
            job = self._start(partial(work, *args), progress)
            # A cancelled job keeps its place until it has stopped, or such jobs could pile up.
            release = held.pop_all().close
        ended: asyncio.Future[Answer] = asyncio.wrap_future(job.outcome)
        ended.add_done_callback(partial(_ended, release))
        try:
            return await asyncio.shield(ended)
        except asyncio.CancelledError:
            job.cancel()
            raise

    @abstractmethod
    def close(self) -> None:
        """Stop all work."""

    @abstractmethod
    def _start(self, work: Callable[[], object], progress: Progress | None) -> Job | RemoteJob: ...

    def _join(self, visitor: str) -> _Share:
        share = self._shares.get(visitor) or _Share(asyncio.Semaphore(self._under_way))
        if share.jobs >= self._most_jobs or self._jobs >= _MOST_WAITING:
            raise Busy(Message("The engine is busy. Try again in a moment."))
        self._shares[visitor] = share
        share.jobs += 1
        self._jobs += 1
        return share

    def _leave(self, visitor: str) -> None:
        self._jobs -= 1
        self._shares[visitor].jobs -= 1
        if not self._shares[visitor].jobs:
            del self._shares[visitor]


def _ended(release: Callable[[], None], ended: asyncio.Future[Answer]) -> None:
    release()
    if not ended.cancelled():
        ended.exception()  # if nobody waits any longer, asyncio would log it


class Threads(_Pool):
    """For work of up to a second or so. The engine's kernels release the GIL."""

    def __init__(self, count: int, most_jobs: int) -> None:
        """`count` jobs compute at once. One visitor may have `most_jobs` in the pool."""
        super().__init__(count, most_jobs)
        self._scheduler = Scheduler(count, self.capacity)

    def close(self) -> None:
        self._scheduler.close()

    def _start(self, work: Callable[[], object], progress: Progress | None) -> Job:
        return self._scheduler.submit(work)


class Processes(_Pool):
    """For long work: up to `count` processes of low priority, each started when it is needed."""

    def __init__(self, count: int, most_jobs: int, under_way: int | None = None) -> None:
        super().__init__(under_way or count, most_jobs)
        self._count = count
        self._workers: list[WorkerProcess] = []

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()

    def _start(self, work: Callable[[], object], progress: Progress | None) -> RemoteJob:
        self._workers = [worker for worker in self._workers if worker.is_alive]
        if len(self._workers) < self._count and all(worker.load for worker in self._workers):
            self._workers.append(WorkerProcess(self.capacity))
        return min(self._workers, key=lambda worker: worker.load).submit(work, progress)
