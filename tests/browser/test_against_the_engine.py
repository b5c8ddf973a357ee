import re

import pytest
from playwright.sync_api import expect
from support.browser import (
    assert_accessible,
    assert_fits,
    move,
    play_until,
    position,
    press,
    start_game,
    throw,
    wanted,
)

pytestmark = pytest.mark.needs("chromium")
ALL_OFF = re.compile(r"(White|Black): off: 15\.")


def test_a_whole_game_of_backgammon_is_played_by_keyboard_alone(visit):
    page = visit()
    page.locator(".checker").first.wait_for()
    tab_to(page, "Start the game")
    page.keyboard.press("Enter")

    def by_keyboard(control):
        page.keyboard.press("Enter")
        if control["label"] == "checker":
            page.keyboard.press("Enter")

    play_until(page, "Rematch", use=by_keyboard)
    expect(page.locator(".result")).to_contain_text("wins the game")
    assert ALL_OFF.search(position(page))
    tab_to(page, "Check the dice")
    page.keyboard.press("Enter")
    rolls = page.locator(".move-list .move").count()
    expect(page.get_by_role("dialog")).to_contain_text(f"This browser checked {rolls} rolls")
    assert_accessible(page)


def tab_to(page, label):
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent") == label:
            return
    raise AssertionError(f"Tab never reaches {label}")


def test_a_whole_game_of_long_nardi_is_played_by_touch_on_a_phone(visit):
    page = visit(phone=True, dark=True)
    start_game(page, "long")
    assert wanted(page)["label"] == "checker"
    assert_fits(page)
    assert_accessible(page)
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Confirm")).to_be_in_viewport(ratio=1)
    play_until(
        page, "Rematch", use=lambda control: page.touchscreen.tap(control["x"], control["y"])
    )
    expect(page.locator(".result")).to_contain_text(re.compile("wins the game.*(oin|mars)"))
    assert ALL_OFF.search(position(page))


def test_a_match_with_the_cube_is_played_to_its_end_and_then_again(visit):
    page = visit()
    start_game(page, "hypergammon", length=3)
    play_until(page, "Roll", "Take")
    if wanted(page)["label"] == "Roll":
        press(page, "Double")
    else:
        press(page, "Take")
    expect(page.locator(".move-list")).to_contain_text(re.compile("Doubles.*(Takes|Passes)"))
    if "Takes" in page.locator(".move-list").inner_text():
        expect(page.locator(".cube text")).to_have_text(re.compile("^[24]$"))
    play_until(page, "Rematch")
    expect(page.locator(".result")).to_contain_text("wins the match")
    scores = [int(score) for score in re.findall(r"(\d+) / 3", page.inner_text(".stage-board"))]
    assert min(scores) < 3 <= max(scores)
    first_table = page.url
    press(page, "Rematch")
    expect(page.locator(".score")).to_have_text(["0 / 3", "0 / 3"])
    assert page.url != first_table


def test_the_tutor_stops_a_blunder_and_the_hint_shows_the_better_play(visit):
    page = visit(tutor=True)
    start_game(page, dice="typed")
    throw(page, 3, 1)
    move(page, 6, 3)
    press(page, "Confirm")
    expect(page.get_by_role("dialog")).to_contain_text("Blunder")
    press(page, "Show me")
    expect(page.locator(".line.top")).to_contain_text("8/5 6/5")
    expect(page.locator(".arrows.best path")).to_have_count(2)
    assert_accessible(page)
    press(page, "Make this play")
    press(page, "Confirm")
    expect(page.locator(".move-list")).to_contain_text("8/5 6/5")


def test_on_a_touch_screen_one_tap_never_doubles(visit):
    page = visit(phone=True)
    start_game(page, opponent="Same screen", length=5, dice="typed")
    throw(page, 3, 1)
    move(page, 8, 6)
    press(page, "Confirm")
    page.get_by_role("button", name="Double").tap()
    press(page, "Cancel")
    expect(page.locator(".headline")).to_have_text("Tap in the roll of Player 2")
    page.get_by_role("button", name="Double").tap()
    page.get_by_role("dialog").get_by_role("button", name="Double").tap()
    expect(page.locator(".headline")).to_contain_text("Player 2 doubles to 2. Waiting for Player 1")
    press(page, "Take")
    expect(page.locator(".cube text")).to_have_text("2")
