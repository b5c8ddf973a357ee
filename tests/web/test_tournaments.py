"""Tournaments over HTTP: roles, results, online tables, ratings and limits."""

import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.evenings import Evening, keys_in, person
from support.visitors import Visitor, ok, play, refusal, sha256, wait_for

from nardi.cli.main import run
from nardi.club import tournaments

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed"]


@pytest.fixture
def client(serve, tmp_path):
    """A club of its own for each test, since names are unique on a server."""
    with serve(tmp_path / "nardi.sqlite") as client:
        yield client


def ladder(visitor):
    return {row["name"]: row["rating"] for row in visitor.get("/ladder")["players"]}


def begin(*players):
    """Play up to the first move, so that leaving loses a real match."""
    for player in players:
        player.do("chain", anchor=player.chain.anchor)
    play(*players, until=lambda table: any(e["action"]["type"] == "play" for e in table["log"]))


@pytest.mark.parametrize(("system", "total"), [("knockout", 7), ("round_robin", 15), ("swiss", 9)])
def test_a_tournament_runs_by_the_four_plain_routes(anna, system, total):
    settings = {"name": "Friday", "system": system, "variant": "long", "length": 3, "rounds": 3}
    path = f"/tournaments/{anna.post('/tournaments', **settings, players=NAMES)['id']}"
    while anna.get(path)["status"] != "finished":
        anna.post(f"{path}/rounds")
        for pairing in anna.get(path)["rounds"][-1]:
            if len(pairing["players"]) == 2:
                winner = pairing["players"].index(min(pairing["players"]))
                anna.post(f"{path}/results", pairing=pairing["id"], winner=winner)
    standings = anna.get(path)["standings"]
    assert standings[0]["name"] == "Ada" and sorted(row["name"] for row in standings) == NAMES
    assert sum(row["points"] for row in standings) == total
    assert refusal(anna.request("POST", f"{path}/rounds"), 400) == "The tournament is over."


def test_only_the_organiser_changes_a_tournament_and_others_see_no_secret(anna, boris):
    evening = Evening(anna, players=NAMES[:3])
    player = evening.join("Zoe", online=False)
    assert refusal(evening.attempt("pair", player), 403) == "Only the organiser can do that."
    evening.do("pair")
    other = next(each for each in evening.look()["rounds"][0] if "Zoe" not in each["players"])
    for visitor in (boris, player):
        for do, fields in [
            ("result", {"pairing": other["id"], "winner": 0}),
            ("clear", {"pairing": evening.match("Zoe")["id"]}),
            ("withdraw", {"entrant": other["entrants"][0]}),
            ("add", {"players": ["Mal"]}),
            ("settings", {"name": "Mine"}),
            ("organise", {"key": keys_in(evening.links["join"])["join"]}),
            ("join", {"key": "guess", "entrant": other["entrants"][0]}),
            *((do, {}) for do in ("unpair", "stop", "new_links")),
        ]:
            refusal(evening.attempt(do, visitor, **fields), 403)
        refusal(visitor.request("DELETE", evening.path), 403)
        refusal(visitor.request("GET", f"{evening.path}/entrants/{other['entrants'][0]}"), 403)
        seen = json.dumps(evening.look(visitor))
        keys = [
            *keys_in(evening.links["join"]).values(),
            *keys_in(evening.links["organise"]).values(),
        ]
        assert not any(each in seen for each in (*keys, sha256(anna.token), sha256(player.token)))


def test_the_job_is_shared_by_a_link_until_that_is_replaced(anna, boris):
    evening = Evening(anna, players=NAMES)
    key = keys_in(evening.links["organise"])["organise"]
    evening.do("organise", boris, key=key)
    assert len(evening.do("pair", boris, round=1)["rounds"]) == 1
    refusal(evening.attempt("pair", round=1), 409)
    assert [each["mine"] for each in boris.get("/tournaments")["tournaments"]] == [True]
    evening.do("new_links")
    (
        refusal(evening.attempt("unpair", boris), 403),
        refusal(evening.attempt("organise", boris, key=key), 403),
    )


def test_a_players_result_counts_once_the_other_confirms_it(anna):
    evening = Evening(anna, rounds=2)
    ada, bo = (evening.join(name, online=False) for name in NAMES[:2])
    evening.do("pair")
    ok(evening.won("Ada", ada)), ok(evening.won("Ada", ada)), ok(evening.won("Bo", bo))
    note = evening.match("Ada")["note"]
    assert note.startswith("The players disagree.")
    assert "Ada won, says Ada." in note and "Bo won, says Bo." in note
    assert evening.points() == {"Ada": 0, "Bo": 0}
    confirm = evening.look(bo)["duty"]["choices"][0]
    assert confirm["label"] == "Confirm: Ada won"
    evening.do(by=bo, **confirm["command"])
    assert evening.points() == {"Ada": 1, "Bo": 0}
    assert "Only the organiser" in refusal(evening.won("Bo", bo), 403)


def test_an_online_match_has_no_hints_and_enters_its_own_result_rating_and_review(anna, boris):
    evening = Evening(anna, length=3, listed=True, options={"crawford": False})
    ada, bo = evening.join("Ada"), evening.join("Bo")
    evening.do("pair"), evening.seat(ada, bo)
    assert ada.get("/tournaments/duties")["duties"][0]["title"] == "Round 1: you play Bo"
    assert (ada.look()["length"], ada.look()["options"]) == (3, {"crawford": False})
    refusal(ada.attempt("help", agree=True), 403), refusal(evening.won("Ada", ada), 403)
    begin(ada, bo)
    refusal(ada.request("POST", f"/tables/{ada.table_id}/hint", json={}), 403)
    assert [each["id"] for each in boris.get("/lobby")["tables"]] == [ada.table_id]
    bo.do("leave")
    wait_for(lambda: evening.look()["status"] == "finished")
    assert ladder(boris) == {"Ada": 1517.22, "Bo": 1482.78}
    match = wait_for(lambda: (match := evening.match("Ada"))["pr"] and match)
    review = boris.post(f"{evening.path}/pairings/{match['id']}/review")
    assert boris.get(f"/library/matches/{review['id']}")["review"]["pr"] == match["pr"]

    ada.do("rematch"), bo.do("rematch")
    ada.table_id = ada.look()["state"]["rematch"]["table"]
    assert (ada.look()["rated"], ada.look()["tournament"]) == (False, None)


def test_the_organisers_result_overrides_a_table_and_clearing_it_seats_the_pair_again(anna):
    evening = Evening(anna)
    ada, bo = evening.join("Ada"), evening.join("Bo")
    evening.do("pair"), evening.seat(ada)
    ok(evening.won("Bo"))
    assert ada.look()["state"]["outcome"] == {"winner": None, "reason": "ended"}
    evening.do("clear", pairing=evening.match("Ada")["id"])
    wait_for(lambda: evening.match("Ada")["table"] not in (None, ada.table_id))
    evening.seat(bo), bo.do("leave")
    wait_for(lambda: evening.match("Ada")["state"] == "walkover")
    assert evening.points() == {"Ada": 1, "Bo": 0} and ladder(anna) == {}


def playing_online(organiser):
    evening = Evening(organiser, length=3, rounds=2)
    ada, bo = evening.join("Ada"), evening.join("Bo")
    evening.do("pair"), evening.seat(ada, bo), begin(ada, bo)
    return evening, ada, bo


def void_notes(player):
    return [note["text"] for note in player.look()["screen"]["notes"] if note["kind"] == "void"]


def test_a_table_says_that_it_does_not_count_for_as_long_as_a_player_is_withdrawn(anna):
    evening, ada, bo = playing_online(anna)
    entrant = evening.row("Bo")["entrant"]
    withdraw = anna.get(f"{evening.path}/entrants/{entrant}")["choices"][-1]
    assert withdraw["confirm"].startswith("Bo loses the match in progress")
    evening.do(**withdraw["command"])
    assert "result is already entered" in void_notes(ada)[0]
    assert "Rated" not in ada.look()["terms"] + ada.get("/tables")["tables"][0]["terms"]
    evening.do("bring_back", entrant=entrant)
    assert void_notes(ada) == [] and "Rated" in ada.look()["terms"]
    bo.do("leave")
    wait_for(lambda: evening.points() == {"Ada": 1, "Bo": 0})


def test_a_finished_table_counts_again_when_the_organisers_result_is_cleared(anna):
    evening, ada, bo = playing_online(anna)
    ok(evening.won("Bo")), bo.do("leave")
    assert "result is already entered" in void_notes(ada)[0]
    evening.do("clear", pairing=evening.match("Ada")["id"])
    assert void_notes(ada) == []


def test_a_table_says_that_its_round_was_taken_back(anna):
    evening, ada, _ = playing_online(anna)
    evening.do("unpair")
    assert "called this match off" in void_notes(ada)[0]


def question_before(evening, do):
    return next(c["confirm"] for c in evening.look()["choices"] if c["command"]["do"] == do)


def test_ending_early_counts_the_unfinished_matches_and_labels_them(anna):
    evening = Evening(anna, players=NAMES)
    first = next(each for each in evening.do("pair")["rounds"][0] if each["state"] == "open")
    assert question_before(evening, "stop").startswith("2 matches have no result.")
    evening.do("result", pairing=first["id"], winner=0)
    assert sorted(p["note"] for p in evening.do("stop")["rounds"][0]) == ["", "Bye", "Not played"]
    assert sorted(p["note"] for p in evening.do("resume")["rounds"][0]) == ["", "", "Bye"]


def test_an_online_match_that_has_begun_outlasts_the_tournament(anna):
    evening, ada, bo = playing_online(anna)
    assert "still counts" in question_before(evening, "stop")
    evening.do("stop")
    assert void_notes(ada) == []
    bo.do("leave")
    wait_for(lambda: evening.points() == {"Ada": 1, "Bo": 0})


def test_a_correction_corrects_the_standings_the_ratings_and_the_players_page(anna):
    def evening_with(*results):
        evening = Evening(anna, "round_robin", players=NAMES[:4], seed=1)
        first = min(evening.do("pair")["rounds"][0], key=lambda each: min(each["players"]))
        for _ in range(2):
            for each in evening.look()["rounds"][-1]:
                ok(evening.won(min(each["players"]), match=each))
            evening.do("pair")
        for winner in results:
            ok(evening.won(winner(first["players"]), match=first))
        return evening

    tidy = evening_with()
    right = ladder(anna)
    ok(anna.request("DELETE", tidy.path))
    assert ladder(anna) == {}
    wrong = evening_with(max)
    assert wrong.points()["Ada"] == 1 and ladder(anna)["Ada"] < right["Ada"]
    ok(anna.request("DELETE", wrong.path))
    page = anna.get(f"/players/{evening_with(max, min).row('Ada')['player']}")
    assert ladder(anna) == right and page["history"][0]["rating"] == right["Ada"]
    assert [(each["wins"], each["losses"]) for each in page["head_to_head"]] == [(1, 0), (1, 0)]


def test_a_typed_name_is_the_same_player_only_for_organisers_who_know_them(anna, boris, client):
    first = Evening(anna, players=["Guest"])
    member = first.join("Member")
    again, strange = (Evening(each, players=["guest", "Member"]) for each in (anna, boris))
    ids = [{row["player"] for row in each.look()["standings"]} for each in (first, again, strange)]
    assert ids[0] == ids[1] and ids[0].isdisjoint(ids[2])
    assert again.look(member)["duty"] and not strange.look(member)["duty"]
    with_phone = Evening(anna)
    with_phone.join("Guest")
    assert with_phone.row("Guest")["player"] in ids[0]


def test_a_player_has_one_name_and_a_personal_link_hands_over_an_entry(anna, boris, client):
    evening = Evening(anna, players=["Ada"])
    bo, key = evening.join("Bo"), keys_in(evening.links["join"])["join"]
    assert "personal link" in refusal(evening.attempt("join", boris, key=key, name="ADA"), 400)
    link = anna.get(f"{evening.path}/entrants/{evening.row('Ada')['entrant']}")["link"]
    assert evening.do("join", boris, **keys_in(link))["duty"]["title"] == "You are entered as Ada"
    assert "is called ada" in refusal(bo.request("PUT", "/profile", json={"name": "ada"}), 400)
    ok(bo.request("PUT", "/profile", json={"name": "Bob"}))
    bo.open(name="Somebody")
    assert bo.get("/profile")["name"] == "Bob" and set(evening.points()) == {"Ada", "Bob"}


def test_a_challenge_is_listed_and_rated_only_with_both_players_agreement(anna, boris, client):
    anna.open(opponent="friend", name="Private")
    table = anna.open(opponent="friend", name="Anna", listed=True, rated=True, help=True)
    [challenge] = boris.get("/lobby")["challenges"]
    assert (challenge["names"], challenge["terms"]) == (["Anna"], ["Single game", "Rated"])
    boris.table_id = table["id"]
    join = {"invite": challenge["invite"], "name": "Boris", "help": True}
    assert "agree" in refusal(boris.attempt("join", **join), 403)
    assert "is called" in refusal(
        person(client).request(
            "POST",
            f"/tables/{table['id']}/commands",
            json={"do": "join", "key": "k", **join, "name": "anna"},
        ),
        400,
    )
    boris.do("join", **join, rated=True)
    assert not boris.look()["state"]["help"] and not boris.get("/lobby")["challenges"]
    begin(anna, boris), anna.do("leave")
    assert wait_for(lambda: ladder(anna)) == {"Boris": 1509.98, "Anna": 1490.02}
    for settings in ({"opponent": "engine"}, {"opponent": "friend", "length": 0}):
        refusal(anna.request("POST", "/tables", json={"rated": True, **settings}), 400)


def test_whatever_is_past_a_limit_is_refused_and_leaves_nothing(anna, monkeypatch):
    def create(**settings):
        return anna.request(
            "POST", "/tournaments", json={"name": "X", "system": "swiss", **settings}
        )

    many = [f"P{number}" for number in range(513)]
    assert "512" in refusal(create(players=many), 400)
    assert "64" in refusal(create(players=many[:65], system="round_robin"), 413)
    assert "twice" in refusal(create(players=["Ada", " ADA"]), 400)
    (
        refusal(create(length=0), 400),
        refusal(create(variant="chess"), 400),
        refusal(create(name=" "), 400),
    )
    assert anna.get("/tournaments")["tournaments"] == []
    full = Evening(anna, players=many[:512])
    assert "512" in refusal(full.attempt("add", players=["One more"]), 413)
    assert len(full.do("pair")["rounds"][0]) == 256
    monkeypatch.setattr(tournaments, "MAX_UNFINISHED", 1)
    assert "unfinished" in refusal(create(), 413)
    challenge = {"opponent": "friend", "listed": True, "name": "Anna"}
    for _ in range(5):
        anna.open(**challenge)
    assert "5 open" in refusal(anna.request("POST", "/tables", json=challenge), 413)
    assert len(anna.get("/tables")["tables"]) == 5


def test_names_stay_text_in_a_spreadsheet(anna):
    names = ["=1+1", 'Ж, "Б";@x']
    evening = Evening(anna, players=names)
    evening.do("pair"), ok(evening.won("=1+1"))

    def sheet(name):
        response = anna.request("GET", f"{evening.path}/csv", params={"sheet": name})
        return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))

    rows = [(row["place"], row["name"], row["points"]) for row in sheet("standings")]
    assert rows == [("1", "'=1+1", "1"), ("2", names[1], "0")]
    assert [(row["result"], row["winner"]) for row in sheet("matches")] == [("won", "'=1+1")]


def test_two_servers_share_one_tournament_and_count_everything_once(serve, database):
    with serve(database) as one, serve(database) as two, ThreadPoolExecutor(8) as pool:
        organiser = Visitor(one)
        twin = Visitor(two, organiser.token)
        evening = Evening(organiser)
        visitors = [person(client) for client in (one, two) * 4]
        list(pool.map(evening.join, "ABCDEFGH", visitors))
        answers = pool.map(lambda each: evening.attempt("pair", each), [organiser, twin] * 2)
        assert sum(answer.status_code == 200 for answer in answers) == 1
        evening.seat(*visitors)
        assert len({visitor.table_id for visitor in visitors}) == 4
        list(pool.map(lambda visitor: visitor.do("leave"), visitors))
        wait_for(lambda: evening.look(twin)["next"])
        assert sorted(evening.points().values()) == [0] * 4 + [1] * 4


def test_the_owner_removes_a_name_and_a_tournament(serve, database, capsys):
    def club(*arguments):
        status = run(["club", *arguments, "--database", database])
        return status, "".join(capsys.readouterr())

    with serve(database) as client:
        evening = Evening(Visitor(client), players=["Ada"])
        rude = evening.join("Rude", online=False)
        evening.do("pair"), ok(evening.won("Ada"))
        table = rude.open(opponent="friend", listed=True)["id"]
        assert "Rude" in club("players")[1] and evening.id in club("tournaments")[1]
        assert club("remove-name", "rude") == (0, "Removed the name of 1 player.\n")
        assert club("remove-name", "rude")[0] == 2
        assert evening.points() == {"Ada": 1, "Removed player": 0}
        assert ladder(rude) == {"Ada": 1509.98} and not rude.get("/lobby")["challenges"]
        assert club("remove-tournament", evening.links["join"]) == (0, "Removed Friday.\n")
        refusal(rude.request("GET", evening.path), 404)
        assert ladder(rude) == {}
    with serve(database) as client:
        assert "Rude" not in client.get(f"/api/tables/{table}").text
