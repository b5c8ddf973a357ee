"""Correcting a match in the library loses nothing."""

from support.libraries import analysed, name, random_match, short_match, upload
from support.visitors import Visitor, friends, ok, play, wait_for

from nardi.formats.matches import read_match
from nardi.game.committed_dice import verify_match

NEARLY_OVER = "XGID=-AA------------------aaa--:0:0:1:00:0:0:0:1:10"


def correct(visitor, match_id, change=None, **fields):
    path = f"/library/matches/{match_id}"
    record = visitor.get(f"{path}/record") | fields
    if change:
        change(record["actions"])
    assert ok(visitor.request("PUT", path, json=record))["id"] == match_id
    return analysed(visitor, match_id)


def stored(visitor, match_id):
    return read_match(visitor.request("GET", f"/library/matches/{match_id}/file").content)


def schedule(visitor):
    cards = visitor.get("/library/practice", all=True)["cards"]
    return {card["moment"]["id"]: card["due"] for card in cards}


def test_a_correction_keeps_the_date_the_site_my_side_and_the_schedule(serve, database):
    with serve(database) as client:
        anna, match = Visitor(client), short_match()
        match.metadata["site"] = "The club"
        match_id = analysed(anna, upload(anna, match)["id"])["id"]
        name(anna, "Анна")
        cards = anna.get("/library/practice")["cards"]
        [card] = (card for card in cards if card["moment"]["due"]["dice"] == [3, 1])
        anna.post(f"/library/practice/{card['id']}", action={"type": "play", "text": "8/5 6/5"})
        due = schedule(anna)[card["moment"]["id"]]

        def other_reply(actions):
            actions[3] = {"type": "play", "text": "24/20 13/11"}

        after = correct(anna, match_id, other_reply, players=["Anna K.", "Boris"])
        assert after["analysis"]["decisions"][2]["played"] == "24/20 13/11"
        assert [each["name"] for each in after["analysis"]["players"]] == ["Anna K.", "Boris"]
        assert (after["date"], after["source"], after["me"]) == ("2024-05-06", "upload", 0)
        assert after["review"]["level"] == "expert" and len(anna.get("/library")["matches"]) == 1
        assert stored(anna, match_id).metadata["site"] == "The club"
        assert schedule(anna)[card["moment"]["id"]] == due > 0


def test_a_changed_starter_or_resigner_is_saved_although_the_plays_are_the_same(anna):
    actions = [{"type": "roll", "dice": [3, 1]}, {"type": "play", "text": "8/5 6/5"}]
    actions += [{"type": "resign", "player": 0}, {"type": "accept"}]
    match_id = anna.post("/library/matches", actions=actions, level="expert")["id"]
    assert correct(anna, match_id)["winner"] == 1
    assert correct(anna, match_id, lambda actions: actions[2].update(player=1))["winner"] == 0
    after = correct(anna, match_id, lambda actions: actions[0].update(dice=[1, 3]))
    assert after["analysis"]["decisions"][0]["player"] == 1


def test_a_corrected_table_keeps_its_dice_proof_and_my_side_follows_my_name(anna, boris):
    friends(anna, boris, position=NEARLY_OVER)
    play(anna, boris)
    [match] = wait_for(lambda: anna.get("/library")["matches"])
    after = correct(anna, match["id"], players=["Boris", "Anna"], level="expert")
    assert (match["me"], after["me"], after["table"]) == (0, 1, anna.table_id)
    assert verify_match(stored(anna, match["id"])).valid
    assert anna.post(f"/tables/{anna.table_id}/review") == {"id": match["id"]}


def test_comments_stay_with_their_plays_when_an_action_is_put_in_before_them(anna):
    match = short_match()
    match.game.comments = {0: "Round one.", 2: "Ouch.", 6: "Running."}
    match_id = upload(anna, match, ".nardi")["id"]

    def missed_double(actions):
        actions[2:] = [{"type": "double"}, {"type": "take"}, *actions[2:6]]

    correct(anna, match_id, missed_double)
    assert stored(anna, match_id).game.comments == {0: "Round one.", 2: "Ouch.", 8: "Running."}


def test_a_correction_that_equals_another_match_destroys_neither(anna):
    first, second = (upload(anna, random_match(seed, turns=2))["id"] for seed in (1, 2))
    correct(anna, second, actions=anna.get(f"/library/matches/{first}/record")["actions"])
    assert {match["id"] for match in anna.get("/library")["matches"]} == {first, second}


def test_a_correction_that_does_not_fit_or_is_not_mine_changes_nothing(anna, boris):
    path = f"/library/matches/{upload(anna, short_match())['id']}"
    record = anna.get(f"{path}/record")
    broken = record | {"actions": record["actions"][1:]}
    assert anna.request("PUT", path, json=broken).status_code == 400
    assert boris.request("PUT", path, json=record | {"length": 5}).status_code == 404
    assert boris.request("PUT", f"{path}/side", json={"me": 0}).status_code == 404
    assert anna.get(f"{path}/record") == record and anna.get(path)["me"] is None


def test_the_position_of_my_live_game_cannot_be_entered_for_analysis(anna, boris):
    match_id = upload(anna, short_match())["id"]
    friends(anna, boris, position="6:2 5:3 / 6:2 4:3")
    live = anna.look()["moment"]["id"]
    actions = [{"type": "set_up", "id": live}, {"type": "roll", "dice": [6, 5]}]
    record = {"actions": [*actions, {"type": "play", "text": "6/off 5/off"}]}
    assert anna.request("POST", "/library/matches", json=record).status_code == 403
    assert anna.request("PUT", f"/library/matches/{match_id}", json=record).status_code == 403
    assert Visitor(anna.client).post("/library/matches", **record, level="expert")["added"]


def test_a_side_without_a_name_can_be_claimed_and_stays_mine(anna):
    match = short_match()
    match.players = "", "Boris"
    match_id = analysed(anna, upload(anna, match, ".nardi")["id"])["id"]
    path = f"/library/matches/{match_id}/side"
    assert ok(anna.request("PUT", path, json={"me": 0}))["me"] == 0
    assert name(anna, "Boris")["matches"][0]["me"] == 0 and anna.get("/library")["due"]
    assert correct(anna, match_id, length=5)["players"] == ["", "Boris"]
    assert ok(anna.request("PUT", path, json={"me": None}))["me"] == 1


def test_the_turns_after_one_that_no_longer_fits_stay_on_the_sheet(anna):
    record = anna.get(f"/library/matches/{upload(anna, short_match())['id']}/record")
    record["actions"][2]["dice"] = [6, 6]
    replay = anna.post("/record", **record)
    assert [line["ply"] for line in replay["log"] + replay["pending"]] == list(range(8))
    texts = [line["text"] for line in replay["pending"]]
    assert texts == ["8/4 6/4", "6-5", "24/13", "Doubles", "Passes"]
    plays = (line for line in replay["pending"] if line["action"]["type"] == "play")
    assert [line["dice"] for line in plays] == ["6-6", "6-5"]
