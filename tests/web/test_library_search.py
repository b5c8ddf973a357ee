"""Searching a library's decisions, and summing its losses, on both kinds of database."""

import contextlib
import json
import math
from dataclasses import replace
from functools import cache

import pytest
import sqlalchemy as sa
from support.libraries import analysed, name, short_match, stock, upload
from support.matches import random_match
from support.serving import postgres_database
from support.visitors import Visitor, ok, refusal

from nardi import Forfeit, Match, read_moment
from nardi.analysis.position_kinds import PositionKind, position_kind
from nardi.analysis.review import review_match
from nardi.analysis.tutor.explanation import Idea
from nardi.library import indexing, reviews, verdicts
from nardi.library.decisions import rows, search
from nardi.library.errors import NotInLibraryError
from nardi.library.reviews import Analysis
from nardi.storage import schema
from nardi.storage.tokens import hash_token
from nardi.web.schemas.topics import NAMES

# The game, the length, the players and the date. Anna owns the library.
PLAYED = [
    ("backgammon", 5, ("Anna", "Борис"), "2024-01-10"),
    ("backgammon", 0, ("Clara", "Anna"), "2024-02-10"),
    ("long", 3, ("Anna", "Clara"), "2024-03-10"),
]


@cache
def reviewed(index):
    rules, length, players, date = PLAYED[index]
    match = random_match(rules, length, index, 70, odd=0, players=players, metadata={"date": date})
    if length == 5:
        match = _at_a_score(match)
    return match, Analysis.of(match, review_match(match, "expert", recheck=False))


def _at_a_score(match):
    """The same match after a first game that Anna gave up, so that she is behind."""
    again = Match(match.rules, match.length, match.players, metadata=match.metadata)
    for action in (match.actions[0], Forfeit(0), *match.games[0].actions):
        again.apply(action)
    return again


@pytest.fixture(
    scope="module", params=["sqlite", pytest.param("postgres", marks=pytest.mark.needs("postgres"))]
)
def client(request, serve, tmp_path_factory):
    with contextlib.ExitStack() as stack:
        location = tmp_path_factory.mktemp("search") / "nardi.sqlite"
        if request.param == "postgres":
            location = stack.enter_context(postgres_database())
        yield stack.enter_context(serve(location))


@pytest.fixture(scope="module")
def stored(client):
    return client.app.state.services.database


@pytest.fixture(scope="module")
def library(client, stored):
    """Anna, and each decision of her matches that counts, as the analysis has it."""
    anna, decisions = Visitor(client), []
    name(anna, "Anna")
    for index, (variant, _, players, date) in enumerate(PLAYED):
        match, analysis = reviewed(index)
        match_id, me = stock(stored, anna, match, analysis), players.index("Anna")
        moves = [move for game in json.loads(analysis.text)["games"] for move in game["decisions"]]
        about = {"variant": variant, "date": date, "opponent": players[1 - me]}
        decisions += [
            {**move, **about, "key": (match_id, n), "mine": move["player"] == me}
            for n, move in enumerate(moves)
            if move["counted"]
        ]
    return anna, decisions


def found(visitor, **filters):
    first = visitor.get("/library/decisions", **filters)
    later = range(first["page_size"], first["total"], first["page_size"])
    pages = [first, *(visitor.get("/library/decisions", offset=n, **filters) for n in later)]
    return [each for page in pages for each in page["decisions"]]


def keys(visitor, **filters):
    return sorted((each["match"], each["n"]) for each in found(visitor, **filters))


def counts(move):
    """The deciding player's checkers and the other side's, both by the former's points."""
    moment = read_moment(move["id"])
    board = moment.position.swapped() if moment.doubled else moment.position
    other = [board.opponent[moment.rules.opposing_point(point)] for point in range(1, 25)]
    return board.mover, [0, *other, board.opponent[25]]


def away(move):
    moment = read_moment(move["id"])
    sides = move["player"], 1 - move["player"]
    return tuple(math.ceil(moment.match_length - moment.score[side]) for side in sides)


@pytest.mark.parametrize(
    ("filters", "fits"),
    [
        ({"who": "me"}, lambda d: d["mine"]),
        ({"who": "opponent"}, lambda d: not d["mine"]),
        ({"variant": "long"}, lambda d: d["variant"] == "long"),
        ({"opponent": " БОРИС"}, lambda d: d["opponent"] == "Борис"),
        ({"opponent": "Clara"}, lambda d: d["opponent"] == "Clara"),
        ({"since": "2024-02-10", "until": "2024-02-10"}, lambda d: d["date"] == "2024-02-10"),
        ({"kind": "cube"}, lambda d: d["kind"] in ("double", "take")),
        ({"kind": "play", "min_loss": 0.08}, lambda d: d["kind"] == "play" and d["loss"] >= 0.08),
        ({"score": "money"}, lambda d: not read_moment(d["id"]).match_length),
        ({"score": "match"}, lambda d: read_moment(d["id"]).match_length),
        ({"away": 5, "opponent_away": 4}, lambda d: away(d) == (5, 4)),
        ({"position_kind": "opening"}, lambda d: position_kind(read_moment(d["id"])) == "opening"),
        ({"own": "13:4 6"}, lambda d: counts(d)[0][13] >= 4 and counts(d)[0][6]),
        ({"own": "24", "exact": True}, lambda d: counts(d)[0][24] == 1),
        ({"opposing": "12:5"}, lambda d: counts(d)[1][12] >= 5),
        ({"own": "bar"}, lambda d: counts(d)[0][25]),
    ],
    ids=lambda each: " ".join(each) if isinstance(each, dict) else "",
)
def test_a_filter_finds_just_the_decisions_that_fit_it(library, filters, fits):
    anna, decisions = library
    expected = sorted(each["key"] for each in decisions if fits(each))
    assert 0 < len(expected) < len(decisions)
    assert keys(anna, **{"who": "both"} | filters) == expected


def test_results_come_costliest_or_newest_first_and_stop_at_the_limit(library, monkeypatch):
    anna, decisions = library
    losses = [each["loss"] for each in found(anna, who="both")]
    assert losses == sorted((each["loss"] for each in decisions), reverse=True)
    dates = [each["date"] for each in found(anna, order="date")]
    assert dates == sorted(dates, reverse=True) and len(set(dates)) == 3
    whole = {order: found(anna, order=order) for order in ("loss", "date")}
    monkeypatch.setattr(search, "_RECENT_MATCHES", 0)
    for most in (3, 24):  # from the start of the order alone, and from beyond it
        monkeypatch.setattr(search, "MOST_FOUND", most)
        for order, listed in whole.items():
            assert anna.get("/library/decisions", order=order)["decisions"] == listed[:most]


def test_each_weakness_sums_its_decisions_and_leads_to_just_its_mistakes(library):
    anna, decisions = library
    own = [each for each in decisions if each["mine"] and each["variant"] == "backgammon"]
    topics = {
        "kind": lambda d: d["kind"],
        "position_kind": lambda d: position_kind(read_moment(d["id"])),
        "idea": lambda d: d["ideas"] and d["ideas"][0],
    }
    answer, lost = anna.get("/library/weaknesses"), sum(each["loss"] for each in own)
    assert (answer["variant"], answer["overall"]["trend"]) == ("backgammon", "too_few")
    assert answer["overall"]["pr"] == pytest.approx(500 * lost / len(own))
    assert {(row["topic"], row["id"]) for row in answer["rows"]} == {
        (topic, name_of(each)) for topic, name_of in topics.items() for each in own if name_of(each)
    }
    for row in answer["rows"]:
        part = [each for each in own if topics[row["topic"]](each) == row["id"]]
        loss, over = sum(each["loss"] for each in part), own if row["topic"] == "idea" else part
        assert (row["share"], row["pr"]) == pytest.approx((loss / lost, 500 * loss / len(over)))
        filters = {"variant": "backgammon", row["topic"]: row["id"]}
        mistakes = sorted(each["id"] for each in part if each["label"])
        assert keys(anna, **filters) == sorted(each["key"] for each in part)
        pages = (anna.get("/library/practice", offset=n, **filters) for n in (0, 20, 40))
        assert sorted(card["moment"]["id"] for page in pages for card in page["cards"]) == mistakes
        assert row["mistakes"] == len(mistakes)


def scaled(analysis, factor):
    document = json.loads(analysis.text)
    for move in (move for game in document["games"] for move in game["decisions"]):
        move["loss"] *= factor
    return Analysis.from_json(json.dumps(document), None)


@pytest.mark.parametrize(("later", "trend"), [(0.3, "better"), (1, "unclear"), (3, "worse")])
def test_a_trend_goes_by_the_dates_and_needs_more_than_chance(anna, stored, later, trend):
    name(anna, "Anna")
    match, analysis = reviewed(2)
    for day in reversed(range(12)):
        factor = (later if day >= 6 else 1) * (1 + (day * 7 % 5) / 20)
        stock(stored, anna, match, scaled(analysis, factor), date=f"2025-01-{day + 10}")
    answer = anna.get("/library/weaknesses")
    assert answer["overall"]["trend"] == answer["rows"][0]["trend"] == trend
    assert anna.get("/library/weaknesses", since="2025-01-14")["overall"]["trend"] == "too_few"


def test_my_decisions_follow_my_names_and_nobody_else_finds_them(anna, boris, stored):
    stock(stored, anna, *reviewed(0))
    answer = anna.get("/library/decisions")
    assert (answer["total"], answer["gaps"]["unclaimed"]) == (0, 1)
    name(anna, "Борис"), name(boris, "Anna")
    assert {each["player"] for each in found(anna)} == {1}
    assert anna.get("/library/filters")["opponents"] == ["Anna"]
    assert found(boris, who="both") == [] and boris.get("/library/weaknesses")["overall"] is None


def test_only_the_current_analysis_counts_and_its_rows_go_with_the_match(anna, stored):
    match, analysis = reviewed(0)
    match_id = stock(stored, anna, match, analysis)
    worst = found(anna, who="both")[0]["loss"]
    stored.write_now(reviews.store, match_id, replace(scaled(analysis, 2), level="master"))
    assert found(anna, who="both")[0]["loss"] == 2 * worst
    overtaken = stored.read_now(reviews.finished, match_id)[0]
    stored.write_now(reviews.finish, overtaken.id, analysis)
    assert found(anna, who="both")[0]["loss"] == 2 * worst
    anna.post(f"/library/matches/{match_id}/review", level="expert")
    assert found(anna, who="both")[0]["loss"] == worst
    ok(anna.request("DELETE", f"/library/matches/{match_id}"))
    for table in (schema.decisions, schema.tallies, schema.indexed_matches):
        left = sa.select(table).filter_by(match_id=match_id)
        assert stored.read_now(sa.Connection.scalar, left) is None


def test_a_corrected_or_restored_match_is_found_as_it_now_is(anna, boris):
    match_id = upload(anna, short_match())["id"]
    analysed(anna, match_id)
    record = anna.get(f"/library/matches/{match_id}/record")
    record["actions"][1], record["players"] = {"type": "play", "text": "24/20"}, ["Анна", "Vera"]
    record["actions"] = record["actions"][:2]
    ok(anna.request("PUT", f"/library/matches/{match_id}", json=record))
    analysed(anna, match_id)
    export = anna.request("GET", "/library/export").content
    ok(boris.request("POST", "/library/upload", content=export, params={"name": "all.zip"}))
    for visitor in (anna, boris):
        assert [d["played"] for d in found(visitor, who="both", opponent="Vera")] == ["24/20"]


def test_rows_of_an_older_version_are_rebuilt(anna, stored, monkeypatch):
    match_id = stock(stored, anna, *reviewed(1))
    before = found(anna, who="both")
    with monkeypatch.context() as patch:
        patch.setattr(rows, "VERSION", 0)
        stored.write_now(rows.replace, match_id, rows.Rows())
    assert found(anna, who="both") == []
    indexing.index_missing(stored)
    assert found(anna, who="both") == before and stored.read_now(indexing.unindexed) == []


def test_a_replaced_verdict_reaches_the_rating_the_search_the_practice_and_the_report(anna, stored):
    name(anna, "Anna")
    match_id, owner = stock(stored, anna, *reviewed(0)), hash_token(anna.token)
    path, worst = f"/library/matches/{match_id}", found(anna, kind="play")[0]
    before, cards = anna.get(path)["analysis"]["players"], anna.get("/library/practice")["total"]
    page = anna.request("GET", f"{path}/file", params={"format": "html"}).text
    old = stored.read_now(verdicts.stored_decision, owner, match_id, worst["n"])
    cleared = replace(old, choices=(old.played,), reasons=(), ideas=())
    verdicts.replace_verdict(stored, owner, match_id, worst["n"], cleared, 1296, [0.004])

    match = anna.get(path)
    mine, theirs = match["analysis"]["players"]
    assert mine["loss"] == pytest.approx(before[0]["loss"] - worst["loss"], abs=1e-4)
    assert (mine["blunders"], mine["luck"]) == (before[0]["blunders"] - 1, before[0]["luck"])
    assert theirs["pr"] == pytest.approx(before[1]["pr"], abs=0.01)
    assert match["review"]["pr"][0] == mine["pr"]
    kept = json.loads(stored.read_now(reviews.analysed, owner, match_id).analysis)
    by_game = sum(game["ratings"][0]["loss"] for game in kept["games"])
    by_variant = kept["players"][0]["variants"]["backgammon"]["loss"]
    assert [by_game, by_variant] == pytest.approx([mine["loss"]] * 2, abs=1e-4)
    assert anna.get("/library/weaknesses")["overall"]["pr"] == pytest.approx(mine["pr"], abs=0.01)
    assert anna.get("/library/practice")["total"] == cards - 1
    hint = anna.get(f"{path}/decisions/{worst['n']}")["hint"]
    assert (hint["games"], hint["plays"][0]["stderr"]) == (1296, 0.004)
    again = anna.request("GET", f"{path}/file", params={"format": "html"}).text
    assert f"<td>{mine['pr']:.1f}</td>" in again
    assert again.count("<section") == page.count("<section") - 1
    with pytest.raises(NotInLibraryError, match="no longer"):
        verdicts.replace_verdict(stored, owner, match_id, worst["n"] + 1, cleared, 1296)


def with_a_rolled_out_blunder(visitor, stored):
    """A match whose first play a rollout has found to lose 0.5. Returns its id."""
    match_id = analysed(visitor, upload(visitor, short_match())["id"])["id"]
    owner = hash_token(visitor.token)
    old = stored.read_now(verdicts.stored_decision, owner, match_id, 0)
    played = replace(old.played, equity=old.best.equity - 0.5)
    rolled = replace(old, played=played, choices=(old.best, played))
    verdicts.replace_verdict(stored, owner, match_id, 0, rolled, 288, [0.004, 0.005])
    return match_id


def test_a_correction_keeps_a_rollouts_verdict_until_its_play_changes(anna, stored):
    match_id = with_a_rolled_out_blunder(anna, stored)
    path = f"/library/matches/{match_id}"
    before, record = anna.get(path), anna.get(f"{path}/record")
    hint = anna.get(f"{path}/decisions/0")["hint"]
    for other in ("Boris B.", "Boris C."):  # the second comes before the first is analysed
        ok(anna.request("PUT", path, json=record | {"players": ["Анна", other]}))
    after = analysed(anna, match_id)
    assert after["analysis"]["players"][1]["name"] == "Boris C."
    assert after["review"]["pr"] == before["review"]["pr"]
    assert anna.get(f"{path}/decisions/0")["hint"] == hint and hint["games"] == 288

    record["actions"][1] = {"type": "play", "text": "8/4"}
    ok(anna.request("PUT", path, json=record))
    analysed(anna, match_id)
    assert not anna.get(f"{path}/decisions/0")["hint"].get("games")


def test_the_downloads_say_that_a_verdict_is_a_rollouts(anna, stored):
    path = f"/library/matches/{with_a_rolled_out_blunder(anna, stored)}"
    for download, kind in (("file", "html"), ("verdicts", "sgf")):
        text = anna.request("GET", f"{path}/{download}", params={"format": kind}).text
        assert text.count("loses 0.500; rollout, 288 games") == 1


@pytest.mark.parametrize(
    ("filters", "cause"),
    [
        ({"own": "26"}, "no point 26"),
        ({"opposing": "5:16"}, "up to 15"),
        ({"own": "off:3"}, "on a point or the bar"),
        ({"since": "yesterday"}, "since"),
        ({"position_kind": "muddle"}, "position_kind"),
        ({"away": 0}, "away"),
    ],
)
def test_a_bad_filter_is_refused_with_its_cause(anna, filters, cause):
    assert cause in refusal(anna.request("GET", "/library/decisions", params=filters), 400)


def test_every_kind_and_idea_has_a_name_for_readers():
    assert (set(NAMES["position_kind"]), set(NAMES["idea"])) == (set(PositionKind), set(Idea))
