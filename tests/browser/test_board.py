import pytest
from playwright.sync_api import expect
from support.browser import centre_of, drag, move, position, press, source, start_game, throw

pytestmark = pytest.mark.needs("chromium")


def at_one_screen(visit, game, *throws, **settings):
    page = visit(autoplay=False, **settings)
    start_game(page, game, "Same screen", dice="typed")
    for dice in throws:
        throw(page, *dice)
    return page


def test_checkers_are_dragged_tapped_and_taken_back_until_the_play_is_confirmed(visit):
    page = at_one_screen(visit, "backgammon", (6, 5))
    source(page, 24).hover()
    start = position(page)
    expect(page.locator(".landing")).to_have_count(2)  # 18, and 13 by way of it; 19 is held
    drag(page, 24, 13)
    assert "White: 24: 1, 13: 6, 8: 3, 6: 5." in position(page)
    press(page, "Undo")
    assert position(page) == start
    expect(page.get_by_role("button", name="Confirm")).to_be_disabled()

    page.locator(".board .die").first.click(force=True)  # swaps the dice, so the 5 goes first
    move(page, 13)
    assert "White: 24: 2, 13: 4, 8: 4, 6: 5." in position(page)
    page.mouse.click(*centre_of(page, 18))
    press(page, "Confirm")
    expect(page.locator(".move-list")).to_contain_text("24/18 13/8")


def test_an_illegal_move_says_why_and_changes_nothing(visit):
    page = at_one_screen(visit, "long", (6, 1), (5, 2))
    move(page, 24)
    before = position(page)
    drag(page, 24, 22)
    expect(page.locator(".prompt .remark")).to_contain_text("head")
    assert position(page) == before


def test_the_keyboard_chooses_a_checker_and_a_die(visit):
    page = at_one_screen(visit, "backgammon", (3, 1))
    source(page, 24).focus()
    for key in ["ArrowRight", "ArrowRight", "3", "Backspace", "3", "ArrowRight", "1", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".move-list")).to_contain_text("8/5 6/5")


def test_a_mirrored_board_has_its_home_on_the_left_and_stays_so(visit):
    page = at_one_screen(visit, "backgammon", (3, 1))
    assert source(page, 6).bounding_box()["x"] > source(page, 8).bounding_box()["x"]
    press(page, "Settings")
    page.get_by_role("switch", name="Mirror the board").check()
    page.reload()
    assert source(page, 6).bounding_box()["x"] < source(page, 8).bounding_box()["x"]


def test_a_ladder_is_climbed_rung_by_rung_and_its_rest_is_handed_over(visit):
    page = at_one_screen(visit, "crazy-gulbar", (6, 1), (2, 2))
    rungs, headline = page.locator(".ladder li"), page.locator(".headline")
    expect(rungs).to_have_text(["2-2", "3-3", "4-4", "5-5", "6-6"])
    move(page, 24, 22, 20, 18)
    press(page, "Confirm")
    expect(rungs).to_have_text(["3-3", "4-4", "5-5", "6-6"])
    move(page, 16, 13, 10, 7)
    press(page, "Confirm")
    expect(headline).to_have_text("Player 1 to play 4-4")
    move(page, 24, 20)  # the other head stands on 12, so two fours are left
    press(page, "Confirm")
    expect(page.locator(".turn-notice")).to_contain_text("Dice handed over")
    expect(headline).to_have_text("Player 2 to play 4, 4")
    expect(rungs).to_have_text(["4-4", "5-5", "6-6"])
    expect(page.locator(".board .die")).to_have_count(2)


def test_dice_that_cannot_be_played_go_to_the_opponent_who_then_rolls(visit):
    page = at_one_screen(visit, "handover", (6, 1), (4, 4))
    move(page, 24, 20, 24, 20)
    press(page, "Confirm")
    throw(page, 2, 1)
    move(page, 24, 22)
    press(page, "Confirm")
    throw(page, 4, 4)
    move(page, 24, 20)  # all three checkers now stand before the other head
    press(page, "Confirm")
    expect(page.locator(".turn-notice")).to_contain_text("handed over")
    expect(page.locator(".headline")).to_have_text("Player 2 to play 4, 4")
    expect(page.locator(".board .die.light")).to_have_count(2)  # still White's dice
    move(page, 21, 17)
    press(page, "Confirm")
    expect(page.locator(".headline")).to_have_text("Tap in the roll of Player 2")
    assert "Black: 24: 14, 13: 1." in position(page)


def test_a_matador_plays_its_roll_names_a_double_and_rolls_again(visit):
    page = at_one_screen(visit, "matador", (6, 1), (4, 3))
    expect(page.locator(".turn-notice")).to_contain_text("Matador")
    move(page, 24, 20)
    press(page, "Confirm")
    expect(page.locator(".headline")).to_have_text("Player 1 names a double")
    press(page, "2-2")
    move(page, 17, 15, 13, 11)
    press(page, "Confirm")
    expect(page.locator(".turn-notice")).to_contain_text("Another roll")
    expect(page.locator(".headline")).to_have_text("Tap in the roll of Player 1")
    assert "White: 24: 14, 9: 1." in position(page)
