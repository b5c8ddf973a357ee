"""The Learn pages: lessons and the glossary, and their translations."""

import json
import re

import pytest
from playwright.sync_api import expect
from support.browser import assert_accessible, assert_fits, centre_of, drag, move, press, source

from nardi.i18n import LOCALE, catalogue
from nardi.web.schemas.requests import PositionRequest

pytestmark = pytest.mark.needs("chromium")

CONTENT = LOCALE.parent / "web/static/learn/content"


def read(name):
    return json.loads((CONTENT / f"{name}.json").read_text(encoding="utf-8"))


def solve(page, variant, screen):
    """Do a screen's task; plays are made by keyboard, a die at a time."""
    if "choices" in screen:
        (right,) = (each for each in screen["choices"] if each["value"] == screen["answer"])
        press(page, right.get("label", str(right["value"])))
        return
    where = {"variant": variant, "position": screen["position"], "dice": screen["dice"]}
    moment = PositionRequest(**where).moment()
    play = moment.parse_play(screen["answers"][0]) if "answers" in screen else moment.legal_plays[0]
    for step in play.steps:
        source(page, step.source).press(str(step.die))


def tap_the_head_twice(page):
    move(page, 24)
    page.mouse.click(*centre_of(page, 24))


@pytest.mark.parametrize("course", read("courses"), ids=lambda course: course["variant"])
def test_a_course_leads_from_its_first_lesson_to_a_game(visit, course):
    page = visit("/learn")
    card = page.locator(".course", has=page.get_by_role("heading", name=course["title"]))
    card.get_by_role("link", name="Start the course").click()
    for lesson in course["lessons"]:
        for step, screen in enumerate(read(f"lessons/{lesson['file']}"), 1):
            page.wait_for_url(f"**/{lesson['id']}?step={step}")
            expect(page.locator(".teaching")).to_have_text(screen["text"])
            if "task" in screen:
                solve(page, lesson.get("variant", course["variant"]), screen)
                expect(page.locator(".praise")).to_have_text(screen["praise"])
            page.locator(".actions .primary").press("Enter")
    expect(page.get_by_role("heading", name="You are ready to play")).to_be_visible()
    assert_accessible(page)
    press(page, "Play your first game")
    expect(page).to_have_url(re.compile("#/table/"))
    expect(page.locator(".stage-heading")).to_contain_text(course["title"])

    page.get_by_role("link", name="Learn").click()
    expect(page.locator(".lessons .done")).to_have_count(len(course["lessons"]))
    assert_accessible(page)


def test_a_learner_is_told_why_a_move_is_illegal_and_helped_after_a_wrong_one(visit):
    page = visit("/learn/long/head")
    tap_the_head_twice(page)
    expect(page.locator(".remark")).to_contain_text("only one checker a turn may leave the head")
    move(page, 20)
    expect(page.locator(".remark")).to_contain_text("not the one asked for")
    expect(page.locator(".praise")).to_have_count(0)
    assert_accessible(page)

    press(page, "Try again")
    press(page, "Show me")
    expect(page.locator(".arrows path")).to_have_count(2)
    drag(page, 19, 17)
    drag(page, 24, 20)
    expect(page.locator(".praise")).to_be_visible()


def test_a_wrong_answer_does_not_pass_and_a_reload_keeps_the_step(visit):
    page = visit("/learn/backgammon/cube?step=3", dark=True)
    press(page, "No double")
    expect(page.locator(".remark")).to_contain_text("Not quite")
    expect(page.locator(".actions .primary")).to_have_count(0)
    assert_accessible(page)
    press(page, "Double")
    press(page, "Continue")
    expect(page.locator(".task")).to_have_text("Do you take?")
    page.reload()
    expect(page.get_by_role("img", name="Step 4 of 5")).to_be_visible()


@pytest.mark.parametrize("language", ["ru", "bg", "ro", "el", "tr"])
def test_a_lesson_speaks_the_language_of_a_phone(visit, language):
    words, screen = catalogue(language), read("lessons/long-head")[0]
    page = visit("/learn/long/head", phone=True, locale=language)
    expect(page.locator(".teaching")).to_have_text(words[screen["text"]])
    expect(page.locator(".task")).to_be_in_viewport(ratio=1)
    tap_the_head_twice(page)
    head_rule = "Head rule: only one checker a turn may leave the head."
    expect(page.locator(".remark")).to_contain_text(words[head_rule])
    assert_fits(page)


def test_the_glossary_is_in_the_order_of_the_readers_alphabet(visit):
    page = visit("/learn/glossary", phone=True, locale="ru")
    expect(page.locator("dt").first).to_have_text("Бар")
    expect(page.locator("dt").last).to_have_text("Якорь")
    assert_accessible(page)
    assert_fits(page)
