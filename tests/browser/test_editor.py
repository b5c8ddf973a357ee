"""The editor loses nothing that was on the board, or that was entered."""

import pytest
from playwright.sync_api import expect
from support.browser import choose, drag, position, press
from support.moments import at

from nardi import Cube, Why, nardi_id, read_moment
from nardi.game.kernels.state import DOUBLE, PLAY
from nardi.game.turn.packing import Turn

pytestmark = pytest.mark.needs("chromium")

RACE = "8 6:2 / 6:2 5"
TWO_SIXES = at("handover", "24:13 20 8 / 24:14 3").replace(
    turn=Turn(PLAY, (6, 6), DOUBLE, why=Why.HANDED_OVER)
)


def edited(visit, moment):
    """The page, once a checker has been dragged from 8 to 7."""
    page = visit(f"/position?id={nardi_id(moment)}")
    press(page, "Edit")
    with page.expect_response("**/api/position"):
        drag(page, 8, 7)
    return page


def shared(page):
    press(page, "Share")
    moment = read_moment(page.get_by_role("textbox", name="Nardi ID").input_value())
    press(page, "Close")
    return moment


def done(page):
    press(page, "Done")
    page.get_by_label("Paste a position").wait_for()
    return shared(page)


def test_share_gives_the_position_as_edited_so_far(visit):
    assert str(shared(edited(visit, at("backgammon", RACE))).position) == "7 6:2 / 6:2 5"


def test_pressing_edit_again_keeps_the_edits(visit):
    page = edited(visit, at("backgammon", RACE))
    with page.expect_response("**/api/position"):
        press(page, "Edit")
        assert "7: 1" in position(page)
    page.get_by_label("Paste a position").wait_for()
    assert str(shared(page).position) == "7 6:2 / 6:2 5"


def test_a_double_on_offer_outlasts_an_edit(visit):
    after = done(edited(visit, at("backgammon", RACE, cube=Cube(2, 0), doubled=True)))
    assert (after.doubled, after.cube) == (True, Cube(2, 0))


def test_an_owner_who_is_chosen_gets_the_cube(visit):
    page = edited(visit, at("backgammon", RACE))
    choose(page, "Owner", "1")
    assert done(page).cube == Cube(2, 1)


def test_the_cubes_fields_go_when_a_house_rule_takes_the_cube_away(visit):
    page = edited(visit, at("backgammon", RACE, cube=Cube(2, 0)))
    press(page, "House rules")
    page.get_by_role("dialog").get_by_role("combobox", name="Cube").select_option(index=0)
    with page.expect_response("**/api/position"):
        press(page, "Close")
    assert page.get_by_role("combobox", name="Owner").count() == 0
    after = done(page)
    assert (after.rules.cube, after.cube) == ("none", Cube())


def test_two_handed_over_sixes_are_not_a_double_before_or_after_an_edit(visit):
    page = edited(visit, TWO_SIXES)
    assert done(page).turn == TWO_SIXES.turn
    expect(page.locator(".headline")).to_have_text("White to play 6, 6")
