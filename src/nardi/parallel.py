"""Run pure functions on local cores or on a Dask cluster, through one interface.

Work is cut into chunks whose results depend only on their arguments, and results come back in
order. So a seed gives the same figures on one core, on many, and on a cluster.
"""

import importlib.metadata
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from concurrent.futures import (
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from multiprocessing.connection import Connection
from typing import Any, TypeVar, cast

from nardi.errors import NardiError

T = TypeVar("T")
R = TypeVar("R")

CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 60
CHUNKS_AHEAD_PER_WORKER = 2
OBJECTS_KEPT_PER_WORKER = 8


@dataclass(frozen=True)
class Pool:
    """An executor and the number of its workers. Without an executor, work runs in the caller."""

    executor: Executor | None = None
    workers: int = 1

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Generator[R, None, None]:
        """Yield `function(item)` in order, working only a few items ahead of the reader.

        `items` may be endless. When the reader stops, what has not started is cancelled.
        """
        if self.executor is None:
            yield from map(function, items)
            return
        waiting: deque[Future[R]] = deque()
        try:
            for item in items:
                waiting.append(self.executor.submit(function, item))
                if len(waiting) >= CHUNKS_AHEAD_PER_WORKER * self.workers:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            for future in waiting:
                future.cancel()

    def start(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """Like `map`, but the workers begin on all items now, while the caller does other work."""
        return (self.executor.map if self.executor else map)(function, items)


def open_executor(
    jobs: int | None = None, scheduler: str | None = None, *, processes: bool = False
) -> AbstractContextManager[Pool]:
    """A pool of `jobs` local workers (default: one a core), or the Dask cluster at `scheduler`.

    Threads suit work spent in kernels, which release the GIL. Ask for `processes` where most of
    the time goes to Python. For processes and clusters, functions and arguments must pickle.
    """
    if scheduler:
        return _cluster(scheduler)
    jobs = usable_cores() if jobs is None else jobs
    if jobs < 1:
        raise NardiError(f"the number of jobs must be at least 1, not {jobs}")
    if jobs == 1:
        return nullcontext(Pool())
    return _processes(jobs) if processes else _threads(jobs)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


_this_worker = threading.local()


def per_worker(build: Callable[..., R], *arguments: Hashable) -> R:
    """`build(*arguments)`, made once in each thread and kept for that thread's later chunks."""
    if not hasattr(_this_worker, "built"):
        _this_worker.built = lru_cache(OBJECTS_KEPT_PER_WORKER)(lambda make, *given: make(*given))
    return cast(R, _this_worker.built(build, *arguments))


def stop_if_abandoned() -> None:
    """Call this now and then in a long chunk, since a thread cannot be stopped from outside."""
    if hasattr(_this_worker, "abandoned") and _this_worker.abandoned.is_set():
        raise CancelledError
    if hasattr(_this_worker, "checkpoint"):
        _this_worker.checkpoint()


@contextmanager
def checkpoints(callback: Callable[[], object]) -> Iterator[None]:
    """Have `stop_if_abandoned` call `callback` in this thread. It may wait, or raise to stop."""
    _this_worker.checkpoint = callback
    try:
        yield
    finally:
        del _this_worker.checkpoint


@contextmanager
def _threads(jobs: int) -> Iterator[Pool]:
    abandoned = threading.Event()
    executor = ThreadPoolExecutor(jobs, "nardi", setattr, (_this_worker, "abandoned", abandoned))
    try:
        yield Pool(executor, jobs)
    finally:
        abandoned.set()
        executor.shutdown(cancel_futures=True)


@contextmanager
def _processes(jobs: int) -> Iterator[Pool]:
    # Forking would copy locks that other threads hold, so workers start afresh.
    context = multiprocessing.get_context("spawn")
    parent_link, own_end = context.Pipe(duplex=False)
    executor = ProcessPoolExecutor(jobs, context, _follow_parent, (parent_link,))
    with parent_link, own_end:
        try:
            yield Pool(executor, jobs)
        except BaseException:
            own_end.close()
            raise
        finally:
            executor.shutdown(cancel_futures=True)


def _follow_parent(parent_link: Connection) -> None:
    """Leave Ctrl-C to the parent, and end at once when it fails or dies."""

    def exit_when_closed() -> None:
        parent_link.poll(None)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_when_closed, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[Pool]:
    try:
        from distributed import Client
    except ImportError:
        raise NardiError("a cluster needs Dask: install Nardi with its `cluster` extra") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise NardiError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        _check_workers(client, address)
        yield Pool(client.get_executor(pure=False), sum(client.nthreads().values()))


def _check_workers(client: Any, address: str) -> None:
    """Results agree between machines only if all of them run the same release."""
    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
    except TimeoutError:
        raise NardiError(f"the Dask scheduler at {address} has no workers") from None
    ours = importlib.metadata.version("nardi")
    for worker, theirs in client.run(
        importlib.metadata.version, "nardi", on_error="return"
    ).items():
        if theirs != ours:
            found = f"Nardi {theirs}" if isinstance(theirs, str) else "no Nardi"
            raise NardiError(f"the worker at {worker} has {found}, but {ours} is needed")
