"""The step that runs exactly once when a table ends."""

import asyncio
import contextlib

import pytest
import sqlalchemy as sa

from nardi.storage import journal, schema
from nardi.storage.database import Database
from nardi.web.tables.ending import end_once
from nardi.web.tables.settings import TableRequest
from nardi.web.tables.store import TableStore


class Tally:
    """Leaves one row in the database each time that it runs."""

    def __init__(self, name):
        self.name, self.commits = name, 0

    async def prepare(self, table):
        return lambda connection: journal.add_seat(connection, table.id, self.name)

    def committed(self):
        self.commits += 1


class Crash(Tally):
    async def prepare(self, table):
        return lambda connection: 1 / 0


async def new_table(database):
    store = TableStore(database)
    return await store.load(await store.create(TableRequest().settings("host", 0)))


def tallies(connection):
    return list(connection.scalars(sa.select(schema.seats.c.owner).where(sa.text("owner!='host'"))))


def test_of_several_processes_that_end_a_table_at_once_only_one_writes(database):
    async def race(databases, handlers):
        table = await new_table(databases[0])
        pairs = zip(databases, handlers, strict=True)
        await asyncio.gather(*(end_once(each, table, [handler]) for each, handler in pairs))

    with contextlib.ExitStack() as stack:
        databases = [stack.enter_context(contextlib.closing(Database(database))) for _ in range(3)]
        handlers = [Tally(f"process {number}") for number in range(3)]
        asyncio.run(race(databases, handlers))
        assert databases[0].read_now(tallies) == [each.name for each in handlers if each.commits]
        assert sum(each.commits for each in handlers) == 1


def test_an_end_that_is_cut_short_leaves_nothing_and_is_done_again(database):
    async def end_three_times(opened):
        table = await new_table(opened)
        with pytest.raises(ZeroDivisionError):
            await end_once(opened, table, [Tally("first"), Crash("")])
        await end_once(opened, table, [Tally("second")])
        await end_once(opened, table, [Tally("third")])

    with contextlib.closing(Database(database)) as opened:
        asyncio.run(end_three_times(opened))
        assert opened.read_now(tallies) == ["second"]
