"""Nothing that a player enters at a table is lost, sent by mistake, or out of sight."""

import re

import pytest
from playwright.sync_api import expect
from support.browser import (
    act,
    assert_in_view,
    control,
    move,
    open_table,
    position,
    press,
    seat_two,
    throw,
)

pytestmark = pytest.mark.needs("chromium")
BUTTONS = ".actions .button"
LAST_CHECKER = {"position": "1:1 / 6:3", "dice": "21"}


def on_a_small_phone(visit, size=(360, 640), **settings):
    page = visit(phone=True, locale="ru", autoplay=False, **settings)
    page.set_viewport_size({"width": size[0], "height": size[1]})
    return page


def confirm(page):
    page.locator(".actions .primary").click()


def test_the_computers_real_dice_are_tapped_in_too(visit):
    page = visit()
    open_table(page, dice="typed", level="expert")
    throw(page, 3, 1)
    move(page, 8, 6)
    press(page, "Confirm")
    expect(page.locator(".headline")).to_have_text("Tap in the roll of Computer · Expert")
    throw(page, 4, 2)
    expect(page.locator(".headline")).to_have_text("Tap in your roll")
    assert "Black: 24: 2, 13: 5, 8: 2, 6: 4, 4: 2." in position(page)


def test_either_mistyped_die_is_taken_back(visit):
    page = visit()
    open_table(page, dice="typed", opponent="local")
    for name in ["2", "Undo", "6", "1", "Undo", "5"]:
        press(page, name)
    expect(page.locator(".move")).to_have_count(0)
    expect(page.locator(".headline")).to_have_text("Are these the dice?")
    press(page, "Confirm 6-5")
    expect(page.locator(".headline")).to_have_text("Player 1 to play 6-5")


@pytest.mark.parametrize("size", [(360, 640), (390, 720), (640, 360)])
def test_a_matadors_board_and_choices_are_in_view_on_a_small_phone(visit, size):
    page = on_a_small_phone(visit, size)
    open_table(page, variant="matador", dice="typed", opponent="local")
    assert_in_view(page, ".board", BUTTONS)
    throw(page, 6, 1)
    throw(page, 4, 3)
    move(page, 24, 20)
    assert_in_view(page, ".board", BUTTONS)
    confirm(page)
    assert_in_view(page, ".faces .button", ".board", BUTTONS)


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_a_hint_is_in_view_with_the_board_and_confirm_on_a_small_phone(visit, size):
    page = on_a_small_phone(visit, size)
    open_table(page, {"dice": "31"})
    assert_in_view(page, ".board", BUTTONS)
    press(page, "Подсказка")
    assert_in_view(page, ".line:nth-child(-n+3)", ".advice .button", ".board", BUTTONS)
    page.locator(".advice .button").tap()
    assert_in_view(page, ".actions .primary:enabled")


def with_the_tutor_held(visit):
    page, held = visit(tutor=True), []
    open_table(page, {"dice": "31"}, dice="typed", opponent="local")
    page.route(re.compile("/hint"), lambda route: held.append(route))
    return page, held


def confirm_and_wait_for_the_tutor(page):
    with page.expect_request(re.compile("/hint")):
        press(page, "Confirm")
    page.wait_for_timeout(50)


def test_a_play_undone_while_the_tutor_thinks_is_not_sent(visit):
    page, held = with_the_tutor_held(visit)
    move(page, 8, 6)
    confirm_and_wait_for_the_tutor(page)
    press(page, "Undo")
    with page.expect_response(re.compile("/hint")) as answer:
        held.pop().continue_()
    assert answer.value.json()["verdict"]["grade"] == "best"
    page.wait_for_timeout(300)
    expect(page.locator(".headline")).to_have_text("Player 1 to play 3-1")

    page.unroute(re.compile("/hint"))
    move(page, 6)
    press(page, "Confirm")
    expect(page.locator(".move").last).to_contain_text("8/5 6/5")


def test_a_tutor_that_never_answers_says_so_and_lets_the_game_go_on(visit):
    page, held = with_the_tutor_held(visit)
    page.clock.install()
    move(page, 8, 6)
    confirm_and_wait_for_the_tutor(page)
    expect(page.locator(".prompt .remark")).to_have_text("The tutor is thinking…")
    page.clock.fast_forward(8000)
    expect(page.get_by_role("dialog")).to_contain_text("The tutor did not answer")
    press(page, "Do it anyway")
    expect(page.locator(".move").last).to_contain_text("8/5 6/5")
    held.pop().abort()


def test_show_me_gives_a_blunder_the_price_that_the_tutor_gave_it(visit):
    page = visit(tutor=True)
    open_table(page, {"dice": "31"})
    move(page, 6, 3)
    press(page, "Confirm")
    loss = page.locator("dialog .verdict strong").inner_text().split()[-1]
    press(page, "Show me")
    expect(page.locator(".line", has_text="6/2")).to_contain_text(loss)


def test_a_half_made_play_outlasts_an_offer_to_resign(visit):
    anna, boris = seat_two(visit, dice="typed", length=5)
    throw(anna, 3, 1)
    move(anna, 8)
    half_made = position(anna)
    press(boris, "Resign")
    boris.get_by_role("dialog").get_by_role("button", name=re.compile(r"\b1\b")).click()
    press(anna, "Play on")
    expect(anna.get_by_role("button", name="Undo")).to_be_enabled()
    assert position(anna) == half_made
    move(anna, 6)
    press(anna, "Confirm")
    expect(boris.locator(".move").last).to_contain_text("8/5 6/5")


@pytest.mark.parametrize("click_count", [1, 2], ids=["two taps", "a double click"])
def test_a_second_press_on_the_winning_confirm_does_not_start_the_next_game(visit, click_count):
    page = visit(autoplay=False)
    open_table(page, {**LAST_CHECKER, "match_length": 5}, opponent="local")
    move(page, 1)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    press(page, "Confirm")
    button = page.get_by_role("button", name="Next game")
    button.hover(force=True)
    if click_count == 2:
        page.clock.fast_forward(1000)  # the system's double-click time may be this long
    page.mouse.down(click_count=click_count)
    page.mouse.up(click_count=click_count)
    page.clock.resume()
    page.wait_for_timeout(300)
    assert "wins the game" in page.locator(".headline").inner_text()
    button.click()
    expect(page.locator(".result")).to_have_count(0)


def test_on_a_touch_screen_passing_is_asked_twice_with_its_price(visit):
    page = visit(phone=True)
    open_table(page, {"cube": 2, "owner": "mover"}, opponent="local", dice="typed")
    for action in ["double", "yes", "pass"]:
        act(page, action)
    expect(page.get_by_role("dialog")).to_contain_text("2 points")
    act(page, "no")
    expect(control(page, "take")).to_be_visible()


def test_the_opponents_score_is_back_in_view_after_a_visit_to_the_flag(visit):
    page = on_a_small_phone(visit)
    open_table(page, {"dice": "31"})
    control(page, "exits").evaluate("(flag) => flag.scrollIntoView()")
    act(page, "exits")
    act(page, "no")
    expect(page.locator(".strip.far")).to_be_in_viewport(ratio=0.9)
    assert_in_view(page, ".board", BUTTONS)


def test_a_remark_leaves_my_running_clock_in_view_on_a_small_phone(visit):
    page = on_a_small_phone(visit, tutor=True)
    open_table(page, {"dice": "31"}, opponent="local", clock={"seconds": 600})
    page.route(re.compile("/hint"), lambda route: None)
    move(page, 8, 6)
    confirm(page)
    remark = page.locator(".prompt .remark").filter(has_text="…").bounding_box()
    assert remark["y"] + remark["height"] <= page.locator(".near .clock").bounding_box()["y"] + 1
