"""Comments, tags and collections; a collection sent by link; puzzles."""

import pytest
from support.libraries import analysed, send_file, short_match, stock
from support.visitors import Visitor, ok, position, refusal

from nardi.analysis.review import review_match
from nardi.library.reviews import Analysis
from nardi.library.saved import collections, positions

START = "24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5"
THREE_ONE, SIX_ONE, FOUR_TWO = (position(START, dice=dice) for dice in ("31", "61", "42"))
NO_DICE = position("24:15 / 24:15", "long")


def try_to_save(visitor, position, **note):
    return visitor.request("PUT", "/library/position", json={"position": position, **note})


def save(visitor, position, **note):
    return ok(try_to_save(visitor, position, **note))


def listed(visitor, **filters):
    return [each["position"] for each in visitor.get("/library/positions", **filters)["positions"]]


def change(visitor, collection, **changes):
    return visitor.request("PUT", f"/library/collections/{collection['id']}", json=changes)


def test_a_position_keeps_its_comment_and_tags_and_is_found_by_them(serve, database):
    with serve(database) as client:
        anna = Visitor(client)
        comment = "<b>Пятый</b> пункт'; --\r\nMake\x00 it"
        saved = save(anna, THREE_ONE, comment=comment, tags=["Дебют, дебют", " 100% "])["saved"]
        assert saved["comment"] == "<b>Пятый</b> пункт'; --\nMake it"
        assert saved["tags"] == ["Дебют", "100%"]
        assert save(anna, SIX_ONE, tags=["ДЕБЮТ"])["tags"] == ["Дебют", "100%"]
        assert listed(anna, tag="дебют") == [SIX_ONE, THREE_ONE]
        assert listed(anna, text="make пятый") == listed(anna, text="%") == [THREE_ONE]
        assert save(anna, THREE_ONE, comment="Shorter")["saved"]["id"] == saved["id"]
        assert anna.get("/library/position", position=THREE_ONE)["saved"]["comment"] == "Shorter"
        ok(anna.request("DELETE", f"/library/positions/{saved['id']}"))
        assert listed(anna) == [SIX_ONE]


def test_a_link_shows_one_collection_and_nothing_else_until_it_is_withdrawn(serve, database):
    with serve(database) as client:
        coach, pupil = Visitor(client), Visitor(client)
        for each in (SIX_ONE, NO_DICE, THREE_ONE):
            note = {"comment": "Make the point", "tags": ["secret"], "collections": ["Lesson 1"]}
            [lesson] = save(coach, each, **note)["collections"]
        save(coach, FOUR_TWO, comment="Private", collections=["Mine"])
        assert (lesson["size"], lesson["link"]) == (3, None)
        link = ok(change(coach, lesson, shared=True))["link"]
        assert ok(change(coach, lesson, shared=True))["link"] == link
        assert ok(client.get(f"/api/problems/{link}")) == {
            "name": "Lesson 1",
            "problems": [
                {"position": p, "comment": "Make the point"} for p in (SIX_ONE, THREE_ONE)
            ],
        }
        saved_id = coach.get("/library/position", position=SIX_ONE)["saved"]["id"]
        others = [
            change(pupil, lesson, shared=False),
            pupil.request("DELETE", f"/library/collections/{lesson['id']}"),
            pupil.request("DELETE", f"/library/positions/{saved_id}"),
            pupil.request("GET", f"/library/collections/{lesson['id']}/problems"),
            pupil.request("GET", "/library/positions", params={"collection": lesson["id"]}),
            client.get(f"/api/problems/{lesson['id']}"),
        ]
        assert {each.status_code for each in others} == {404} and listed(pupil) == []
        ok(change(coach, lesson, shared=False))
        assert "no longer shared" in refusal(client.get(f"/api/problems/{link}"), 404)
        assert ok(change(coach, lesson, shared=True))["link"] != link


def test_a_collection_is_renamed_left_and_deleted_without_losing_a_position(anna):
    save(anna, THREE_ONE, collections=["A", "B"])
    first, second = save(anna, SIX_ONE, collections=["a"])["collections"]
    assert "Another collection" in refusal(change(anna, second, name=" a"), 400)
    assert ok(change(anna, second, name="C"))["name"] == "C"
    assert save(anna, THREE_ONE, collections=["C"])["saved"]["collections"] == ["C"]
    assert listed(anna, collection=first["id"]) == [SIX_ONE]
    ok(anna.request("DELETE", f"/library/collections/{first['id']}"))
    assert listed(anna) == [SIX_ONE, THREE_ONE]


def test_an_export_brings_back_comments_tags_and_collections_and_replaces_nothing(serve, database):
    with serve(database) as client:
        anna, again = Visitor(client), Visitor(client)
        analysis = Analysis.of(short_match(), review_match(short_match(), "expert", recheck=False))
        match_id = stock(client.app.state.services.database, anna, short_match(), analysis)
        played = analysed(anna, match_id)["analysis"]["decisions"][0]["id"]
        save(anna, SIX_ONE, comment="Old", tags=["one"], collections=["Lesson"])
        save(anna, played, comment="Две\nстроки", collections=["Lesson"], match=match_id)
        ok(change(anna, anna.get("/library/positions")["collections"][0], shared=True))
        save(again, SIX_ONE, comment="New", tags=["two"])
        export = anna.request("GET", "/library/export").content
        for _ in range(2):
            assert ok(send_file(again, export, "all.zip"))["zip"]["positions"] == 2
            [lesson] = again.get("/library/positions")["collections"]
            restored = again.get("/library/positions", collection=lesson["id"])["positions"]
            assert [(each["comment"], each["tags"]) for each in restored] == [
                ("New", ["two", "one"]),
                ("Две\nстроки", []),
            ]
        assert lesson["link"] is None
        reviewed = again.get(f"/library/matches/{restored[1]['match']}/decisions/0")
        assert reviewed["saved"] == {"comment": "Две\nстроки", "tags": []}
        ok(anna.request("DELETE", f"/library/matches/{match_id}"))
        assert anna.get("/library/position", position=played)["saved"]["match"] is None


@pytest.mark.parametrize(
    ("note", "cause"),
    [
        ({"comment": "x" * 2001}, "at most 2000 characters"),
        ({"tags": ["x" * 31]}, "up to 30 characters"),
        ({"tags": list("abcdefghijk")}, "at most 10 tags"),
        ({"collections": ["x" * 61]}, "from 1 to 60"),
        ({"collections": [" "]}, "from 1 to 60"),
    ],
)
def test_text_past_a_limit_is_refused_and_what_was_saved_stays(anna, note, cause):
    before = save(anna, THREE_ONE, comment="Kept", tags=["kept"], collections=["Kept"])
    assert cause in refusal(try_to_save(anna, THREE_ONE, **note), 400)
    assert anna.get("/library/position", position=THREE_ONE) == before


def test_a_full_library_or_collection_says_so(anna, monkeypatch):
    monkeypatch.setattr(positions, "MAX_POSITIONS", 2)
    monkeypatch.setattr(collections, "MAX_COLLECTIONS", 1)
    monkeypatch.setattr(collections, "MAX_COLLECTED", 1)
    save(anna, THREE_ONE, collections=["A"]), save(anna, SIX_ONE)
    assert "2 saved positions" in refusal(try_to_save(anna, FOUR_TWO), 413)
    assert "1 collections" in refusal(try_to_save(anna, SIX_ONE, collections=["B"]), 413)
    assert "1 positions" in refusal(try_to_save(anna, SIX_ONE, collections=["A"]), 413)


def test_a_puzzle_needs_no_token_and_comes_back_by_its_seed(client):
    puzzle = ok(client.get("/api/puzzle", params={"variant": "long", "seed": 5}))
    assert puzzle["moment"]["rules"]["id"] == "long" and not puzzle["moment"]["forced"]
    assert ok(client.get("/api/puzzle", params={"variant": "long", "seed": 5})) == puzzle
    assert "chess" in refusal(client.get("/api/puzzle", params={"variant": "chess"}), 400)
