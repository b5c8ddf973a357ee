"""The committed dice: the derivation, what tampering does to a proof, and what clients are told."""

import copy
import hmac
import json
from collections import Counter

import pytest
from scipy.stats import chisquare
from support.visitors import Chain, Visitor, friends, play, refusal, sha256, wait_for

from nardi.cli.main import run
from nardi.errors import DiceError
from nardi.formats.matches import read_match, write_match
from nardi.game import committed_dice
from nardi.game.committed_dice import PROOF_KEY, derive_roll, verify_match, verify_proof
from nardi.game.state.actions import Roll
from nardi.storage import journal

SEED = "ab" * 32
RACE = "6:3 5:3 4:3 / 6:3 5:3 4:3"


def documented_roll(seed, number, heads):
    message = f"nardi-dice-1:{number}:{heads[0]}:{heads[1]}:0"
    fair = [b for b in hmac.digest(seed.encode(), message.encode(), "sha256") if b < 252]
    return fair[0] % 6 + 1, fair[1] % 6 + 1


def one_game(table):
    return table["moment"]["result"] is not None


@pytest.fixture(scope="module")
def finished(client):
    """A short game between two people: the table at its end, and its record."""
    anna, boris = Visitor(client), Visitor(client)
    friends(anna, boris, position=RACE)
    play(anna, boris, until=one_game)
    anna.do("leave")
    return anna.look(), client.get(f"/api/tables/{anna.table_id}/record").content


def test_rolls_are_derived_as_the_manual_says():
    heads = ["1" * 64, "2" * 64]
    assert all(derive_roll(SEED, n, heads) == documented_roll(SEED, n, heads) for n in range(500))


def test_bytes_that_would_favour_low_faces_are_skipped(monkeypatch):
    monkeypatch.setattr(committed_dice, "_stream", lambda *_: iter([252, 255, 251, 253, 0]))
    assert derive_roll(SEED, 0, [None, None]) == (6, 1)


def test_the_thirty_six_rolls_come_equally_often():
    counts = Counter(derive_roll(SEED, n, ["", ""]) for n in range(36_000))
    assert len(counts) == 36 and chisquare(list(counts.values())).pvalue > 0.001


def test_an_honest_game_verifies(finished):
    table, record = finished
    check = verify_match(read_match(record))
    rolls = sum(line["action"]["type"] == "roll" for line in table["log"])
    assert (check.valid, check.rolls, check.commitment) == (True, rolls, table["commitment"])


def test_changing_any_one_item_of_a_proof_is_found(finished):
    honest = finished[0]["proof"]
    for index, item in enumerate(honest["log"]):
        changed, dropped = copy.deepcopy(honest), copy.deepcopy(honest)
        if "roll" in item:
            changed["log"][index]["roll"][0] = item["roll"][0] % 6 + 1
        else:
            changed["log"][index]["link" if "link" in item else "anchor"] = SEED
        del dropped["log"][index]
        assert not verify_proof(changed).valid
        assert not verify_proof(dropped, [i["roll"] for i in honest["log"] if "roll" in i]).valid


def test_another_seed_is_found(finished):
    check = verify_proof(finished[0]["proof"] | {"seed": SEED})
    assert not check.valid and "commitment" in str(check.message)


def test_the_command_finds_a_roll_that_was_played_but_not_thrown(finished, tmp_path, capsys):
    path = tmp_path / "match.nardi"
    path.write_bytes(finished[1])
    assert run(["dice", "verify", str(path)]) == 0
    match = read_match(finished[1])
    while match.actions[1:]:
        first_roll = match.pop()
    match.apply(Roll((6, 6) if first_roll.dice != (6, 6) else (5, 5)))
    path.write_text(write_match(match, ".nardi"))
    assert PROOF_KEY in path.read_text()
    assert run(["dice", "verify", str(path)]) != 0
    assert "Roll 1 is not" in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    "damage", [{"seed": None}, {"seed": "x"}, {"log": 3}, {"version": 2}, {"fresh": "yes"}]
)
def test_a_malformed_proof_is_bad_input(finished, damage):
    with pytest.raises(DiceError):
        verify_proof(finished[0]["proof"] | damage)


def test_no_message_during_a_game_reveals_a_future_roll(client, anna, boris):
    friends(anna, boris, position=RACE)
    database = client.app.state.services.database
    seed = database.read_now(journal.read_settings, anna.table_id)["seed"]
    told = []

    def look_and_ask_for_everything(table):
        told.append(table)
        told.extend(client.get(f"/api/tables/{anna.table_id}{p}").json() for p in ("", "/record"))
        thrown = [item["roll"] for item in table["proof"]["log"] if "roll" in item]
        assert thrown == [e["action"]["dice"] for e in table["log"] if "dice" in e["action"]]
        assert table["state"]["throwing"] or "link" not in table["state"]["needs"]
        return one_game(table)

    with client.websocket_connect(f"ws://127.0.0.1/api/tables/{anna.table_id}/socket") as socket:
        socket.send_json({"token": anna.token})
        socket.receive_json()
        last = play(anna, boris, until=look_and_ask_for_everything)["state"]["seq"]
        wait_for(
            lambda: (
                told.append(socket.receive_json()) or told[-1].get("state", {}).get("seq") == last
            )
        )
    updates = [message for message in told if message.get("type") == "update"]
    for update in updates:
        rolls = [event["action"]["dice"] for event in update["events"] if "dice" in event["action"]]
        assert rolls == [item["roll"] for item in update["dice"] if "roll" in item]
    assert len(updates) > 20 and seed not in json.dumps(told)
    anna.do("leave")
    assert anna.look()["state"]["seed"] == seed and sha256(seed) == anna.look()["commitment"]


def test_the_host_cannot_know_a_roll_before_both_links_and_cannot_call_it_off(anna, boris):
    friends(anna, boris, position=RACE)
    early = boris.chain.link_for[boris.chain.anchor]
    assert "No link is due" in refusal(boris.attempt("link", link=early), 409)
    link = anna.chain.link_for[anna.chain.anchor]
    anna.do("act", ply=1, action={"type": "roll"}, link=link)
    assert (
        anna.look()["state"]["needs"] == [None, "link"] and not anna.look()["moment"]["due"]["dice"]
    )
    assert anna.try_to("double").status_code == 409
    assert "chain" in refusal(boris.attempt("link", link=SEED), 400)
    boris.do("link", link=early)
    anna.do("leave")
    table = anna.look()
    assert tuple(table["log"][1]["action"]["dice"]) == documented_roll(
        table["state"]["seed"], 0, [link, early]
    )


def test_a_replaced_chain_voids_the_links_given_and_is_reported(anna, boris):
    friends(anna, boris, position=RACE)
    anna.act("roll")
    boris.do(**boris.due(boris.look()))
    anna.chain = Chain()
    anna.do("chain", anchor=anna.chain.anchor)
    assert anna.look()["state"]["needs"] == ["link", "link"]
    play(anna, boris, until=lambda table: table["state"]["ply"] == 3)
    assert anna.do("chain", anchor=anna.chain.anchor)["repeated"]
    anna.do("leave")
    check = verify_proof(anna.look()["proof"])
    assert (
        check.valid and check.replaced_chains == 1 and "changed their chain" in str(check.message)
    )
