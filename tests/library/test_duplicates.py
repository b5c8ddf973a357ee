"""Which matches a library takes for the same."""

import contextlib

import pytest

from nardi.errors import NardiError
from nardi.game.match import Match
from nardi.game.state.actions import Forfeit, Roll
from nardi.library import matches, reviews
from nardi.library.fingerprint import fingerprint
from nardi.library.importing import add_and_queue
from nardi.library.matches import PreparedMatch
from nardi.storage import schema
from nardi.storage.database import Database

# What the first release computed for `opening(variant)`. These values must never change.
RELEASED = {
    "backgammon": "73099e659c47ab01",
    "nackgammon": "d1fda1ebf8c1ccdb",
    "hypergammon": "9ebcb00b88e84d1a",
    "long": "012f23346be7bf06",
    "long-federation": "c64fa4d8cf3077cb",
    "long-doubling": "7079c3bc95b8f9a2",
    "crazy": "8dfc035dce277138",
    "crazy-gulbar": "6471993e03f9775f",
    "crossed": "db88c0feb260c141",
    "crossed-kush": "ff5ef53cbe1ac979",
    "giveaway": "4d547bc55692875d",
    "gul-bara": "368a4c124994dfc7",
    "gulbar": "a61f8bc53b4a46f7",
    "handover": "d99a57f936e37b26",
    "khachapuri": "c3869cf072eac3e0",
    "kush": "d7799f0fcfc4aecf",
    "matador": "84bc17e24f7e8948",
}


def opening(variant="backgammon"):
    def order(action):
        return not isinstance(action, Roll), str(getattr(action, "after", "")), str(action)

    match = Match(variant, 3, seed=1)
    for _ in range(12):
        match.apply(min(match.legal_actions, key=order))
    return match


@pytest.fixture
def connection(tmp_path):
    with contextlib.closing(Database(str(tmp_path / "db"))) as database:  # noqa: SIM117
        with database._engine.begin() as connection:
            yield connection


def open_table(connection, table_id, created=0):
    row = {"id": table_id, "charter": {}, "created": created, "filed": False}
    connection.execute(schema.tables.insert(), row)


def add(connection, match, source="table", table_id=None):
    return add_and_queue(connection, "anna", PreparedMatch.of(match, source, table_id))


@pytest.mark.parametrize("variant", RELEASED)
def test_a_fingerprint_keeps_its_released_value(variant):
    assert fingerprint(opening(variant))[:16] == RELEASED[variant]


def test_two_tables_with_the_same_plays_are_two_matches_and_each_is_added_once(connection):
    open_table(connection, "one"), open_table(connection, "two")
    first, second = (add(connection, opening(), table_id=each) for each in ("one", "two"))
    assert first[1] and second[1] and first[0] != second[0]
    assert add(connection, opening(), table_id="one") == (first[0], False)
    assert add(connection, opening(), table_id="two") == (second[0], False)
    assert add(connection, opening(), "upload") == (first[0], False)


def test_a_match_that_the_first_release_filed_is_found_by_its_own_table_alone(connection):
    open_table(connection, "old")
    filed, _ = add(connection, opening())
    open_table(connection, "later", created=schema.wall_time() + 1)
    assert add(connection, opening(), table_id="later")[1]
    assert add(connection, opening(), table_id="old") == (filed, False)
    assert matches.find(connection, "anna", filed).table_id == "old"


def test_a_match_lost_before_any_play_is_kept_without_an_analysis(connection):
    match = Match("backgammon", 1)
    match.apply(Forfeit(0, 1, "time"))
    match_id, _ = add(connection, match, table_id="one")
    assert matches.find(connection, "anna", match_id).summary["winner"] == 1
    assert reviews.current(connection, match_id) is None
    with pytest.raises(NardiError, match="no plays"):
        add(connection, match, "upload")
