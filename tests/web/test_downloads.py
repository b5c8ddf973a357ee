"""A review offers exactly the downloads that work."""

import io
import sqlite3
import zipfile
from contextlib import closing

from support.libraries import analysed, name, short_match, upload

import nardi

FORMATS = {"file": ["html", "nardi", "mat", "sgf"], "verdicts": ["sgf", "apkg"]}


def fetch(visitor, match_id, route, kind):
    return visitor.request("GET", f"/library/matches/{match_id}/{route}", params={"format": kind})


def offered(visitor, match_id):
    analysed(visitor, match_id)
    working = {
        route: [kind for kind in kinds if fetch(visitor, match_id, route, kind).is_success]
        for route, kinds in FORMATS.items()
    }
    assert visitor.get(f"/library/matches/{match_id}/downloads") == working
    return working


def test_a_backgammon_match_goes_out_with_its_verdicts_and_as_a_deck_of_my_mistakes(anna, tmp_path):
    name(anna, "Анна")
    match_id = upload(anna, short_match())["id"]
    assert offered(anna, match_id) == FORMATS
    assert "Nardi: 3-1 6/2 (Blunder" in fetch(anna, match_id, "verdicts", "sgf").text
    zipfile.ZipFile(io.BytesIO(fetch(anna, match_id, "verdicts", "apkg").content)).extractall(
        tmp_path
    )
    with closing(sqlite3.connect(tmp_path / "collection.anki2")) as deck:
        cards = {fields.split("\x1f")[0] for (fields,) in deck.execute("SELECT flds FROM notes")}
    decisions = analysed(anna, match_id)["analysis"]["decisions"]
    assert cards == {d["id"] for d in decisions if d["player"] == 0 and d["loss"] >= 0.02}


def test_formats_that_cannot_hold_a_game_are_not_offered(anna):
    match = nardi.Match("gulbar", 1, ("Anna", "Boris"))
    for action in (nardi.Roll((2, 1)), nardi.Roll((6, 5)), "24/13"):
        match.apply(action)
    working = offered(anna, upload(anna, match, ".nardi")["id"])
    assert working == {"file": ["html", "nardi"], "verdicts": []}
