"""`nardi analyse` for one reader, and what other programs make of its exports."""

import csv
import json
import re

import pytest
from support.matches import SHORT_MAT

from benchmarks._gnubg import Gnubg
from nardi import read_match, read_moment, review_match
from nardi.cli.main import run

SCRIPT = "<script>x</script>"
LONG = "Variant: long\nA 65: 24/13\nB 21: 24/21\nA 43: 13/6\nB 43: 21/14\n"


@pytest.fixture
def analyse(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.mat").write_text(SHORT_MAT, encoding="utf-8")
    (tmp_path / "b.mat").write_text(SHORT_MAT.replace("Анна Петрова", SCRIPT), encoding="utf-8")
    (tmp_path / "long.nardi").write_text(LONG, encoding="utf-8")

    def call(*arguments, status=0):
        quick = "--level", "expert", "--no-recheck", "--jobs", "1", "--show", "doubtful"
        assert run(["analyse", *arguments, *quick]) == status
        return capsys.readouterr()[bool(status)]

    return call


@pytest.fixture(scope="module")
def flagged():
    return review_match(read_match(SHORT_MAT.encode()), "expert", recheck=False).flagged


def test_every_report_has_the_ids_of_other_programs_where_the_game_has_them(analyse, tmp_path):
    text = analyse("a.mat", "long.nardi", "--html", "r.html", "--csv", "r.csv")
    rows = list(csv.DictReader((tmp_path / "r.csv").read_text("utf-8-sig").splitlines()))
    page = (tmp_path / "r.html").read_text("utf-8")
    errors = [row for row in rows if row["label"] and row["file"] == "a.mat"]
    assert errors
    for row in errors:
        ids = row["id"], row["xgid"], row["gnubg_id"]
        assert len({read_moment(each).position for each in ids}) == 1
        assert all(each in text and each in page for each in ids)
    assert {row["xgid"] for row in rows if row["file"] == "long.nardi"} == {""}


def test_a_page_of_several_matches_starts_with_pooled_totals_and_an_index(analyse, tmp_path):
    alone = json.loads(analyse("a.mat", "--json", "--html", "one.html"))["players"][1]
    analyse("a.mat", "b.mat", "--html", "r.html")
    index, _, matches = (tmp_path / "r.html").read_text("utf-8").partition("</nav>")
    assert f"Boris</th><td>2</td><td>{2 * alone['decisions']}</td><td>{alone['pr']:.1f}<" in index
    assert all(f'href="#m{n}"' in index and f'<article id="m{n}">' in matches for n in (1, 2))
    assert SCRIPT not in index + matches
    assert "<nav>" not in (tmp_path / "one.html").read_text("utf-8")


def test_a_player_gets_only_their_own_matches_and_decisions(analyse):
    lines = analyse("a.mat", "long.nardi", "--player", " boris", "--json").splitlines()
    mine, other = map(json.loads, lines)
    assert {d["player"] for game in mine["games"] for d in game["decisions"]} == {1}
    assert "its players are" in other["skipped"]
    assert ", Анна Петрова: " not in analyse("a.mat", "--player", "Boris")
    assert "'Анна Петрова' and 'Boris'" in analyse("a.mat", "--player", "Vera", status=2)


def test_whites_numbering_reaches_blacks_plays_and_the_tutors_sentences(analyse):
    own, white = (analyse("long.nardi", "--numbering", each) for each in ("own", "white"))
    assert "4-3 21/14 (" in own
    assert "4-3 9/2 (" in white
    told = [text.partition("Player 2: 4-3")[2].splitlines()[1] for text in (own, white)]
    assert told[0] != told[1]
    assert re.sub(r"\d+", "", told[0]) == re.sub(r"\d+", "", told[1])


def test_reports_come_in_the_language_that_is_asked_for(analyse, tmp_path):
    text = analyse("a.mat", "--lang", "ru", "--html", "r.html")
    assert "Партия 1" in text
    assert '<html lang="ru">' in (tmp_path / "r.html").read_text("utf-8")
    assert "'de' is not one of" in analyse("a.mat", "--lang", "de", status=2)


@pytest.mark.needs("anki")
def test_anki_imports_the_deck_and_a_second_import_adds_nothing(analyse, tmp_path, flagged):
    from anki.collection import Collection, ImportAnkiPackageRequest

    analyse("b.mat", "--anki", "week.apkg")
    collection = Collection(str(tmp_path / "mine.anki2"))
    try:
        for _ in range(2):
            request = ImportAnkiPackageRequest(package_path=str(tmp_path / "week.apkg"))
            collection.import_anki_package(request)
        cards = [collection.get_card(each) for each in collection.find_cards("deck:Nardi::week")]
        assert len(cards) == len(flagged) > 0
        first = flagged[0].decision
        best = first.text(first.best)
        assert "<svg" in cards[0].question()
        assert best in cards[0].answer()
        assert best not in cards[0].question()
        assert all("<script" not in card.answer() for card in cards)
        assert collection.find_cards(f"tag:nardi::{first.label}")
    finally:
        collection.close()


def test_the_sgf_is_the_same_match_with_a_comment_on_each_mistake(analyse, tmp_path, flagged):
    analyse("a.mat", "--sgf", "out.sgf")
    match = read_match(tmp_path / "out.sgf")
    comments = "\n".join(text for game in match.games for text in game.comments.values())
    assert match.actions == read_match(SHORT_MAT.encode()).actions
    assert comments.count("Nardi: ") == len(flagged)
    assert all(str(move.decision.reasons[0]) in comments for move in flagged)


@pytest.mark.needs("gnubg")
def test_gnu_backgammon_shows_our_verdicts_as_its_comments(analyse, tmp_path, flagged):
    analyse("a.mat", "--sgf", "out.sgf")
    with Gnubg() as gnubg:
        gnubg.command(f"load match {tmp_path / 'out.sgf'}")
        games = gnubg.call("match", 0, 0, 0, 0)["games"]
    comments = [each["comment"] for game in games for each in game["game"] if "comment" in each]
    assert sum(text.count("Nardi: ") for text in comments) == len(flagged)


def test_several_sgf_files_go_to_a_folder_and_no_match_is_overwritten(analyse, tmp_path):
    assert "a folder" in analyse("a.mat", "b.mat", "--sgf", "out.sgf", status=2)
    (folder := tmp_path / "out").mkdir()
    told = analyse("a.mat", "a.mat", "long.nardi", "--sgf", "out", "--html", "r.html", status=2)
    assert "long.nardi: no .sgf is written" in told
    assert sorted(path.name for path in folder.iterdir()) == ["a-2.sgf", "a.sgf"]
    assert (tmp_path / "r.html").exists()
    assert "may be a match" in analyse("b.mat", "--sgf", "out/a.sgf", status=2)
    assert "is being analysed" in analyse("out", "--sgf", "out", status=2)
