import json
import re

import pytest
from playwright.sync_api import expect
from support.browser import (
    Line,
    act,
    assert_accessible,
    next_to_act,
    play_on,
    position,
    press,
    start_game,
)

from nardi.cli.main import run

pytestmark = pytest.mark.needs("chromium")


def invite_by_link(visit, game):
    host = visit()
    start_game(host, game, "Friend by link")
    expect(host.locator(".prompt")).to_contain_text("works only on this computer")
    guest = visit(host.get_by_label("Send this link to your friend").input_value())
    guest.get_by_label("Your name").fill("<b>Guest</b>")
    press(guest, "Join the game")
    expect(host.locator(".strip.far .name")).to_have_text("<b>Guest</b>")
    return host, guest


def test_a_game_between_two_browsers_survives_a_reload_and_a_dropped_connection(visit):
    pages = invite_by_link(visit, "hypergammon")
    spectator = visit(pages[0].url)
    expect(pages[0].locator(".stage-heading")).to_contain_text("1 spectator")

    mover = play_on(pages, lambda _, control: control["label"] == "checker" and control["ply"] > 2)
    before = position(mover)
    expect(mover.get_by_role("button", name="Hint")).to_have_count(0)
    expect(spectator.locator(".board")).to_have_attribute("aria-label", before)
    expect(spectator.locator(".spots .source, .actions button")).to_have_count(0)
    line = Line(mover)
    expect(mover.locator(".board")).to_have_attribute("aria-label", before)
    assert_accessible(mover)

    play_on([mover], lambda _, control: control["label"] == "Confirm")
    played = mover.locator(".move-list .move").count() - 1
    line.cut()
    expect(mover.get_by_text("The connection is lost")).to_be_visible()
    expect(spectator.get_by_text("away")).to_have_count(2)
    expect(spectator.get_by_text("away").filter(visible=True)).to_have_count(1)
    press(mover, "Confirm")
    expect(spectator.locator(".board")).to_have_attribute("aria-label", before)
    line.is_down = False
    expect(spectator.locator(".move-list .move").nth(played)).to_contain_text("/")

    play_on(pages, lambda _, control: control["label"] == "Rematch")
    for page in [*pages, spectator]:
        expect(page.locator(".result")).to_contain_text("wins the game")
        assert position(page) == position(pages[0])
        press(page, "Check the dice")
        expect(page.get_by_role("dialog")).to_contain_text("The dice were fair")
        expect(page.get_by_role("dialog")).not_to_contain_text("replaced")

    press(mover, "Close")
    with mover.expect_download() as saved:
        press(mover, "Save the record")
    assert run(["dice", "verify", str(saved.value.path())]) == 0
    press(mover, "Review")
    expect(mover).to_have_url(re.compile("/review/"))
    expect(mover.locator("main")).to_contain_text("<b>Guest</b>")


def other_seed(table):
    table["proof"]["seed"] = table["proof"]["seed"][::-1]


def other_roll_in_the_proof(table):
    roll = next(item["roll"] for item in table["proof"]["log"] if "roll" in item)
    roll[0] = roll[0] % 6 + 1


def other_roll_on_the_board(table):
    dice = table["log"][0]["action"]["dice"]
    dice[0] = dice[0] % 6 + 1


def other_link(table):
    item = next(item for item in table["proof"]["log"] if "link" in item)
    item["link"] = item["link"][::-1]


def test_the_page_finds_a_tampered_seed_roll_or_link_in_an_abandoned_game(visit):
    host, guest = invite_by_link(visit, "backgammon")
    next_to_act(host, guest)
    press(guest, "Resign")
    act(guest, "leave")
    act(guest, "yes")
    expect(host.locator(".result")).to_contain_text("left the table")
    line = Line(host)
    for tamper, finding in [
        (lambda table: None, "The dice were fair"),
        (other_seed, "The seed is not the one"),
        (other_roll_in_the_proof, "Roll 1 is not the one"),
        (other_roll_on_the_board, "Roll 1 is not the one"),
        (other_link, "Roll 1 used a value from outside"),
    ]:

        def alter(text, tamper=tamper):
            message = json.loads(text)
            if message["type"] == "table":
                tamper(message["table"])
                message["table"]["name"] = "As altered"
            return json.dumps(message)

        line.alter = alter
        host.reload()
        expect(host.get_by_role("heading", name="As altered")).to_be_visible()
        press(host, "Check the dice")
        expect(host.get_by_role("dialog")).to_contain_text(finding)
