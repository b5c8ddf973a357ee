"""What the server's hints and analyses tell a player."""

import json

from support.libraries import analysed

from nardi.library.stored_analysis import StoredMessage

HOUSE_RULES = {"variant": "long", "options": {"higher_die": False}}


def test_a_play_has_one_price_in_a_hint_and_in_the_tutors_verdict(anna):
    position = {"position": "start", "dice": "31"}
    listed = anna.post("/hint", **position)["plays"]
    assert len(listed) == 8
    for play in listed[::-3]:
        judged = anna.post("/hint", **position, action={"type": "play", "text": play["play"]})
        assert judged["verdict"]["loss"] == play["loss"]
        prices = {each["play"]: each["equity"] for each in judged["plays"]}
        assert prices.items() <= {each["play"]: each["equity"] for each in listed}.items()


def test_a_web_player_is_never_told_to_run_a_command(anna):
    hint = anna.post("/hint", **HOUSE_RULES, dice="65", level="expert")
    actions = [{"type": "roll", "dice": dice} for dice in ([2, 1], [6, 5])]
    actions.append({"type": "play", "text": "24/13"})
    match_id = anna.post("/library/matches", **HOUSE_RULES, actions=actions, level="expert")["id"]
    review = analysed(anna, match_id)["analysis"]
    page = anna.request("GET", f"/library/matches/{match_id}/file", params={"format": "html"})
    for shown in (json.dumps(hint), json.dumps(review), page.text):
        assert "no network of their own" in shown
        assert "nardi train" not in shown and "nardi hint" not in shown


def test_nor_by_an_analysis_that_the_first_release_stored():
    template = (
        "These rules have no network of their own, so the one for {game} plays them. "
        "Train one with nardi train."
    )
    shown = StoredMessage(template=template, params={"game": "long"}).translate("en")
    assert shown.endswith("the one for long plays them.")
