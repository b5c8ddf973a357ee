"""Kept rollouts: their figures, their buttons, their limits, and the reviews that they correct."""

import json

import pytest
from support.libraries import analysed, short_match, upload
from support.visitors import Visitor, friends, ok, position, refusal, wait_for

import nardi
from nardi.storage import rollouts, schema
from nardi.storage.database import Database
from nardi.storage.rollouts import RolloutState

PLAYS = ["8/5 6/5", "6/2"]
OPENING = {"dice": "31", "plays": PLAYS, "truncate": 2, "seed": 7}
ENDLESS = {**OPENING, "truncate": 5, "games": 20_736}
RACE = "6:2 4 / 6:2 5"


def finished(visitor, rollout, **params):
    def look():
        now = visitor.get(f"/rollouts/{rollout['id']}", **params)
        return now["status"] != "running" and now

    return wait_for(look)


def past(visitor, rollout, games):
    return wait_for(
        lambda: (n := visitor.get(f"/rollouts/{rollout['id']}")["played"]) > games and n
    )


def go_on(visitor, rollout, **goal):
    return visitor.request("PUT", f"/rollouts/{rollout['id']}", json=goal)


def stop(visitor, rollout):
    return visitor.post(f"/rollouts/{rollout['id']}/stop")


def assert_is_one_rollout(rollout):
    settings = nardi.Rollout(rollout["played"], truncate=rollout["truncate"], seed=rollout["seed"])
    moment = nardi.read_moment(rollout["position"])
    expected = nardi.rollout_plays(nardi.Engine(), moment, rollout["plays"], settings)
    shown = [(each["equity"], each["stderr"]) for each in rollout["hint"]["plays"]]
    assert shown == [(round(each.equity, 6), round(each.stderr, 6)) for each in expected]


def test_an_extended_rollout_equals_one_of_its_whole_size(anna):
    first = finished(anna, anna.post("/rollouts", **OPENING, games=72))
    assert (first["status"], first["hint"]["games"]) == ("done", 72)
    extended = finished(anna, ok(go_on(anna, first, games=216)))
    assert extended["played"] == 216
    assert_is_one_rollout(extended)
    assert "already has 216" in refusal(go_on(anna, first, games=100), 400)


def test_a_rollout_goes_on_after_a_restart_and_keeps_its_games_when_stopped(serve, tmp_path):
    with serve(tmp_path / "nardi.sqlite") as client:
        anna = Visitor(client)
        rollout = anna.post("/rollouts", **ENDLESS)
        past(anna, rollout, 0)
    with serve(tmp_path / "nardi.sqlite") as client:
        anna = Visitor(client, anna.token)
        (kept,) = anna.get("/rollouts", position=rollout["position"])["rollouts"]
        assert kept["played"] > 0
        past(anna, rollout, kept["played"])
        assert stop(anna, rollout)["status"] == "stopped"
        assert_is_one_rollout(finished(anna, rollout))


def test_a_double_and_its_answer_share_a_rollout(anna):
    rollout = anna.post("/rollouts", position=RACE, doubled=True, games=72)
    assert len(anna.get("/rollouts", position=position(RACE))["rollouts"]) == 1
    doubler = finished(anna, rollout)["hint"]["cube_action"]["lines"]
    taker = finished(anna, rollout, doubled=True)["hint"]["cube_action"]["lines"]
    assert (taker[0]["label"], doubler[1]["label"]) == ("Take", "Double, take")
    assert taker[0]["equity"] == -doubler[1]["equity"] and taker[0]["stderr"] is not None


def test_a_finished_rollout_corrects_the_error_and_the_pr(anna):
    match_id = upload(anna, short_match())["id"]
    before = analysed(anna, match_id)["analysis"]
    corrects, decisions = {"match_id": match_id, "number": 0}, before["decisions"]
    question = {"position": decisions[0]["id"], "truncate": 2, "games": 144, "corrects": corrects}
    for change, cause in (
        ({"plays": PLAYS[:1]}, "the play that was made"),
        ({"plays": PLAYS, "games": 72}, "at least 144"),
        ({"position": RACE}, "another position"),
    ):
        assert cause in refusal(anna.request("POST", "/rollouts", json=question | change), 400)
    rollout = finished(anna, anna.post("/rollouts", **question, plays=PLAYS))
    after, loss = analysed(anna, match_id)["analysis"], rollout["hint"]["plays"][1]["loss"]
    assert after["decisions"][0]["loss"] == loss != decisions[0]["loss"]
    old, new = before["players"][0], after["players"][0]
    gained = 500 * (loss - decisions[0]["loss"]) / old["decisions"]
    assert new["pr"] == pytest.approx(old["pr"] + gained, abs=2e-3)
    hint = anna.get(f"/library/matches/{match_id}/decisions/0")["hint"]
    assert hint["games"] == 144 and hint["verdict"]["words"]

    # A rollout from the analysis board corrects both the double and the pass.
    double, answer = decisions[-2:]
    cube = finished(anna, anna.post("/rollouts", position=answer["id"], truncate=2, games=144))
    corrects = {"match_id": match_id, "number": answer["n"]}
    finished(anna, ok(go_on(anna, cube, games=144, corrects=corrects)))
    figures = cube["hint"]["cube"]
    losses = [each["loss"] for each in analysed(anna, match_id)["analysis"]["decisions"][-2:]]
    expected = [figures["no_double"] - figures["double_take"], 1 - figures["double_take"]]
    assert losses == pytest.approx(expected, abs=1e-5) and losses[0] != double["loss"]


def test_rollouts_are_private_limited_and_no_help_in_a_live_game(anna, boris):
    running = [anna.post("/rollouts", **ENDLESS) for _ in range(3)]
    assert "3 rollouts run" in refusal(anna.request("POST", "/rollouts", json=ENDLESS), 413)
    assert len(anna.get("/rollouts")["rollouts"]) == 3 and boris.get("/rollouts")["rollouts"] == []
    path = f"/rollouts/{running[0]['id']}"
    for method, end in (("GET", ""), ("PUT", ""), ("POST", "/stop"), ("DELETE", "")):
        refusal(boris.request(method, path + end, json={}), 404)
    for rollout in running:
        stop(anna, rollout)
    too_deep = {**OPENING, "plies": 2, "games": 1297}
    assert "at most 1296" in refusal(anna.request("POST", "/rollouts", json=too_deep), 413)
    over = {"position": nardi.nardi_id(nardi.Moment.start())}
    assert "no play or cube" in refusal(anna.request("POST", "/rollouts", json=over), 400)

    friends(anna, boris, position=running[0]["position"], dice="typed")
    for method, route, body in (
        ("GET", path, None),
        ("PUT", path, {}),
        ("POST", "/rollouts", OPENING),
    ):
        assert "both players" in refusal(anna.request(method, route, json=body), 403)
    ok(anna.request("DELETE", path))
    assert len(anna.get("/rollouts")["rollouts"]) == 2


def test_a_rollout_of_the_first_format_by_another_network_opens_but_cannot_go_on(anna, client):
    rollout = finished(anna, anna.post("/rollouts", **OPENING, games=2))
    state = """{"format": 1, "engine": "older", "plays": ["8/5 6/5"], "plies": 0, "truncate": 2,
        "seed": 7, "tallies": [{"colour": 0, "games": 2, "sums": [0.5, 0, 0, 1, 0, 1, 0, 0],
        "squares": 0.145}]}"""
    change = schema.rollouts.update().filter_by(id=rollout["id"]).values(state=json.loads(state))
    client.app.state.services.database.write_now(lambda connection: connection.execute(change))
    (play,) = finished(anna, rollout)["hint"]["plays"]
    assert (play["equity"], play["stderr"], play["chances"]["win"]) == (0.25, 0.1, 0.5)
    assert "Another network" in refusal(go_on(anna, rollout, games=72), 400)


def test_one_process_claims_a_rollout_until_its_lease_ends(database):
    store = Database(database)
    state = RolloutState(engine="any", plays=(), plies=0, truncate=None, seed=1)
    try:
        key = store.write_now(rollouts.add, "owner", position(RACE), state, 72)
        store.write_now(rollouts.run, key, 72, None, None)
        assert [store.write_now(rollouts.claim, key) for _ in range(2)] == [True, False]
        store.write_now(rollouts.lease, [key], 0)
        assert store.read_now(rollouts.unclaimed) == [key]
        store.write_now(rollouts.end, key, "done", games=72, match_id=None, number=None)
        assert store.read_now(rollouts.unclaimed) == []
        assert RolloutState.of(store.read_now(rollouts.find, key)) == state
    finally:
        store.close()
