import re

import pytest
from playwright.sync_api import expect
from support.browser import (
    assert_accessible,
    assert_fits,
    centre_of,
    choose_game,
    drag,
    move,
    position,
    press,
    throw,
)

pytestmark = pytest.mark.needs("chromium")

OPENING_31 = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
# Ana's opening 3-1 buries a checker, instead of making her five-point.
MATCH = """\
 1 point match

 Game 1
 Ana : 0                            <i>Boris</i> : 0
  1) 31: 6/2                        61: 13/7 8/7
  2) 42: 8/4 6/4                    53: 8/3 6/3
"""


def upload(page, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    with page.expect_file_chooser() as chooser:
        press(page, "Add match files")
    chooser.value.set_files(file)


def test_an_uploaded_match_is_reviewed_kept_once_and_its_blunder_practised(visit):
    page = visit("/library")
    upload(page, "notes.mat", "These are not moves.")
    expect(page.get_by_role("dialog")).to_contain_text("notes.mat")
    press(page, "Close")
    upload(page, "club.mat", MATCH)
    expect(page.locator(".verdict")).to_contain_text("Blunder")
    expect(page.locator(".line.top")).to_contain_text("8/5 6/5")
    expect(page.locator(".line.made")).to_contain_text("6/2")
    expect(page.locator(".arrows.best path")).to_have_count(2)
    expect(page.locator(".graph circle.blunder")).to_have_count(1)
    expect(page.locator(".strip.far .name")).to_have_text("<i>Boris</i>")
    assert_accessible(page)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".advice")).to_contain_text("<i>Boris</i>: 13/7 8/7")

    page.get_by_role("link", name="Library").click()
    upload(page, "again.mat", MATCH)
    expect(page.get_by_text("Already in your library.")).to_be_visible()
    page.get_by_role("link", name="Library").click()
    expect(page.locator(".matches li")).to_have_count(1)
    press(page, "I am Ana")
    expect(page.locator(".chart circle")).to_have_count(1)
    assert_accessible(page)

    press(page, "Use on another device")
    phone = visit(page.get_by_role("textbox", name="Link").input_value(), phone=True, dark=True)
    press(phone, "Switch")
    expect(phone.locator(".matches li")).to_have_count(1)
    assert_fits(phone)
    phone.get_by_role("link", name="Practise").click()
    move(phone, 8, 6)
    press(phone, "Confirm")
    expect(phone.locator(".result")).to_contain_text(re.compile("Right.*In the match: 6/2"))
    assert_accessible(phone)


def test_a_pasted_position_is_analysed_edited_and_shared(visit):
    page = visit("/position")
    page.get_by_label("Paste a position").fill(OPENING_31)
    page.keyboard.press("Enter")
    expect(page.locator(".line.top")).to_contain_text("8/5 6/5")
    press(page, "Edit")
    drag(page, 24, 20)
    assert_accessible(page)
    press(page, "Done")
    expect(page).to_have_url(re.compile("id="))
    expect(page.locator(".line.top")).to_be_visible()
    edited = position(page)
    assert "24: 1, 20: 1, 13: 5" in edited
    press(page, "Share")
    xgid = page.get_by_role("textbox", name="XGID").input_value()
    assert xgid.startswith("XGID=-b----E-C---eE---c-eA---A-:0:0:1:31")
    page.goto(page.get_by_role("textbox", name="Link").input_value())
    page.reload()
    expect(page.locator(".board")).to_have_attribute("aria-label", edited)


def test_the_grandmaster_gives_a_second_opinion_on_a_phone(visit):
    page = visit("/position", phone=True)
    page.get_by_label("Paste a position").fill(
        "XGID=-----BA--A-------------bb-:0:0:1:21:0:0:0:0:10"
    )
    page.keyboard.press("Enter")
    with page.expect_response(lambda it: "grandmaster" in (it.request.post_data or "")) as asked:
        press(page, "Ask the grandmaster")
    assert asked.value.ok
    expect(page.locator(".line.top")).to_be_visible()
    expect(page.get_by_role("button", name="Ask the grandmaster")).to_have_count(0)
    assert_fits(page)


def test_an_impossible_position_is_named_and_can_be_mended(visit):
    page = visit("/position")
    choose_game(page, "long")
    expect(page.locator(".stage-heading")).to_contain_text("Long nardi")
    press(page, "Edit")
    press(page, "Clear the board")
    expect(page.locator(".prompt .remark")).not_to_be_empty()
    page.mouse.click(*centre_of(page, 3))
    page.get_by_role("group", name="A tap on a point").get_by_label("Black").check()
    page.mouse.click(*centre_of(page, 14))
    expect(page.locator(".prompt .remark")).to_be_empty()
    press(page, "Done")
    assert position(page) == "Board. White: 3: 1, off: 14. Black: 2: 1, off: 14."


def test_a_match_is_entered_by_clicking_corrected_and_played_on(visit):
    page = visit("/enter")
    lines = page.locator(".move-list .move")
    throw(page, 3, 1)
    move(page, 24, 24)
    expect(page.locator(".headline")).to_have_text("Tap in the roll of Player 2")
    throw(page, 6, 1)
    move(page, 13, 8)
    expect(lines).to_have_text([re.compile("24/23 24/21|24/21 24/23"), re.compile("13/7 8/7")])

    lines.first.click()
    expect(page.locator(".advice")).to_contain_text("Entered here")
    move(page, 8, 6)
    expect(lines).to_have_text([re.compile("8/5 6/5"), re.compile("13/7 8/7")])
    assert_accessible(page)

    page.reload()
    throw(page, 2, 1)
    press(page, "The play was illegal, but stood")
    drag(page, 13, 9)
    press(page, "Done")
    expect(lines.last).to_contain_text("Illegal play")
    entered = position(page)
    page.get_by_role("link", name="Play from here").click()
    page.get_by_role("radio", name="Same screen").check()
    press(page, "Start the game")
    expect(page.locator(".stage .board")).to_have_attribute("aria-label", entered)
    expect(page.locator(".headline")).to_have_text("Player 2 to roll")
