"""What a table says is true: prices, results, whose turn it is, the clock and the dice."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect
from support.browser import (
    act,
    control,
    drag,
    move,
    open_table,
    play_on,
    play_until,
    press,
    seat_two,
    throw,
)

from nardi.web.config import Config

pytestmark = pytest.mark.needs("chromium")
ON_A_FOUR_CUBE = {"cube": 4, "owner": "mover", "position": "13:15 / 13:15"}


def skip_time(page, seconds):
    script = """(skipped) => {
      const now = performance.now.bind(performance);
      performance.now = () => now() + skipped;
    }"""
    page.evaluate(script, 1000 * seconds)


def table_of(page):
    return page.request.get(page.url.replace("/#/table/", "/api/tables/")).json()


def wait_until_quiet(page):
    """Until both dice chains are in: each brings a new screen, whose times count from then."""
    while not all(table_of(page)["state"]["heads"]):
        page.wait_for_timeout(20)
    page.wait_for_timeout(200)


def scores(page):
    return [page.locator(f".strip.{side} .score").inner_text() for side in ("near", "far")]


def test_a_resignation_is_offered_accepted_and_booked_at_one_price(visit):
    anna, boris = seat_two(visit, at=ON_A_FOUR_CUBE)
    press(anna, "Resign")
    press(anna, "Resign: gammon, 8 points")
    expect(boris.locator(".headline")).to_contain_text("gammon, 8 points")
    press(boris, "Accept 8 points")
    expect(anna.locator(".result")).to_contain_text("Boris wins the game8 points")
    assert scores(anna) == ["0", "8"]

    act(boris, "next_game")
    expect(boris.locator(".headline")).to_contain_text("Waiting for Anna")
    expect(anna.locator(".note")).to_have_text("Boris is ready.")
    press(anna, "End the session")
    expect(boris.locator(".result")).to_contain_text("Boris wins the session by 8 points")
    assert scores(boris) == ["8", "0"]


def test_leaving_a_session_in_mid_game_names_its_price_and_asks_again(visit):
    anna, boris = seat_two(visit, at=ON_A_FOUR_CUBE)
    press(anna, "Resign")
    expect(anna.get_by_role("button", name="End the session")).to_have_count(0)
    press(anna, "Leave and lose this game: 12 points")
    press(anna, "Cancel")
    expect(anna.locator(".result")).to_have_count(0)
    press(anna, "Resign")
    act(anna, "leave")
    act(anna, "yes")
    expect(boris.locator(".result")).to_contain_text("Boris wins the session by 12 points")


def test_a_price_that_changed_while_its_dialog_was_open_is_not_charged(visit):
    anna, boris = seat_two(visit, at=ON_A_FOUR_CUBE)
    press(anna, "Double")
    expect(control(boris, "take")).to_be_visible()
    press(anna, "Resign")
    press(boris, "Take")
    expect(anna.locator(".headline")).not_to_contain_text("Boris")
    act(anna, "leave")
    act(anna, "yes")
    expect(anna.locator(".toast")).to_be_visible()
    expect(anna.locator(".result")).to_have_count(0)


@pytest.mark.parametrize("presses", [["exits"], ["exits", "leave"]])
def test_the_ways_to_give_up_are_withdrawn_when_the_game_ends(visit, presses):
    anna, boris = seat_two(visit, at=ON_A_FOUR_CUBE)
    for action in presses:
        act(anna, action)
    expect(anna.get_by_role("dialog")).to_be_visible()
    for action in "exits", "leave", "yes":
        act(boris, action)
    expect(anna.locator(".result")).to_contain_text("Boris left the table")
    expect(anna.get_by_role("dialog")).to_have_count(0)


def test_a_play_confirmed_offline_says_that_it_waits_and_is_then_sent(visit):
    page = visit()
    open_table(page, {"dice": "31"}, opponent="local", dice="typed")
    move(page, 8, 6)
    page.context.set_offline(True)
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    press(page, "Confirm")
    expect(page.locator(".headline")).to_have_text("This will be sent when the connection is back.")
    page.context.set_offline(False)
    expect(page.locator(".headline")).to_have_text("Tap in the roll of Player 2")


def test_a_play_that_the_server_is_slow_to_answer_says_that_it_is_being_sent(visit):
    page = visit()
    open_table(page, {"dice": "31"}, opponent="local", dice="typed")
    move(page, 8, 6)
    page.evaluate("() => { WebSocket.prototype.send = () => {}; }")
    press(page, "Confirm")
    expect(page.locator(".headline")).to_have_text("Sending…")


def test_nobody_is_labelled_crawford_once_that_game_is_over(visit):
    page = visit(autoplay=False)
    crawford = {"match_length": 3, "score": [1, 2], "crawford": True, "dice": "21"}
    open_table(page, {"position": "1:1 / 6:3", **crawford}, opponent="local")
    assert scores(page) == ["1 / 3", "Crawford · 2 / 3"]
    move(page, 1)
    press(page, "Confirm")
    page.locator(".result").wait_for()
    assert scores(page) == ["2 / 3", "2 / 3"]


def test_handed_over_dice_are_explained_to_each_player_and_marked_in_the_list(visit):
    anna, boris = seat_two(partial(visit, autoplay=False), variant="crazy-gulbar", dice="typed")
    throw(anna, 6, 1)
    throw(anna, 2, 2)
    for points in [(24, 22, 20, 18), (16, 13, 10, 7), (24, 20)]:
        anna.locator(".stage[data-ply] .source").first.wait_for()
        ply = int(anna.locator(".stage[data-ply]").get_attribute("data-ply"))
        move(anna, *points)
        press(anna, "Confirm")
        anna.locator(f".stage[data-ply='{ply + 1}']").wait_for()
    expect(anna.locator(".notice", has_text="handed over")).to_contain_text("your ladder")
    expect(boris.locator(".notice", has_text="handed over")).to_contain_text("play 4, 4")
    expect(anna.locator(".move", has_text="3-3")).to_contain_text("rung")
    play_until(boris, "Confirm")
    press(boris, "Confirm")
    expect(anna.locator(".move", has_text="handed over").first).to_contain_text("4, 4")


def test_with_whites_numbers_a_refusal_uses_them_for_black(visit):
    page = visit(numbers="white")
    open_table(page, opponent="local", dice="typed")
    throw(page, 1, 5)
    page.locator(".spots .source").first.wait_for()
    drag(page, 1, 6)  # Black's own 24 to 19
    expect(page.locator(".prompt .remark")).to_contain_text(re.compile(r"\b6\b"))
    assert "19" not in page.locator(".prompt .remark").inner_text()


def test_with_whites_numbers_blacks_hint_and_move_list_use_them_too(visit):
    page = visit(numbers="white")
    open_table(page, opponent="local", dice="typed")
    throw(page, 1, 3)
    press(page, "Hint")
    expect(page.locator(".line.top")).to_contain_text("17/20 19/20")
    press(page, "Make this play")
    press(page, "Confirm")
    expect(page.locator(".move")).to_contain_text("17/20 19/20")


def test_a_lesson_shows_the_point_numbers_even_when_they_are_hidden(visit):
    page = visit("/learn", numbers="none")
    page.locator(".lessons a").first.click()
    page.locator(".teaching").wait_for()
    assert page.locator(".numbers text").count() == 24


def test_my_clock_keeps_running_while_i_am_offline(visit):
    page = visit()
    open_table(page, {"dice": "31"}, opponent="local", clock={"seconds": 600, "delay": 0})
    page.locator(".clock.running").wait_for()
    page.context.set_offline(True)
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    skip_time(page, 300)
    expect(page.locator(".clock.running")).to_have_text(re.compile("^[34]:"))


def test_both_players_see_a_claim_coming_and_the_thinker_can_put_it_off(visit):
    anna, boris = seat_two(visit, at={"dice": "31"})
    for page in anna, boris:
        wait_until_quiet(page)
    move(anna, 8)
    for page in anna, boris:
        skip_time(page, Config.abandoned_after - 30)
    expect(anna.locator(".note")).to_contain_text(re.compile(r"opponent may claim.* 0:\d\d"))
    expect(boris.locator(".note")).to_contain_text(re.compile(r"you may claim.* 0:\d\d"))
    act(anna, "more_time")
    for page in anna, boris:
        expect(page.locator(".note")).to_have_count(0)
    expect(anna.get_by_role("button", name="Undo")).to_be_enabled()


def test_the_table_says_whom_it_waits_for_when_a_friend_is_away(visit):
    anna, boris = seat_two(visit, at={"cube": 2, "owner": "mover"})
    boris.close()
    press(anna, "Roll")
    expect(anna.locator(".prompt")).to_contain_text("Waiting for Boris")


def test_a_table_open_on_two_of_my_devices_keeps_its_dice_chain(visit):
    anna, boris = seat_two(visit, variant="long")
    token = anna.evaluate("localStorage['nardi.v1.token']")
    phone = visit()
    phone.evaluate("(token) => (localStorage['nardi.v1.token'] = token)", token)
    phone.goto(anna.url)
    play_on([phone, boris], lambda _, found: found["ply"] > 12)
    log = table_of(anna)["proof"]["log"]
    assert sum("roll" in entry for entry in log) >= 6
    assert sum("anchor" in entry for entry in log) == 2

    anna.close()  # the phone must now take over, with a chain of its own
    play_on([phone, boris], lambda _, found: found["ply"] > 18)
    press(phone, "Resign")
    act(phone, "leave")
    act(phone, "yes")
    press(phone, "Check the dice")
    expect(phone.get_by_role("dialog")).to_contain_text(re.compile("were fair.*replaced 1 time"))


def test_an_invitation_states_the_terms_and_a_used_one_says_so(visit):
    host = visit()
    rules = {"jacoby": True, "beavers": True}
    table = open_table(host, opponent="friend", length=0, options=rules)
    guest = visit(table["invite"])
    expect(guest.locator(".prompt")).to_contain_text(re.compile("Jacoby.*Beavers"))
    press(guest, "Join the game")
    expect(host.locator(".stage-heading")).to_contain_text(re.compile("Jacoby.*Beavers"))
    expect(visit(table["invite"]).locator(".prompt")).to_contain_text("invitation")


def test_a_hint_under_house_rules_does_not_send_a_web_player_to_the_terminal(visit):
    page = visit()
    open_table(page, {"variant": "long", "options": {"head_limit": 2}, "dice": "65"})
    press(page, "Hint")
    expect(page.locator(".hint-view")).to_contain_text("no network of their own")
    assert "nardi train" not in page.locator(".hint-view").inner_text()
