import asyncio
import contextlib

from nardi.storage import journal
from nardi.storage.database import Database


def listing(status):
    return journal.Listing(status, "backgammon", "friend", None, {})


def test_in_one_commit_only_the_entries_whose_numbers_are_taken_are_refused(database, caplog):
    async def append(*entries):
        log = journal.Journal(stored)
        return await asyncio.gather(
            *(
                log.append(table, journal.Entry(1, key, 0, []), listing(key))
                for table, key in entries
            )
        )

    with contextlib.closing(Database(database)) as stored:
        for table in "abc":
            stored.write_now(journal.add_table, table, {}, listing("new"), ["owner"])
        assert asyncio.run(append(("b", "first"))) == [True]
        batch = ("c", "first"), ("b", "late"), ("c", "late"), ("a", "first")
        assert asyncio.run(append(*batch)) == [True, False, False, True]
        for table in "abc":
            assert [each.key for each in stored.read_now(journal.read_entries, table)] == ["first"]
        assert len(stored.read_now(journal.tables_of, "owner", ["first"], 9)) == 3
    assert caplog.text == ""  # a lost race is no error
