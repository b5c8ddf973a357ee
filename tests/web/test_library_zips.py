"""Zips of matches into a library, and a library's export back into one."""

import io
import json
import random
import zipfile
from pathlib import Path

import pytest
from support.libraries import analysed, name, random_match, send_file, short_match, upload
from support.visitors import Visitor, ok, refusal

from nardi.formats.matches import write_match
from nardi.library import matches
from nardi.library.restoring import restore_by_link
from nardi.web.routes import transfers

RELEASED_EXPORT = Path(__file__).parents[1] / "fixtures" / "exports" / "first-release.zip"


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {path: archive.read(path) for path in archive.namelist()}


def match_files(count):
    return {f"club/{n}.mat": write_match(random_match(n, turns=2), ".mat") for n in range(count)}


def everything(visitor):
    """A library's contents, without the ids, which a restored one makes afresh."""
    library = visitor.get("/library")
    for match in library["matches"]:
        path = f"/library/matches/{match.pop('id')}"
        match["analysis"] = visitor.get(path)["analysis"]
        for kind in ("nardi", "html"):
            match[kind] = visitor.request("GET", f"{path}/file", params={"format": kind}).text
    cards = visitor.get("/library/practice", all=True)["cards"]
    return library, [(card["moment"]["id"], card["due"]) for card in cards]


def test_a_zip_adds_its_matches_and_names_those_that_cannot_be_read(anna):
    files = match_files(3) | {"club/copy.mat": match_files(1)["club/0.mat"], "bad.mat": "hello"}
    answer = ok(send_file(anna, zipped(files), "club.zip"))
    [problem] = answer["zip"].pop("problems")
    assert answer["zip"] == {"added": 3, "known": 1, "failed": 1} and "bad.mat" in problem
    assert len(anna.get("/library")["matches"]) == 3 and analysed(anna, answer["id"])


def test_a_zip_may_be_larger_than_a_match_file(anna):
    large = zipped(match_files(1) | {"photo.jpg": random.Random(1).randbytes(6_000_000)})
    assert "5 MB" in refusal(send_file(anna, large, "club.mat"), 413)
    assert ok(send_file(anna, large, "club.ZIP"))["zip"]["added"] == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"photo.jpg": ""}), "holds no file"),
        (zipped(match_files(1))[:-30], "damaged"),
        (zipped({"library.json": "[1"}), "library.json is damaged"),
        (zipped({"library.json": '{"format": 2}'}), "newer release"),
    ],
    ids=["no match", "cut short", "damaged index", "newer export"],
)
def test_a_zip_with_nothing_to_add_is_refused_with_the_cause(anna, content, cause):
    assert cause in refusal(send_file(anna, content, "club.zip"), 400)


def test_a_full_library_keeps_what_fitted_and_says_why_it_stopped(anna, monkeypatch):
    monkeypatch.setattr(matches, "MAX_MATCHES", 2)
    answer = ok(send_file(anna, zipped(match_files(5)), "club.zip"))["zip"]
    assert (answer["added"], answer["problems"]) == (2, ["A library holds at most 2 matches."])


def test_an_upload_is_read_in_the_encoding_that_is_named(anna):
    match = short_match()
    match.players = "Ана", "Бо"
    content = write_match(match, ".mat").encode("mac_cyrillic")
    ok(send_file(anna, content, "evening.mat", encoding="x-mac-cyrillic"))
    assert anna.get("/library")["matches"][0]["players"] == ["Ана", "Бо"]


def test_an_export_restores_analyses_names_and_practice(serve, database):
    with serve(database) as client:
        anna, again = Visitor(client), Visitor(client)
        match_id = upload(anna, short_match())["id"]
        analysed(anna, match_id)
        anna.post(f"/library/matches/{match_id}/review", level="master")
        analysed(anna, match_id), analysed(anna, upload(anna, random_match(1, turns=2))["id"])
        name(anna, "Анна")
        [card] = anna.get("/library/practice", kind="play", min_loss=0.2)["cards"][:1]
        answer = anna.post("/hint", position=card["moment"]["id"])["best"]
        assert anna.post(f"/library/practice/{card['id']}", action=answer)["next_days"] == 1
        export = anna.request("GET", "/library/export").content
        for added in (2, 0):
            assert ok(send_file(again, export, "nardi-library.zip"))["zip"]["added"] == added
            assert everything(again) == everything(anna)
        restored = again.get("/library")["matches"][1]["id"]
        earlier = again.post(f"/library/matches/{restored}/review", level="expert")
        assert earlier["review"]["status"] == "done"


def test_an_export_of_the_first_release_is_restored_from_the_command_line(serve, tmp_path):
    notice, problems = restore_by_link(RELEASED_EXPORT, None, str(tmp_path / "db"))
    assert "Matches restored: 1." in notice and problems == []
    index = json.loads(unzipped(RELEASED_EXPORT.read_bytes())["library.json"])
    with serve(tmp_path / "db") as client:
        anna = Visitor(client, notice.partition("?token=")[2])
        library, cards = everything(anna)
        [match] = library["matches"]
        assert (library["aliases"], match["me"], match["review"]["status"]) == (["Анна"], 0, "done")
        assert match["review"]["engine"] == index["matches"][0]["analyses"][0]["engine"]
        assert cards == [(card["position"], card["due"]) for card in index["practice"]]
        assert any(due for _, due in cards) and "Analyse the match again" in match["html"]


@pytest.mark.parametrize(
    ("old", "new"),
    [('"games"', '"gone"'), ('"template":"', '"template":"{x.y}'), ('"id":"N1_', '"id":"N1_?')],
)
def test_a_damaged_analysis_is_reported_and_made_again(anna, old, new):
    files = unzipped(RELEASED_EXPORT.read_bytes())
    [path] = (path for path in files if path.startswith("analyses/"))
    files[path] = files[path].decode().replace(old, new)
    answer = ok(send_file(anna, zipped(files), "library.zip"))
    assert answer["zip"]["problems"] == [f"{path} is damaged."] and analysed(anna, answer["id"])


def test_an_export_past_the_limit_is_refused_before_anything_is_added(anna, monkeypatch):
    monkeypatch.setattr(transfers, "EXPORT_UNPACKED_BYTES", 1000)
    assert "limit" in refusal(send_file(anna, RELEASED_EXPORT.read_bytes(), "library.zip"), 400)
    assert anna.get("/library")["aliases"] == anna.get("/library")["matches"] == []
