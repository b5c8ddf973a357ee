"""Tasks that outlive the request that started them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

_log = logging.getLogger("nardi")


class Background:
    """Holds on to tasks, logs their failures, and cancels what is left at shutdown."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()

    def start(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def repeat(self, work: Callable[[], Awaitable[object]], pause: float) -> None:
        """Do `work` for ever. A failure, such as a database that is away, only skips a round."""

        async def for_ever() -> None:
            while True:
                try:
                    await work()
                except Exception as error:
                    _log.warning("%s failed: %s", work.__name__, str(error).partition("\n")[0])
                await asyncio.sleep(pause)

        self.start(for_ever())

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            _log.error("A background task failed.", exc_info=task.exception())
