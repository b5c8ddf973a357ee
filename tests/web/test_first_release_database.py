"""Every release must open the database that the first one wrote. Never make that file again."""

import contextlib
import shutil
from pathlib import Path

import pytest
import sqlalchemy as sa
from support.serving import postgres_database
from support.visitors import Chain, Visitor, play, wait_for

from nardi.game.committed_dice import verify_proof
from nardi.storage.database import migrate

FIXTURE = Path(__file__).parents[1] / "fixtures" / "v1" / "server.sqlite"
SEED = "03219a43a4f7ea17eb4dae40dba6a7ed380105b11ba3a0a683b2f9b9c6c23412"


def copy_to_postgres(source, url):
    """Build the first release's schema, and fill it with the rows of the SQLite file."""
    old = sa.create_engine(f"sqlite:///{source}")
    new = sa.create_engine(sa.make_url(url).set(drivername="postgresql+psycopg"))
    with old.connect() as reading, new.begin() as writing:
        migrate(writing, "1")
        (tables := sa.MetaData()).reflect(reading, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            for row in reading.execute(table.select()).mappings():
                writing.execute(table.insert(), dict(row))
    old.dispose(), new.dispose()
    return url


@pytest.fixture(
    scope="module", params=["sqlite", pytest.param("postgres", marks=pytest.mark.needs("postgres"))]
)
def players(request, serve, tmp_path_factory):
    with contextlib.ExitStack() as stack:
        database = shutil.copy(FIXTURE, tmp_path_factory.mktemp("v1"))
        if request.param == "postgres":
            database = copy_to_postgres(database, stack.enter_context(postgres_database()))
        client = stack.enter_context(serve(database))
        yield Visitor(client, "a" * 32), Visitor(client, "b" * 32)


def test_its_unfinished_table_is_played_on_and_its_dice_verify(players):
    anna, boris = players
    [listed] = anna.get("/tables")["tables"]
    anna.table_id = boris.table_id = listed["id"]
    table = anna.look()
    assert (listed["players"], table["state"]["ply"]) == (["Anna", "Boris"], 12)
    assert table["moment"]["text"] == "24:13 18 2 / 24:12 23 15:2"
    assert min(table["state"]["clock"]["left"]) > 500_000
    for visitor in players:
        visitor.chain = Chain()
        visitor.do("chain", anchor=visitor.chain.anchor)
    play(anna, boris, until=lambda table: table["state"]["ply"] == 16)
    assert verify_proof(anna.look()["proof"] | {"seed": SEED}).valid


def test_its_library_keeps_the_match_the_analysis_and_the_practice(players):
    anna, _ = players
    library = anna.get("/library")
    [match] = library["matches"]
    assert (library["aliases"], match["me"], match["review"]["status"]) == (["Анна"], 0, "done")
    path = f"/library/matches/{match['id']}"
    analysis = anna.get(path)["analysis"]
    decisions = analysis["decisions"]
    assert match["review"]["decisions"] == [each["decisions"] for each in analysis["players"]]
    hints = [anna.get(f"{path}/decisions/{each['n']}")["hint"] for each in decisions]
    assert hints[0]["plays"][0]["play"] == "8/5 6/5" and hints[-1]["kind"] == "cube"
    assert anna.post("/library/matches", **anna.get(f"{path}/record"))["added"] is False
    cards = anna.get("/library/practice")["cards"]
    assert [card["moment"]["due"]["dice"] for card in cards] == [[], [3, 1], [6, 5]]


def test_its_decisions_are_indexed_and_get_their_ideas_when_analysed_again(players):
    anna, _ = players

    def search():
        return anna.get("/library/decisions", who="both", order="date")

    wait_for(lambda: not search()["gaps"]["waiting"])
    [match] = anna.get("/library")["matches"]
    stored = anna.get(f"/library/matches/{match['id']}")["analysis"]
    found = search()["decisions"]
    assert len(found) == sum(match["review"]["decisions"]) > 0
    for each in found:
        was = stored["decisions"][each["n"]]
        assert all(each[key] == was[key] for key in ("player", "played", "best", "loss", "grade"))
        assert each["moment"]["id"] == was["id"]
        assert (each["position_kind"]["id"], each["idea"]) == ("opening", None)
    weaknesses = anna.get("/library/weaknesses")
    assert weaknesses["overall"]["pr"] == pytest.approx(match["review"]["pr"][0], abs=0.01)
    assert weaknesses["gaps"]["without_ideas"] == 1
    assert "idea" not in {row["topic"] for row in weaknesses["rows"]}

    assert anna.post("/library/ideas") == {"queued": 1}
    wait_for(lambda: any(each["idea"] for each in search()["decisions"]))
    assert search()["gaps"]["without_ideas"] == 0
