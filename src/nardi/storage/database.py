"""Opening the database, bringing it up to date, and running work on it off the event loop."""

import asyncio
import functools
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa
from alembic import command
from alembic.config import Config as AlembicConfig
from alembic.util import CommandError
from sqlalchemy.dialects import postgresql, sqlite

from nardi.errors import NardiError
from nardi.paths import writable_data_dir

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Work = Callable[Concatenate[sa.Connection, Arguments], Answer]

_MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = int.from_bytes(b"nardi")
_READERS = 3
_LOCATIONS = "--database takes a path, sqlite:///PATH or postgresql://USER@HOST/NAME"
_POSTGRES_OPTIONS = {"connect_timeout": 10}


class Database:
    """Work is a function of a connection. Each `write` is one durable transaction."""

    def __init__(self, location: str | None = None, *, must_exist: bool = False) -> None:
        self.url = _read_url(location)
        self.is_shared = self.url.get_backend_name() == "postgresql"
        if must_exist and not self.is_shared and not Path(self.url.database or "").exists():
            raise NardiError(f"{self} does not exist: give the server's --database")
        self._engine = _create_engine(self.url)
        # With a single writer, SQLite never sleeps waiting for its own lock.
        self._writer = ThreadPoolExecutor(1, "nardi-writer")
        self._readers = ThreadPoolExecutor(_READERS, "nardi-reader")
        try:
            self.write_now(migrate)
        except CommandError:
            raise NardiError(f"{self} was written by a newer release of Nardi") from None
        except sa.exc.DBAPIError as error:
            cause = str(error.orig).strip().splitlines()[0]
            raise NardiError(f"cannot open {self}: {cause}") from None

    def __str__(self) -> str:
        shown = self.url.set(drivername="postgresql", query={})
        return f"the database {shown if self.is_shared else self.url.database}"

    def connect_arguments(self) -> tuple[Sequence[Any], Mapping[str, Any]]:
        """What SQLAlchemy passes to PostgreSQL's driver, for a connection outside the pool."""
        args, options = self._engine.dialect.create_connect_args(self.url)
        return args, {**options, **_POSTGRES_OPTIONS}

    def read_now(
        self, work: Work[Arguments, Answer], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        with self._engine.connect() as connection:
            return work(connection, *args, **kwargs)

    def write_now(
        self, work: Work[Arguments, Answer], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        with self._engine.begin() as connection:
            if not self.is_shared:
                # A transaction that began by reading could not wait for another process's write.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            return work(connection, *args, **kwargs)

    def write_in_turn(
        self, work: Work[Arguments, Answer], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        """`write` for a worker thread: it queues with the server's other writes, and waits."""
        return self._writer.submit(lambda: self.write_now(work, *args, **kwargs)).result()

    async def read(
        self, work: Work[Arguments, Answer], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(
            self._readers, lambda: self.read_now(work, *args, **kwargs)
        )

    async def write(
        self, work: Work[Arguments, Answer], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(
            self._writer, lambda: self.write_now(work, *args, **kwargs)
        )

    def close(self) -> None:
        self._writer.shutdown()
        self._readers.shutdown()
        self._engine.dispose()


def insert_new(connection: sa.Connection, table: sa.Table, /, **values: Any) -> bool:
    """Insert a row unless its key is taken, and say whether it was inserted."""
    statement = _insert_unless_taken(connection.dialect.name, table).values(values)
    return connection.execute(statement).first() is not None


def insert_new_rows(
    connection: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, Any]]
) -> set[tuple[Any, ...]]:
    """Insert the rows whose keys are free, and return those keys."""
    statement = _insert_unless_taken(connection.dialect.name, table)
    return set(map(tuple, connection.execute(statement, rows)))


@functools.cache
def _insert_unless_taken(dialect: str, table: sa.Table) -> sa.Insert:
    insert = postgresql.insert if dialect == "postgresql" else sqlite.insert
    return insert(table).on_conflict_do_nothing().returning(*table.primary_key)


def _read_url(location: str | None) -> sa.URL:
    """The errors never quote the location, since it may hold a password."""
    if location and "://" not in location and "password=" in location:
        raise NardiError(_LOCATIONS)
    if location is None or "://" not in location:
        path = Path(location).expanduser() if location else writable_data_dir() / "nardi.sqlite"
        return sa.URL.create("sqlite", database=str(path))
    try:
        url = sa.make_url(location)
    except (sa.exc.ArgumentError, ValueError):
        url = sa.URL.create("malformed")
    if url.get_backend_name() in ("postgres", "postgresql"):
        if "@" in f"{url.host}{url.database}":
            raise NardiError("in --database, write each @ of a password or a name as %40")
        return url.set(drivername="postgresql+psycopg")
    if url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise NardiError(_LOCATIONS)


def _create_engine(url: sa.URL) -> sa.Engine:
    if url.get_backend_name() == "sqlite":
        engine = sa.create_engine(url, connect_args={"timeout": 30}, hide_parameters=True)
        sa.event.listen(engine, "connect", _make_durable)
        return engine
    try:
        return sa.create_engine(
            url, pool_pre_ping=True, connect_args=_POSTGRES_OPTIONS, hide_parameters=True
        )
    except ImportError:
        raise NardiError("PostgreSQL needs psycopg: install Nardi's postgres extra") from None


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    # FULL syncs the log at every commit, so that a power cut loses nothing acknowledged.
    # On macOS a plain sync stops at the drive's cache, and only fullfsync goes through it.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def migrate(connection: sa.Connection, revision: str = "head") -> None:
    if connection.dialect.name == "postgresql":
        # Several servers may start at once.
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    config = AlembicConfig(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
