"""The books are made again whenever a network is trained, so no test knows their figures."""

import json
import math

import pytest
from support.moments import at, then

import nardi
from nardi import Chances, Engine, Moment, Roll, RolledPlay, opening_book
from nardi.analysis.study.book import read_book, with_ties
from nardi.cli.main import run
from nardi.parallel import Pool
from tools.opening_book import Method, make_book


@pytest.mark.parametrize(("variant", "first_rolls"), [("backgammon", 15), ("long", 21)])
def test_a_book_has_every_first_roll_and_every_reply_to_its_best_play(variant, first_rolls):
    book = opening_book(variant)
    firsts = book.rolls(Moment.start(variant))
    assert len(firsts) == first_rolls and book.engine and book.method["truncate"]
    for dice, plays in firsts.items():
        after = then(book.start, dice, plays[0].play)
        replies = book.rolls(after)
        assert len(replies) == 21
        for reply, listed in replies.items():
            legal = after.after(Roll(reply)).legal_plays
            assert min(len(legal), 2) <= len(listed) <= book.method["candidates"]
            assert listed == sorted(listed, key=lambda each: -each.equity)
            assert all(0 < each.stderr < 0.02 and each.games >= 36 for each in listed)
            assert sum(listed[0].chances.by_result) == pytest.approx(1, abs=1e-3)


def test_the_book_plays_the_rolls_that_all_players_agree_on():
    book = opening_book()
    agreed = {(3, 1): "8/5 6/5", (4, 2): "8/4 6/4", (6, 1): "13/7 8/7", (6, 5): "24/13"}
    best = {dice: plays[0] for dice, plays in book.rolls(book.start).items()}
    assert {dice: str(best[dice].play) for dice in agreed} == agreed
    assert not best[3, 1].tied


def test_plays_within_two_standard_errors_of_the_best_are_tied():
    plays = at("backgammon", opening_book().start.position, "21").legal_plays

    def ties(*equities):
        rolled = zip(plays, equities, strict=False)
        marked = with_ties([RolledPlay(p, equity, 0.01, Chances(()), 36) for p, equity in rolled])
        return [each.tied for each in marked]

    edge = 2 * math.sqrt(2) * 0.01
    assert ties(0, -edge + 1e-4, -edge - 1e-4) == [True, True, False]
    assert ties(0, -edge - 1e-4) == [False, False]
    assert ties(0) == [False]


def test_other_positions_and_other_rules_are_not_in_the_book():
    book = opening_book()
    assert book.plays(at("backgammon", "6:2 / 6:2", "31")) == []
    assert book.plays(book.start) == []
    assert book.rolls(Moment.start("long")) == {}
    for rules in ("nackgammon", nardi.load_rules("long", first_turn="doubles")):
        with pytest.raises(nardi.RulesError, match="backgammon, long"):
            opening_book(rules)


def test_the_generator_is_repeatable_and_records_how_its_book_was_made():
    method = Method(first_games=36, reply_games=36, truncate=2, candidate_plies=0)
    text = make_book("backgammon", method, Pool(), [(3, 1), (2, 2)])
    assert text == make_book("backgammon", method, Pool(), [(3, 1), (2, 2)])
    book = read_book(text)
    assert (book.engine, book.method["truncate"]) == (Engine().version, 2)
    ((dice, (best, *_)),) = book.rolls(book.start).items()
    assert (dice, str(best.play), best.games) == ((3, 1), "8/5 6/5", 36)
    assert list(book.rolls(then(book.start, dice, best.play))) == [(2, 2), (3, 1)]
    with pytest.raises(nardi.NardiError, match="newer release"):
        read_book(text.replace('"format": 1', '"format": 2'))


def test_the_command_lists_first_rolls_and_replies(capsys):
    assert not run(["book", "--variant", "long"])
    assert "6-6" in capsys.readouterr().out
    assert not run(["book", "1-3", "24", "--json"])
    answer, book = json.loads(capsys.readouterr().out), opening_book()
    plays = book.plays(then(book.start, (3, 1), "8/5 6/5", (4, 2)))
    assert answer["first_play"] == "8/5 6/5"
    assert answer["rolls"] == [{"dice": "4-2", "plays": [each.to_dict() for each in plays]}]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["3-3"], "cannot begin with 3-3"),
        (["3-1", "--play", "6/2"], "replies only to 8/5 6/5"),
        (["--play", "6/2"], "needs the first roll"),
        (["7-1"], "1 to 6"),
        (["--variant", "crazy"], "backgammon, long"),
    ],
)
def test_the_command_names_what_the_book_lacks(arguments, cause, capsys):
    assert run(["book", *arguments]) == 2
    assert cause in capsys.readouterr().err
