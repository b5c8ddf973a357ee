"""Layouts that the walker found wanting."""

import itertools

import pytest
from playwright.sync_api import expect
from support.browser import open_table, press, start_game, throw

pytestmark = pytest.mark.needs("chromium")


def table(visit, width, height, game="backgammon"):
    page = visit()
    page.set_viewport_size({"width": width, "height": height})
    start_game(page, game, "Same screen", length=5, dice="typed")
    throw(page, 3, 1)
    page.locator(".stage[data-ply='1']").wait_for()
    return page


def test_a_hint_in_a_low_window_is_not_under_the_buttons(visit):
    page = table(visit, 800, 600)
    press(page, "Hint")
    page.locator(".advice .plays").wait_for()
    advice, prompt = (page.locator(part).bounding_box() for part in (".advice", ".prompt"))
    assert advice["y"] + advice["height"] <= prompt["y"] + 1


def test_a_long_list_of_resignations_opens_at_the_cheapest(visit):
    page = table(visit, 360, 400, "khachapuri")
    press(page, "Resign")
    expect(page.locator("[data-action=resign]").first).to_be_in_viewport()


def test_the_prompt_comes_back_after_scrolling_to_the_flag(visit):
    page = table(visit, 640, 360)
    page.locator("[data-action=exits]").evaluate("(flag) => flag.scrollIntoView()")
    expect(page.locator(".headline")).not_to_be_in_viewport(ratio=1)
    press(page, "Resign")
    press(page, "Cancel")
    expect(page.locator(".headline")).to_be_in_viewport(ratio=1)


def test_a_finished_table_shows_all_its_buttons_on_a_phone_on_its_side(visit):
    page = visit()
    open_table(page, {"dice": "31", "match_length": 5})
    page.evaluate("localStorage['nardi.v1.settings'] = JSON.stringify({language: 'ro'})")
    page.set_viewport_size({"width": 640, "height": 360})
    page.reload()
    for action in ("exits", "leave", "yes"):
        page.locator(f"[data-action={action}]").click()
    expect(page.locator("[data-action=rematch]")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("language", ["en", "bg", "el", "ro", "ru", "tr"])
def test_the_top_bars_links_are_whole_and_clear_of_the_logo_and_the_settings(visit, language):
    page = visit("/club", phone=True, language=language)
    page.locator(f"html[lang={language}] .site nav").wait_for()
    for width in (360, 375, 401, 431, 501):
        page.set_viewport_size({"width": width, "height": 700})
        boxes = [part.bounding_box() for part in page.locator(".site :is(a, button):visible").all()]
        for left, right in itertools.pairwise(boxes):
            assert left["x"] + left["width"] <= right["x"] + 0.5, width
        assert boxes[0]["x"] >= 0 and boxes[-1]["x"] + boxes[-1]["width"] <= width
        assert page.locator(".site").bounding_box()["height"] == 48
