"""What users have on disk is found again: their networks, their libraries and their analyses."""

import contextlib
import io
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import zipfile

import pytest
from support.visitors import Visitor

import nardi
from nardi.cli.main import run
from release.records import DATA, V1, as_far_as, released
from release.server import serve, upload


def rules_of(case):
    """Rules from a line such as "long block_check=step;cube=geometric"."""
    variant, _, options = case.partition(" ")
    return nardi.load_rules(variant, **dict(o.split("=") for o in options.split(";") if o))


def query(database, sql, *values):
    with contextlib.closing(sqlite3.connect(database)) as connection:
        return connection.execute(sql, values).fetchall()


def fingerprint(visitor, database, record):
    match_id = upload(visitor, record)["id"]
    [(found,)] = query(database, "SELECT fingerprint FROM matches WHERE id = ?", match_id)
    return found


def stored_analysis(client):
    """All that is shown of the one analysis in the first release's database."""
    anna = Visitor(client, "a" * 32)
    [match] = anna.get("/library")["matches"]
    path = f"/library/matches/{match['id']}"
    analysis = anna.get(path)["analysis"]
    shown = {"review": match["review"], "analysis": analysis}
    for each in analysis["decisions"]:
        decision = anna.get(f"{path}/decisions/{each['n']}")
        shown[f"decision {each['n']}"] = {key: decision[key] for key in ("hint", "played")}
    return shown


@pytest.fixture(scope="module")
def weights(tmp_path_factory):
    """For each direction, two networks' files by their versions. One may be in use already."""
    folder, files = tmp_path_factory.mktemp("weights"), {"same": {}, "opposite": {}}
    for variant in ("long", "giveaway", "backgammon", "hypergammon"):
        engine = nardi.Engine(variant)
        engine.network.save(folder / f"{variant}.npz")
        files[engine.rules.direction][engine.version] = folder / f"{variant}.npz"
    return files


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    database = tmp_path_factory.mktemp("library") / "nardi.sqlite"
    with serve(database) as client:
        yield Visitor(client), database


@pytest.fixture(scope="module")
def first_server(tmp_path_factory):
    with serve(shutil.copy(V1 / "server.sqlite", tmp_path_factory.mktemp("v1"))) as client:
        yield client


@pytest.mark.parametrize("case", released("stored")["networks"])
def test_a_trained_network_is_found_under_its_released_name(case, weights, tmp_path, monkeypatch):
    monkeypatch.setenv("NARDI_DATA_DIR", str(tmp_path))
    rules = rules_of(case)
    shipped = nardi.Engine(rules).version
    version, file = next(pair for pair in weights[rules.direction].items() if pair[0] != shipped)
    (tmp_path / "networks").mkdir(exist_ok=True)
    shutil.copy(file, tmp_path / "networks" / released("stored")["networks"][case])
    assert nardi.Engine(rules).version == version


def test_training_keeps_its_checkpoint_under_the_released_name(tmp_path, monkeypatch):
    monkeypatch.setenv("NARDI_DATA_DIR", str(tmp_path))
    small = ["--games", "8", "--hidden", "64", "--match-games", "4", "--seed", "1", "--jobs", "1"]
    assert run(["train", "--variant", "hypergammon", *small]) == 0
    name = released("stored")["networks"]["hypergammon"].replace(".npz", ".checkpoint.npz")
    assert (tmp_path / "networks" / name).exists()


@pytest.mark.parametrize("case", released("stored")["fingerprints"])
def test_a_match_has_its_released_fingerprint_in_the_library(case, library):
    record, then = released("stored")["fingerprints"][case]
    assert fingerprint(*library, record) == then


def test_an_analysis_of_format_1_is_shown_as_the_release_showed_it(first_server):
    then = released("analysis-1")
    assert as_far_as(then, stored_analysis(first_server)) == then


def test_the_reasons_in_an_analysis_of_format_1_are_still_translated(first_server):
    anna = Visitor(first_server, "a" * 32)
    [match] = anna.get("/library")["matches"]
    for each in released("analysis-1")["analysis"]["decisions"]:
        path = f"/library/matches/{match['id']}/decisions/{each['n']}"
        english, russian = (
            anna.get(path, lang=x)["hint"]["verdict"]["words"] for x in ("en", "ru")
        )
        assert set(english) & set(russian) == set()


def test_an_analysis_of_format_1_is_exported_whole(first_server, tmp_path):
    [(stored,)] = query(shutil.copy(V1 / "server.sqlite", tmp_path), "SELECT analysis FROM reviews")
    then = json.loads(stored)
    assert then["format"] == 1
    response = Visitor(first_server, "a" * 32).request("GET", "/library/export")
    archive = zipfile.ZipFile(io.BytesIO(response.content))
    [match] = json.loads(archive.read("library.json"))["matches"]
    assert as_far_as(then, json.loads(archive.read(match["analyses"][0]["file"]))) == then


def test_nardi_data_dir_holds_the_database_under_its_released_name(tmp_path, monkeypatch):
    monkeypatch.setenv("NARDI_DATA_DIR", str(tmp_path))
    shutil.copy(V1 / "server.sqlite", tmp_path / "nardi.sqlite")
    with serve(None) as client:
        assert len(Visitor(client, "a" * 32).get("/library")["matches"]) == 1


def test_nardi_database_names_the_library_that_an_analysis_goes_to(tmp_path, monkeypatch):
    monkeypatch.setenv("NARDI_DATABASE", str(tmp_path / "club.sqlite"))
    flags = ["--level", "expert", "--no-recheck", "--jobs", "1", "--library"]
    assert run(["analyse", str(DATA / "match.nardi"), *flags]) == 0
    assert query(tmp_path / "club.sqlite", "SELECT count(*) FROM matches") == [(1,)]


def test_nardi_cache_dir_names_the_folder_for_machine_code(tmp_path):
    # Loading the engine makes the folder. Using the engine would compile it all again.
    env = os.environ | {"NARDI_CACHE_DIR": str(tmp_path / "cache")}
    subprocess.run([sys.executable, "-c", "import nardi; nardi.Engine"], env=env, check=True)
    assert (tmp_path / "cache").is_dir()
