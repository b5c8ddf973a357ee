"""The parts of a running server, and how an endpoint gets at them."""

import contextlib
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from nardi.library.indexing import index_missing
from nardi.storage.database import Database
from nardi.web.club.desk import Desk
from nardi.web.club.scoring import Scoring
from nardi.web.config import Config, Site
from nardi.web.jobs.analysis_queue import AnalysisQueue
from nardi.web.jobs.background import Background
from nardi.web.jobs.rollout_queue import RolloutQueue
from nardi.web.jobs.workers import Processes, Threads
from nardi.web.tables.filing import Filing
from nardi.web.tables.hub import Hub


class Services:
    """Each kind of slow work has a pool of its own, so that no kind can starve another.

    `transfers` is for uploads and exports, and `files` for shorter work on one match or sheet.
    """

    def __init__(self, config: Config) -> None:
        self.config = config
        self.database = Database(config.database)
        self.analyses = AnalysisQueue(self.database, config.jobs)
        self.filing = Filing(self.database, self.analyses)
        self.hub = Hub(config, self.database, at_end=[self.filing, Scoring()])
        self.desk = Desk(self.database, self.hub)
        self.hints = Threads(count=config.jobs, most_jobs=16 * config.jobs)
        self.transfers = Threads(count=1, most_jobs=32)
        self.files = Threads(count=1, most_jobs=32)
        self.rollouts = Processes(count=config.jobs, most_jobs=4 * config.jobs)
        self.kept_rollouts = RolloutQueue(self.database, self.rollouts, self.files)

    @contextlib.asynccontextmanager
    async def running(self, _app: object) -> AsyncIterator[None]:
        await self.hub.start()
        self.analyses.start()
        self.kept_rollouts.start()
        indexing = Background()
        indexing.start(self.transfers.run_for("", index_missing, self.database))
        try:
            yield
        finally:
            await indexing.stop()
            await self.hub.stop()
            await self.analyses.stop()
            await self.kept_rollouts.stop()
            self.desk.close()
            for part in (self.hints, self.transfers, self.files, self.rollouts, self.database):
                part.close()


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


async def _site(connection: HTTPConnection) -> Site:
    config = (await _services(connection)).config
    return config.site(connection.scope["scheme"], connection.headers["host"])


Server = Annotated[Services, Depends(_services)]
Here = Annotated[Site, Depends(_site)]
