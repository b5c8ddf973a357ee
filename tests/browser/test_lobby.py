import httpx
import pytest
from playwright.sync_api import expect
from support.browser import assert_accessible, assert_fits, choose, choose_game, press, start_game
from support.visitors import Visitor

pytestmark = pytest.mark.needs("chromium")

# Other tests leave public tables on the same server.
OWN_TABLES = ".my-tables:not(.listed-tables) .tile"

FROZEN = "Checkers at home do not move"


def switch(page, name):
    return page.get_by_role("switch", name=name, exact=True)


def token_of(page):
    return page.evaluate("JSON.parse(localStorage['nardi.v1.token'])")


def started(page):
    """Start the game, and return the server's view of the new table."""
    with page.expect_response(lambda reply: reply.url.endswith("/api/tables")) as opened:
        press(page, "Start the game")
    return opened.value.json()


def test_a_conflict_is_explained_in_the_dialogs_words_and_fixed_with_one_press(visit):
    page = visit(phone=True)
    choose_game(page, "long")
    press(page, "House rules")
    switch(page, "Beavers").check()
    switch(page, FROZEN).check()
    conflict = page.get_by_role("dialog").get_by_role("alert")
    expect(conflict).to_contain_text("“Beavers: Yes” cannot be combined with “Cube: No cube”.")
    expect(conflict).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    press(page, "Change to “Cube: 2, 4, 8”")
    expect(conflict).to_be_hidden()
    expect(page.get_by_role("combobox", name="Cube").locator(":checked")).to_have_text("2, 4, 8")
    press(page, "Close")
    expect(page.get_by_role("button", name="3 house rules")).to_be_visible()
    expect(switch(page, "Play with the doubling cube")).to_be_checked()
    table = started(page)
    assert table["terms"] == ["Single game with the cube", "Beavers", "Cube: 2, 4, 8", FROZEN]


@pytest.mark.parametrize("address", ["/", "/enter", "/position"])
def test_closing_on_a_conflict_keeps_the_later_changes_and_says_what_is_left_out(visit, address):
    page = visit(address)
    if address == "/position":
        press(page, "Edit")
    press(page, "House rules")
    switch(page, "4-3 is a matador").check()
    switch(page, "Jacoby rule").check()
    press(page, "Close")
    expect(page.get_by_role("status").get_by_text("Left out")).to_contain_text("is a matador: Yes")
    press(page, "1 house rule")
    expect(switch(page, "Jacoby rule")).to_be_checked()
    expect(switch(page, "4-3 is a matador")).not_to_be_checked()


def test_a_single_game_of_backgammon_can_have_the_cube(visit):
    page = visit()
    switch(page, "Play with the doubling cube").check()
    assert started(page)["terms"] == ["Single game with the cube"]


def test_any_match_length_can_be_chosen_and_a_wrong_one_starts_nothing(visit):
    page = visit(phone=True)
    choose(page, "Length", "other")
    for wrong in ("", "0", "2.5", "10000"):
        page.get_by_label("Points to win").fill(wrong)
        press(page, "Start the game")
        expect(page.locator("input:invalid")).to_be_focused()
    page.get_by_label("Points to win").fill("64")
    assert started(page)["length"] == 64
    page.go_back()
    expect(page.get_by_role("combobox", name="Length")).to_have_value("64")
    expect(page.locator(OWN_TABLES)).to_have_count(1)


def test_play_lists_every_table_with_its_terms_and_the_finished_ones_apart(visit, site):
    page = visit(phone=True)
    page.locator(".board").wait_for()
    with httpx.Client(base_url=site, trust_env=False) as client:
        me = Visitor(client, token_of(page))
        me.open(opponent="local", length=0, options={"jacoby": True})
        for _ in range(13):
            me.open(opponent="friend")
        me.open(opponent="local")
        me.do("leave")
    page.reload()
    tiles = page.locator(OWN_TABLES).filter(visible=True)
    expect(tiles).to_have_count(14)
    expect(tiles.last).to_contain_text("Backgammon · Money session · Jacoby rule")
    expect(page.get_by_role("button", name="Show more")).to_have_count(0)
    page.get_by_text("Finished games").click()
    expect(tiles).to_have_count(15)
    assert_fits(page)
    assert_accessible(page)

    page.route("**/api/tables?*", lambda r: r.continue_(url=r.request.url.replace("=50", "=10")))
    page.reload()
    expect(tiles).to_have_count(10)
    press(page, "Show more")
    expect(tiles).to_have_count(14)


def test_my_name_follows_me_to_my_other_device(visit):
    desk = visit()
    desk.get_by_text("Names, clock and dice").click()
    with desk.expect_response(lambda reply: reply.request.method == "PUT"):
        desk.get_by_label("Your name").fill("Anna")
        desk.keyboard.press("Tab")
    phone = visit(f"/library?token={token_of(desk)}", phone=True)
    press(phone, "Switch")
    phone.get_by_role("link", name="Play", exact=True).click()
    expect(phone.get_by_label("Your name")).to_have_value("Anna")
    start_game(phone)
    expect(phone.locator(".strip.near .name")).to_have_text("Anna")


def test_the_browser_finds_the_pages_installable_and_keeps_no_copy_of_them(visit, site):
    page = visit()
    page.locator(".board").wait_for()
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["startUrl"] == f"{site}/"
    assert manifest["manifest"]["display"] == "kStandalone"
    sizes = page.evaluate(
        """(urls) => Promise.all(urls.map(async (src) => {
          const image = Object.assign(new Image(), { src });
          await image.decode();
          return image.naturalWidth;
        }))""",
        [icon["url"] for icon in manifest["manifest"]["icons"] if icon["type"] == "image/png"]
        + [page.locator("link[rel=apple-touch-icon]").get_attribute("href")],
    )
    assert sizes == [192, 512, 512, 180]
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    assert page.reload().headers["cache-control"] == "no-cache"
