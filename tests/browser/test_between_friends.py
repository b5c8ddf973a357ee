import json
import re

import pytest
from playwright.sync_api import expect
from support.browser import assert_accessible, position, press, start_game, wanted

from nardi.cli.main import run

pytestmark = pytest.mark.needs("chromium")


class Line:
    """A page's socket, which the test can cut, and whose messages it can alter."""

    def __init__(self, page, alter=lambda message: message):
        self.page, self.alter, self.is_down, self.sockets = page, alter, False, []
        page.route_web_socket(re.compile("/socket"), self._connect)
        page.reload()

    def _connect(self, socket):
        if self.is_down:
            socket.close()
            return
        server = socket.connect_to_server()
        server.on_message(lambda message: socket.send(self.alter(message)))
        self.sockets += [socket, server]

    def cut(self):
        self.is_down = True
        for socket in self.sockets:
            socket.close()


def seat_two(visit, game):
    host = visit()
    start_game(host, game, "Friend by link")
    expect(host.locator(".prompt")).to_contain_text("works only on this computer")
    guest = visit(host.get_by_label("Send this link to your friend").input_value())
    guest.get_by_label("Your name").fill("<b>Guest</b>")
    press(guest, "Join the game")
    expect(host.locator(".strip.far .name")).to_have_text("<b>Guest</b>")
    return host, guest


def next_to_act(*pages):
    for _ in range(2000):
        for page in pages:
            if control := wanted(page, timeout=15):
                return page, control
    raise AssertionError("neither player has anything to do")


def play_on(pages, until):
    for _ in range(3000):
        page, control = next_to_act(*pages)
        if until(page, control):
            return page
        page.mouse.click(control["x"], control["y"])
    raise AssertionError("the game does not end")


def test_a_game_between_two_browsers_survives_a_reload_and_a_dropped_connection(visit):
    pages = seat_two(visit, "hypergammon")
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
    host, guest = seat_two(visit, "backgammon")
    next_to_act(host, guest)
    press(guest, "Resign")
    press(guest, "Leave the table")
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
                message["table"]["moment"]["rules"]["name"] = "As altered"
            return json.dumps(message)

        line.alter = alter
        host.reload()
        expect(host.get_by_role("heading", name="As altered")).to_be_visible()
        press(host, "Check the dice")
        expect(host.get_by_role("dialog")).to_contain_text(finding)
