"""A position reaches the analysis board as pasted text, or as a file that is chosen or dropped."""

import base64
import re

import pytest
from playwright.sync_api import expect
from support import xg_files as xg
from support.browser import assert_accessible, assert_fits, position, press

pytestmark = pytest.mark.needs("chromium")

CLIPBOARD = "XGID=-b----E-C---eE---c-e----B-:0:0:1:61:0:0:0:0:2\r\n\r\nX:Eve   O:Max\r\n"
BOARD = " GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n      Match ID   : cIkFAAAAAAAE\n +13-14-+"
SAVED = b"(;FF[4]GM[6];PL[W]AE[a:y]AW[f][b]AB[x][x][x];PL[W]DI[21])"
MATCH = b"(;FF[4]GM[6]PW[Eve]PB[Max];W[31hefe];B[42qusu];W[61mghg])"
XGP = xg.xg_file(xg.match_header(), xg.game_header(), xg.cube(xg.START, 1), xg.OPENING)

_DROP = """([name, data]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
  document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def paste(page, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")


def drop(page, name, data):
    page.evaluate(_DROP, [name, base64.b64encode(data).decode()])


def choose_file(page, name, data):
    with page.expect_file_chooser() as chooser:
        press(page, "Open a position file")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_whole_clipboard_text_is_pasted_into_the_field_or_anywhere_on_the_page(visit):
    page = visit("/position")
    page.get_by_label("Paste a position").click()
    paste(page, CLIPBOARD + "1. Rollout  13/7 8/7  eq:+0.1\r\n" * 200)
    expect(page.locator(".line.top")).to_contain_text("13/7 8/7")
    expect(page.locator(".toast")).to_contain_text("The cube is limited to 4")
    paste(page, BOARD)
    expect(page.locator(".line.top")).to_contain_text("8/5 6/5")
    before = position(page)
    paste(page, "What about XGID=-b----E-C---eE---c-e----B-:1:1:1:R:0:0:3:0:10 ?")
    expect(page.locator(".toast")).to_contain_text("a raccoon waits for its answer")
    assert position(page) == before


def test_a_position_file_is_chosen_on_a_phone(visit):
    page = visit("/position", phone=True)
    choose_file(page, "final.sgf", MATCH)
    expect(page.locator(".toast")).to_contain_text("final.sgf: this is a match, not one position")
    choose_file(page, "saved.sgf", SAVED)
    expect(page.locator(".line.top")).to_contain_text("6/5 2/off")
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)
    assert_fits(page)
    assert_accessible(page)


def test_a_dropped_position_opens_on_the_board_and_a_dropped_match_in_the_review(visit):
    page = visit("/library")
    expect(page.get_by_role("button", name="Add match files")).to_be_visible()
    drop(page, "opening.xgp", XGP)
    expect(page).to_have_url(re.compile("#/position"))
    expect(page.locator(".line.top")).to_contain_text("8/5 6/5")
    drop(page, "cut.xgp", XGP[:8300])
    expect(page.locator(".toast")).to_contain_text("cut.xgp: this eXtreme Gammon file is damaged")
    drop(page, "final.sgf", MATCH)
    expect(page).to_have_url(re.compile("#/review/"))
