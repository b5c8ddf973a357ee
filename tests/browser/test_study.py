"""The study tools, the opening book and rollouts, on the page."""

import re

import pytest
from playwright.sync_api import expect
from support.browser import (
    assert_accessible,
    assert_fits,
    choose,
    choose_game,
    position,
    post,
    press,
)
from support.moments import at

from nardi import nardi_id, opening_book

pytestmark = pytest.mark.needs("chromium")

# Of the 36 throws, 19 bear off these two checkers.
LAST_ROLL = "5 2 / 1"
TOO_GOOD = at("backgammon", "1:4 / 13:8 12:7", doubled=True)


def board(visit, moment, **settings):
    return visit(f"/position?id={nardi_id(moment)}", **settings)


def tool(page, name):
    page.get_by_role("radio", name=name, exact=True).check()
    return page.get_by_role("dialog")


def start_rollout(page, games):
    press(page, "Roll out")
    choose(page, "Games for each choice", str(games))
    choose(page, "Length of the games", "5")
    assert_accessible(page)
    press(page, "Start the rollout")


def test_the_cube_is_shown_from_the_side_of_whoever_decides(visit):
    page = board(visit, at("backgammon", "6 5 / 1", beavers=True))
    expect(page.locator(".cube-verdict")).to_have_text("No double, beaver")
    expect(page.locator(".line.top")).to_contain_text("No double")
    page.goto(f"{page.url.partition('=')[0]}={nardi_id(TOO_GOOD)}")
    expect(page.locator(".cube-verdict")).to_have_text("Pass")
    expect(page.locator(".line.top")).to_have_text("Pass−1.000")
    expect(page.locator(".advice")).not_to_contain_text("No double")
    expect(page.locator(".hint-view .source")).to_contain_text("Figures for Black")


def test_a_game_without_a_cube_shows_its_chances_and_the_tools_that_apply(visit):
    page = board(visit, at("long", LAST_ROLL), phone=True, dark=True)
    expect(page.locator(".chances")).to_contain_text("Win 52.8%")
    press(page, "Study tools")
    tools = page.get_by_role("dialog")
    expect(tools.locator(".segments label")).to_have_text(["21 rolls", "Race", "Match equities"])
    expect(tools.locator(".heat-map a")).to_have_count(21)
    expect(tools.locator(".heat-map .hot")).to_have_count(12)
    assert_accessible(page)
    assert_fits(page)
    tools.get_by_role("link", name="6-5: 5/off 2/off").click()
    expect(page.locator(".headline")).to_have_text("White to play 6-5")


def test_the_cube_is_studied_in_depth_and_at_every_score(visit):
    page = board(visit, at("backgammon", LAST_ROLL))
    press(page, "Study tools")
    tools = page.get_by_role("dialog")
    expect(tools.get_by_role("row", name="Single games only")).to_contain_text("25.0%20.0%")
    expect(tools.get_by_role("row", name="At this cube")).to_contain_text("0.500.50")
    assert_accessible(page)
    expect(tool(page, "Race").get_by_role("row", name="Keith count")).to_contain_text("94")
    expect(tool(page, "Match equities").locator("tbody tr:visible")).to_have_count(10)
    scores = tool(page, "By score").get_by_role("link")
    expect(scores).to_have_count(20)
    assert_accessible(page)
    scores.last.click()
    expect(page.locator(".stage-heading")).to_contain_text("Match to 5")


def test_a_tool_is_tried_again_and_says_why_a_high_cube_has_few_scores(visit):
    page = visit("/position?id=XGID=--A--A------------------a-:2:1:1:00:0:0:0:0:10")
    page.route("**/api/study/scores*", lambda route: route.abort(), times=1)
    press(page, "Study tools")
    tools = tool(page, "By score")
    press(page, "Try again")
    expect(tools).to_contain_text("The cube is on 4.")


def test_a_rollout_without_games_says_whose_figures_are_shown(visit):
    def without_games(route):
        nothing = {"status": "stopped", "played": 0, "hint": None}
        route.fulfill(json=route.fetch().json() | nothing)

    page = board(visit, at("backgammon", LAST_ROLL))
    page.route("**/api/rollouts/*", without_games)
    start_rollout(page, 144)
    expect(page.get_by_text("Stopped at 0")).to_contain_text("Those below are the engine's.")


def test_no_answer_to_a_cube_problem_stands_out(visit):
    page = visit("/library")
    problems = [{"position": nardi_id(at("backgammon", LAST_ROLL)), "comment": ""}]
    collection = {"name": "Cubes", "problems": problems}
    page.route("**/api/problems/*", lambda route: route.fulfill(json=collection))
    page.goto(f"{page.url.partition('#')[0]}#/practice/problems/cubes")
    expect(page.get_by_role("button", name="No double")).to_have_class("button")


def test_the_book_and_the_match_equities_have_pages(visit):
    page = visit("/position")
    page.get_by_role("link", name="Opening book").click()
    expect(page.locator(".move-list .move")).to_have_count(15)
    page.locator(".move", has_text="3-1").click()
    expect(page.locator(".line.top").first).to_contain_text("8/5 6/5")
    page.get_by_role("link", name="Replies to this play").click()
    expect(page.locator(".move-list .move")).to_have_count(21)
    assert_accessible(page)
    press(page, "Back to the first rolls")
    choose_game(page, "long")
    expect(page.locator(".move-list .move")).to_have_count(21)
    book = opening_book("long")
    ties = [sum(each.tied for each in plays) for plays in book.rolls(book.start).values()]
    shown = [text.count(" = ") for text in page.locator(".move-list .move").all_inner_texts()]
    assert shown == [max(count - 1, 0) for count in ties]

    page.goto(page.url.partition("#")[0] + "#/study/equities")
    choose(page, "Length", "25")
    expect(page.locator("tbody tr")).to_have_count(26)
    expect(page.locator("tbody tr").last.locator("td").last).to_have_text("50.0")
    page.set_viewport_size({"width": 360, "height": 700})
    assert_fits(page)
    assert page.locator(".chosen-game").bounding_box()["width"] > 250


def test_a_rollout_is_cancelled_continued_and_found_again(visit):
    page = board(visit, at("backgammon", "24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5", "31"))
    start_rollout(page, 20736)
    expect(page.locator(".hint-view .source")).to_contain_text("Rollout of")
    expect(page.get_by_role("progressbar")).to_be_visible()
    press(page, "Cancel the rollout")
    stopped = page.get_by_text("Stopped at").inner_text()
    page.reload()
    expect(page.get_by_text(stopped)).to_be_visible()
    expect(page.locator(".line.top")).to_contain_text(re.compile("8/5 6/5.*±"))
    press(page, "Resume")
    press(page, "Cancel the rollout")
    page.get_by_text("Stopped at").wait_for()
    page.get_by_role("link", name="My rollouts").click()
    expect(page.locator(".kept-rollouts li")).to_contain_text("3-1: 8/5 6/5")
    assert_accessible(page)
    press(page, "Delete")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("There are none yet.")).to_be_visible()


def test_a_review_shows_the_key_replies_and_is_corrected_by_a_rollout(visit):
    page = visit("/library")
    start = nardi_id(at("backgammon", "24:2 13:5 8:3 6:5 / 24:2 13:4 9 8:3 6:4 5"))
    actions = [
        {"type": "set_up", "id": start},
        {"type": "roll", "dice": [6, 1]},
        {"type": "play", "text": "13/7 6/5"},
    ]
    match = post(
        page,
        "/library/matches",
        length=0,
        actions=actions,
        players=["Ana", "Boris"],
        level="expert",
    )
    page.goto(f"{page.url.partition('#')[0]}#/review/{match['id']}")
    reply = page.locator(".key-replies button").first
    reply.wait_for()
    before = position(page)
    reply.click()
    assert "7: 1" in position(page) and "7: 1" not in before
    expect(page.locator(".arrows.last path")).not_to_have_count(0)
    assert_accessible(page)
    reply.click()
    assert position(page) == before

    reply.click()
    rating = page.locator(".strip.near .tag")
    old = rating.inner_text()
    start_rollout(page, 144)
    expect(rating).not_to_have_text(old)
    expect(page.locator(".verdict")).to_contain_text("Blunder")
    expect(page.locator(".hint-view .source")).to_contain_text("Rollout of 144 games")
    assert position(page) == before
    press(page, "Extend to 288")
    expect(page.locator(".hint-view:has(.verdict) .source")).to_contain_text("288 games")
    press(page, "Download")
    expect(page.get_by_role("dialog")).to_contain_text("Anki deck")
