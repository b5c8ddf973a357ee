"""Search, weaknesses, saved positions, shared problems, puzzles, and stepping through a review."""

import re

import httpx
import pytest
from playwright.sync_api import expect
from support.browser import assert_accessible, assert_fits, choose, move, press
from support.libraries import analysed, name, short_match, upload
from support.visitors import Visitor

pytestmark = pytest.mark.needs("chromium")

MARKUP = "<img src=x> <b>five</b>"


@pytest.fixture
def library(visit, site):
    """Анна's page and her match, in which she blunders with 3-1 and by passing."""
    page = visit("/library")
    page.get_by_role("heading", name="Matches").wait_for()
    with httpx.Client(base_url=site, timeout=60) as client:
        owner = Visitor(client, page.evaluate("JSON.parse(localStorage['nardi.v1.token'])"))
        name(owner, "Анна")
        return page, analysed(owner, upload(owner, short_match())["id"])


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def test_a_search_keeps_its_filters_and_opens_the_review_at_the_decision(library):
    page, _ = library
    follow(page, "Search")
    choose(page, "Decision", "play")
    choose(page, "Equity lost", "0")
    boards = page.locator(".boards li")
    expect(boards).to_have_count(2)
    press(page, "Choose on a board")
    page.get_by_role("radio", name="The other side").check()
    label = page.locator("dialog .numbers text").nth(20).bounding_box()
    for _ in range(2):
        page.mouse.click(label["x"] + label["width"] / 2, label["y"] + 50)
    expect(page.get_by_role("textbox", name="The other side")).to_have_value("21:2")
    assert_accessible(page)
    press(page, "Search")
    expect(boards).to_have_text([re.compile("24/13")])
    page.reload()
    expect(boards).to_have_count(1)
    assert_accessible(page)
    boards.get_by_role("link").click()
    expect(page.locator(".advice")).to_contain_text("Анна: 24/13")
    page.go_back()
    expect(boards.get_by_role("link")).to_be_focused()
    expect(page.get_by_role("combobox", name="Decision", exact=True)).to_have_value("play")
    page.set_viewport_size({"width": 360, "height": 700})
    assert_fits(page)


def test_a_weakness_leads_to_practice_of_just_its_positions(library):
    page, _ = library
    follow(page, "Weaknesses")
    expect(page.locator(".headline-card")).to_contain_text(
        re.compile("lose most: Opening.*at least ten matches")
    )
    assert_accessible(page)
    page.set_viewport_size({"width": 360, "height": 700})
    assert_fits(page)
    follow(page, "Practise: Taking or passing")
    expect(page.locator(".stage-heading")).to_contain_text("1 of 1 is due")
    press(page, "Take")
    expect(page.locator(".result")).to_contain_text(re.compile("Right.*In the match: Pass"))
    press(page, "Next position")
    expect(page.locator(".prompt")).to_contain_text("Nothing more is due.")


def test_a_review_steps_through_only_one_sides_blunders(library):
    page, match = library
    decisions = match["analysis"]["decisions"]
    own = [each["n"] for each in decisions if each["grade"] == "blunder" and each["player"] == 0]
    assert 1 < len(own) < sum(each["grade"] == "blunder" for each in decisions)
    page.evaluate("(id) => void (location.hash = `/review/${id}`)", match["id"])
    page.get_by_role("radio", name="Blunders").check()
    page.get_by_role("radio", name="Mine").check()
    expect(page.locator(".move-list .move")).to_have_count(len(own))
    for number in own[1:]:
        page.keyboard.press("ArrowDown")
        expect(page).to_have_url(re.compile(rf"at={number}&show=blunders&of=0"))
    page.reload()
    expect(page.locator(".move-list .move")).to_have_count(len(own))
    page.get_by_role("radio", name="Theirs").check()
    expect(page.locator(".advice")).to_contain_text("Boris: Double")


def test_a_coach_comments_on_a_position_and_a_pupil_solves_it_by_link(library, visit):
    page, match = library
    page.evaluate("(id) => void (location.hash = `/review/${id}`)", match["id"])
    page.locator(".verdict").wait_for()
    press(page, "Comment, tag or collect")
    page.get_by_role("textbox", name="Comment").fill(MARKUP)
    page.get_by_label("Tags").fill("x" * 31)
    page.get_by_label("new collection").fill("<i>Lesson</i>")
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("up to 30 characters")
    assert_accessible(page)
    page.get_by_label("Tags").fill("<u>mine</u>, opening")
    press(page, "Save")
    expect(page.locator(".advice .comment")).to_have_text(MARKUP)

    follow(page, "Library")
    follow(page, "Saved")
    follow(page, "<i>Lesson</i> (1)")
    press(page, "Send as problems")
    link = page.get_by_role("textbox", name="Link").input_value()
    press(page, "Close")
    expect(page.locator(".boards .tag")).to_have_text(["<u>mine</u>", "opening"])
    assert_accessible(page)

    pupil = visit(link, phone=True, dark=True)
    expect(pupil.get_by_role("heading", level=1)).to_have_text("<i>Lesson</i>")
    expect(pupil.locator(".comment")).to_have_count(0)
    move(pupil, 8, 6)
    press(pupil, "Confirm")
    expect(pupil.locator(".comment")).to_have_text(MARKUP)
    assert_accessible(pupil)
    assert_fits(pupil)
    pupil.reload()
    expect(pupil.locator(".result")).to_contain_text("Right: 1 of 1")


def test_a_newcomer_is_led_to_puzzles_and_has_an_answer_marked(visit):
    page = visit("/practice")
    expect(page.get_by_role("link", name="Solve puzzles")).to_have_attribute(
        "href", "#/practice/puzzles"
    )
    page.evaluate("void (location.hash = '/practice/puzzles?variant=long&seed=1')")
    confirm = page.get_by_role("button", name="Confirm", exact=True)
    confirm.wait_for()
    assert_accessible(page)
    while confirm.is_disabled():
        page.locator(".spots .source").first.click()
    confirm.click()
    expect(page.locator(".stage-heading")).to_contain_text(re.compile("Long nardi.*[01] of 1"))
    expect(page.locator(".line.top")).to_be_visible()
    press(page, "Next puzzle")
    expect(page).to_have_url(re.compile("variant=long&seed=2"))
