"""Works through the analyses that are queued in the database, with turns between libraries."""

import asyncio
import contextlib
import itertools
import logging
from collections import Counter
from dataclasses import dataclass
from functools import partial

import sqlalchemy as sa

from nardi.analysis.review import review_match
from nardi.errors import NardiError
from nardi.library import matches, reviews, verdicts
from nardi.library.importing import add_and_queue
from nardi.library.matches import PreparedMatch
from nardi.library.reviews import DEFAULT_LEVEL, Analysis, Job
from nardi.storage.database import Database
from nardi.web.http.errors import Busy
from nardi.web.jobs.background import Background
from nardi.web.jobs.process import report_progress
from nardi.web.jobs.workers import VISITORS_AT_ONCE, Processes

_REPORT_SECONDS = 0.5
_LOOK_SECONDS = 2
_log = logging.getLogger("nardi")


@dataclass
class _Running:
    job: Job
    progress: float = 0
    task: asyncio.Task[object] | None = None


class AnalysisQueue:
    """`jobs` analyses compute at once, and the others that have started wait for their slice."""

    def __init__(self, database: Database, jobs: int) -> None:
        self._database = database
        # One more than can compute, so that a long match does not hold up its owner's next one.
        self._most_for_one = jobs + 1
        self._most = VISITORS_AT_ONCE * jobs
        self._workers = Processes(jobs, most_jobs=self._most, under_way=self._most_for_one)
        self._background = Background()
        self._has_work = asyncio.Event()
        self._running: dict[str, _Running] = {}
        self._turns = itertools.count(1)
        self._last_turn: dict[str, int] = {}

    def start(self) -> None:
        self._background.start(self._work())
        self._background.repeat(self._report_progress, _REPORT_SECONDS)

    async def stop(self) -> None:
        """Stop, and put unfinished analyses back in the queue."""
        unfinished = [each.job for each in self._running.values()]
        await self._background.stop()
        self._workers.close()
        with contextlib.suppress(sa.exc.DBAPIError):  # their leases will run out instead
            for job in unfinished:
                await self._database.write(reviews.release, job)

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

    async def _work(self) -> None:
        while True:
            self._has_work.clear()
            try:
                while await self._start_next():
                    pass
            except sa.exc.DBAPIError as error:
                _log.warning("Analyses must wait: %s", str(error).partition("\n")[0])
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_SECONDS):
                    await self._has_work.wait()

    async def _start_next(self) -> bool:
        """Start an analysis for the library that has waited longest for one."""
        if len(self._running) >= self._most:
            return False
        waiting = await self._database.read(reviews.waiting_owners)
        self._last_turn = {owner: self._last_turn.get(owner, 0) for owner in waiting}
        started = Counter(each.job.owner for each in self._running.values())
        for owner in sorted(waiting, key=lambda owner: (started[owner], self._last_turn[owner])):
            if started[owner] >= self._most_for_one:
                break
            if job := await self._database.write(reviews.claim, owner):
                self._last_turn[owner] = next(self._turns)
                # After a pause, as in a laptop's sleep, our own lease may have run out.
                if job.id not in self._running:
                    running = self._running[job.id] = _Running(job)
                    running.task = self._background.start(self._analyse(running))
                    running.task.add_done_callback(partial(self._forget, job))
                return True
        return False

    def _forget(self, job: Job, _task: object) -> None:
        del self._running[job.id]
        self.wake()

    async def _analyse(self, running: _Running) -> None:
        job, write = running.job, self._database.write

        def note(progress: float) -> None:
            running.progress = progress

        try:
            analysis = await self._workers.run_for(job.owner, analyse, job, progress=note)
        except Busy as error:
            await write(reviews.retry, job, str(error))
        except NardiError as error:
            await write(reviews.fail, job, str(error))
        except Exception:
            _log.exception("An analysis failed.")
            await write(reviews.fail, job, "the analysis failed; the server's log says why")
        else:
            await write(reviews.finish, job.id, analysis)

    async def _report_progress(self) -> None:
        """Renew the leases, and cancel the analysis of any match that has been deleted."""
        if progress := {key: each.progress for key, each in self._running.items()}:
            for key in await self._database.write(reviews.renew_leases, progress):
                if (running := self._running.get(key)) and running.task:
                    running.task.cancel()


def analyse(job: Job) -> Analysis:
    match = matches.read_record(job.record)
    analysis = Analysis.of(match, review_match(match, job.level, progress=report_progress))
    return verdicts.carry_over(match, analysis, job.verdicts)
