"""Libraries: adding, analysing, privacy, practice and export, on both kinds of database."""

import io
import json
import random
import zipfile

import pytest
from support.libraries import analysed, name, short_match, upload
from support.visitors import Visitor, friends, ok, play, refusal, wait_for

from nardi.cli.main import run
from nardi.formats.matches import read_match, write_match
from nardi.library import matches, practice, reviews
from nardi.storage import schema
from nardi.storage.database import Database
from nardi.web.schemas.library import record_view
from nardi.web.schemas.requests import RecordRequest

DAY = 86_400_000


def test_an_upload_is_analysed_kept_and_practised(serve, database, monkeypatch):
    with serve(database) as client:
        anna = Visitor(client)
        match_id = upload(anna, short_match())["id"]
        first = analysed(anna, match_id)["analysis"]["decisions"][0]
        assert (first["played"], first["best"], first["grade"]) == ("6/2", "8/5 6/5", "blunder")
    with serve(database) as anna.client:
        assert anna.get("/library")["due"] == 0
        [listed] = name(anna, " АННА ")["matches"]
        assert (listed["me"], listed["date"], listed["review"]["level"]) == (
            0,
            "2024-05-06",
            "expert",
        )
        assert listed["review"]["pr"][0] > 20 and listed["review"]["engine"]

        def due():
            drawn = anna.get("/library/practice", kind="play", phase="opening", min_loss=0.1)
            return [card for card in drawn["cards"] if card["moment"]["due"]["dice"] == [3, 1]]

        def answer(card, text):
            marked = anna.post(
                f"/library/practice/{card['id']}", action={"type": "play", "text": text}
            )
            return marked["correct"], marked["next_days"]

        [card] = due()
        for other in ({"variant": "long"}, {"phase": "race"}, {"kind": "take"}, {"min_loss": 2}):
            assert card not in anna.get("/library/practice", **other)["cards"]
        assert answer(card, "8/5 6/5") == answer(card, "8/5 6/5") == (True, 1) and due() == []
        tomorrow = schema.wall_time() + DAY + 1
        monkeypatch.setattr(practice, "wall_time", lambda: tomorrow)
        assert len(due()) == 1 and answer(card, "8/5 6/5") == (True, 3)
        assert answer(card, "6/2") == (False, 0)
        ok(anna.request("DELETE", f"/library/matches/{match_id}"))
        assert anna.get("/library/practice", all=True)["total"] == 0


def test_a_job_whose_process_died_goes_to_another_but_not_for_ever(database, monkeypatch):
    opened = Database(database)
    match_id, _ = opened.write_now(
        matches.add, "owner", matches.PreparedMatch.of(short_match(), "upload")
    )
    opened.write_now(reviews.request, match_id, "expert")
    job = opened.write_now(reviews.claim, "owner")
    assert job.level == "expert" and opened.write_now(reviews.claim, "owner") is None
    later = schema.wall_time() + reviews.LEASE + 1
    monkeypatch.setattr(reviews, "wall_time", lambda: later)
    for _ in range(3):
        assert opened.write_now(reviews.claim, "owner") == job
        opened.write_now(reviews.retry, job, "killed")
    assert opened.write_now(reviews.claim, "owner") is None
    assert opened.read_now(reviews.current, match_id).outline == {"error": "killed"}
    opened.close()


def test_importing_a_match_again_in_any_format_adds_nothing(anna):
    first = upload(anna, short_match())
    record = anna.get(f"/library/matches/{first['id']}/record")
    again = [
        upload(anna, short_match(), *how) for how in ([".sgf"], [".nardi"], [".mat", "cp1251"])
    ]
    assert [*again, anna.post("/library/matches", **record)] == [first | {"added": False}] * 4
    assert len(anna.get("/library")["matches"]) == 1


def test_a_decision_comes_with_arrows_and_words(anna):
    match_id = upload(anna, short_match())["id"]
    decisions = analysed(anna, match_id)["analysis"]["decisions"]
    hint = anna.get(f"/library/matches/{match_id}/decisions/0")["hint"]
    assert sorted(step[:2] for step in hint["plays"][0]["steps"]) == [[6, 5], [8, 5]]
    assert hint["verdict"]["words"]
    last = anna.get(f"/library/matches/{match_id}/decisions/{decisions[-1]['n']}")["hint"]
    assert (last["best"], last["cube"]["take"]) == ({"type": "take"}, True)
    assert anna.request("GET", f"/library/matches/{match_id}/decisions/99").status_code == 404
    page = anna.request("GET", f"/library/matches/{match_id}/file", params={"format": "html"})
    assert "Анна" in page.text and "attachment" in page.headers["Content-Disposition"]


def test_analyses_are_kept_by_level_and_all_are_exported(anna):
    match_id = upload(anna, short_match())["id"]
    analysed(anna, match_id)
    anna.post(f"/library/matches/{match_id}/review", level="master")
    assert analysed(anna, match_id)["review"]["level"] == "master"
    back = anna.post(f"/library/matches/{match_id}/review", level="expert")["review"]
    assert (back["level"], back["status"]) == ("expert", "done")
    archive = zipfile.ZipFile(io.BytesIO(anna.request("GET", "/library/export").content))
    [listed] = json.loads(archive.read("library.json"))["matches"]
    assert read_match(archive.read(listed["file"])).actions == short_match().actions
    levels = [json.loads(archive.read(each["file"]))["level"] for each in listed["analyses"]]
    assert sorted(levels) == ["expert", "master"]


def test_nobody_sees_anothers_library(anna, boris):
    path = f"/library/matches/{upload(anna, short_match())['id']}"
    analysed(anna, path.rpartition("/")[2])
    name(anna, "Анна"), name(boris, "Анна")
    card = anna.get("/library/practice")["cards"][0]["id"]
    attempts = [
        *(boris.request("GET", path + more) for more in ("", "/record", "/file", "/decisions/0")),
        boris.request("DELETE", path),
        boris.request("POST", f"{path}/review", json={}),
        boris.request("POST", f"/library/practice/{card}", json={"action": {"type": "roll"}}),
    ]
    assert {attempt.status_code for attempt in attempts} == {404}
    assert boris.get("/library")["matches"] == boris.get("/library/practice")["cards"] == []


@pytest.mark.parametrize(
    "content", [b"", b"hello", random.Random(1).randbytes(999), b"3 point match\n"]
)
def test_a_file_that_is_no_match_is_refused_and_adds_nothing(anna, content):
    assert refusal(anna.request("POST", "/library/upload", content=content), 400)
    assert anna.get("/library")["matches"] == []


def test_a_name_that_is_not_proper_text_cannot_spoil_a_library(anna):
    match = short_match()
    match.players = "A\ud800\0\u202eB", "<b>" * 99
    match.metadata["notes"] = "\ud800"
    match.pop()
    found = analysed(anna, upload(anna, match, ".nardi")["id"])
    players = found["players"]
    assert found["analysis"]["notice"] == "? The last game is unfinished."
    assert players[0] == "A?B" and players[1].startswith("<b><b>")


@pytest.mark.needs("shared")
def test_real_matches_survive_storage_and_can_be_corrected(shared):
    patterns = ("*.mat", "*.sgf", "*.xg", "illegal-play-1.txt", "forfeit-1.txt", "no-name-1.txt")
    for path in (next((shared / "matches").glob(pattern)) for pattern in patterns):
        prepared = matches.PreparedMatch.of(read_match(path), "upload")
        entered, misfit = RecordRequest(
            **record_view(matches.read_record(prepared.record))
        ).replay()
        assert misfit is None
        assert matches.PreparedMatch.of(entered, "entered").fingerprint == prepared.fingerprint


def test_a_finished_table_reaches_both_libraries_by_itself(anna, boris):
    friends(anna, boris, position="XGID=-AA------------------aaa--:0:0:1:00:0:0:0:1:10")
    play(anna, boris)
    for seat, visitor in enumerate((anna, boris)):
        [match] = wait_for(lambda: visitor.get("/library")["matches"])  # noqa: B023
        assert (match["me"], match["players"], match["winner"]) == (seat, ["Anna", "Boris"], 0)
        assert visitor.post(f"/tables/{anna.table_id}/review") == {"id": match["id"]}


def test_the_analyse_command_adds_to_the_same_library(serve, tmp_path, capsys):
    file, database = tmp_path / "evening.mat", str(tmp_path / "db")
    file.write_text(write_match(short_match(), ".mat"), encoding="utf-8")
    command = ["analyse", str(file), "--level", "expert", "--library", "--database", database]
    assert run(command) == 0
    token = capsys.readouterr().err.partition("?token=")[2].split()[0]
    assert run(command) == 0
    with serve(database) as client:
        anna = Visitor(client, token)
        [match] = anna.get("/library")["matches"]
        assert (match["source"], match["review"]["status"]) == ("command", "done")
        assert upload(anna, short_match()) == {"id": match["id"], "added": False}
