"""Plays the rollouts that are running in the database, a round at a time."""

import asyncio
import contextlib
import logging

import sqlalchemy as sa

from nardi.errors import NardiError
from nardi.storage import rollouts
from nardi.storage.database import Database
from nardi.storage.rollouts import RolloutState
from nardi.storage.schema import Row
from nardi.web.jobs.background import Background
from nardi.web.jobs.rollouts import correct_review, next_round
from nardi.web.jobs.workers import Processes, Threads

_LOOK_SECONDS = 3
_log = logging.getLogger("nardi")


class RolloutQueue:
    """Each round is a job in its owner's share of `workers`, and is stored when it ends."""

    def __init__(self, database: Database, workers: Processes, files: Threads) -> None:
        self._database, self._workers, self._files = database, workers, files
        self._background = Background()
        self._tasks: dict[str, asyncio.Task[object]] = {}

    def start(self) -> None:
        self._background.repeat(self.take_up_rollouts, _LOOK_SECONDS)

    async def stop(self) -> None:
        """Stop. Rollouts that were running go on in the next process to look at the queue."""
        await self._background.stop()

    async def take_up_rollouts(self) -> None:
        """Keep hold of those that are played here, and start on any that nobody plays."""
        if self._tasks:
            await self._database.write(rollouts.lease, list(self._tasks), rollouts.LEASE)
        for rollout_id in await self._database.read(rollouts.unclaimed):
            is_ours = await self._database.write(rollouts.claim, rollout_id)
            if is_ours and rollout_id not in self._tasks:
                self._tasks[rollout_id] = self._background.start(self._hold(rollout_id))

    async def interrupt(self, rollout_id: str) -> None:
        """Drop the round in hand. Another process would notice only at the end of its round."""
        if task := self._tasks.get(rollout_id):
            task.cancel()
            await asyncio.wait([task])
            self._tasks.pop(rollout_id, None)

    async def _hold(self, rollout_id: str) -> None:
        try:
            while row := await self._database.read(rollouts.find, rollout_id):
                if row.status != "running":
                    break
                await self._advance(row)
        finally:
            del self._tasks[rollout_id]
            with contextlib.suppress(sa.exc.DBAPIError):  # the lease will run out instead
                await self._database.write(rollouts.lease, [rollout_id], 0)

    async def _advance(self, row: Row) -> None:
        write = self._database.write
        try:
            if row.played < row.games:
                work = row.position, RolloutState.of(row), row.games
                state = await self._workers.run_for(row.owner, next_round, *work)
                await write(rollouts.record_round, row, state)
                return
            if row.match_id:
                await self._files.run_for(row.owner, correct_review, self._database, row)
            goal = {"games": row.games, "match_id": row.match_id, "number": row.number}
            await write(rollouts.end, row.id, "done", **goal)
        except sa.exc.DBAPIError:
            raise  # it stays in the queue until the database is back
        except Exception as error:
            _log.warning("A rollout failed: %s", error, exc_info=not isinstance(error, NardiError))
            await write(rollouts.end, row.id, "failed")
