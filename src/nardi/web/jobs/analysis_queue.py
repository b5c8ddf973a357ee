"""Works through the analyses that are queued in the database."""

import asyncio
import contextlib
import logging

import sqlalchemy as sa

from nardi.analysis.review import review_match
from nardi.errors import NardiError
from nardi.library import matches, reviews
from nardi.library.importing import add_and_queue
from nardi.library.matches import PreparedMatch
from nardi.library.reviews import DEFAULT_LEVEL, Analysis, Job
from nardi.storage.database import Database
from nardi.web.http.errors import Busy
from nardi.web.jobs.background import Background
from nardi.web.jobs.workers import Subprocess, report_progress

_REPORT_SECONDS = 0.5
_LOOK_SECONDS = 5
_log = logging.getLogger("nardi")


class AnalysisQueue:
    def __init__(self, database: Database, jobs: int) -> None:
        self._database = database
        self._workers = [Subprocess() for _ in range(jobs)]
        self._background = Background()
        self._has_work = asyncio.Event()

    def start(self) -> None:
        for worker in self._workers:
            self._background.start(self._work(worker))

    async def stop(self) -> None:
        await self._background.stop()
        for worker in self._workers:
            worker.close()

    def wake(self) -> None:
        """Look at the queue now, since something was added to it."""
        self._has_work.set()

    async def add(
        self, owner: str, match: PreparedMatch, level: str = DEFAULT_LEVEL, seat: int | None = None
    ) -> tuple[str, bool]:
        """The match's id, and whether it is new. A new one is queued for analysis."""
        added = await self._database.write(add_and_queue, owner, match, level, seat)
        self.wake()
        return added

    async def review(self, match_id: str, level: str, engine: str) -> None:
        await self._database.write(reviews.request, match_id, level, engine)
        self.wake()

    async def _work(self, worker: Subprocess) -> None:
        while True:
            self._has_work.clear()
            try:
                while job := await self._database.write(reviews.claim):
                    await self._do(job, worker)
            except sa.exc.DBAPIError as error:
                _log.warning("Analyses must wait: %s", str(error).partition("\n")[0])
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._has_work.wait(), _LOOK_SECONDS)

    async def _do(self, job: Job, worker: Subprocess) -> None:
        write = self._database.write
        running = asyncio.create_task(worker.run(_analyse, job))
        try:
            while (await asyncio.wait([running], timeout=_REPORT_SECONDS))[1]:
                if not await write(reviews.renew_lease, job, worker.progress):
                    return
        except asyncio.CancelledError:
            await write(reviews.release, job)
            raise
        finally:
            running.cancel()
        if (error := running.exception()) is None:
            await write(reviews.finish, job.id, running.result())
        elif isinstance(error, Busy):
            await write(reviews.retry, job, str(error))
        elif isinstance(error, NardiError):
            await write(reviews.fail, job, str(error))
        else:
            _log.error("An analysis failed.", exc_info=error)
            await write(reviews.fail, job, "the analysis failed; the server's log says why")


def _analyse(job: Job) -> Analysis:
    match = matches.read_record(job.record)
    return Analysis.of(match, review_match(match, job.level, progress=report_progress))
