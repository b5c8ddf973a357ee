"""The library's pages lose nothing: corrections, match entry, names, the rating and practice."""

import io
import re
import zipfile

import httpx
import pytest
from playwright.sync_api import expect
from support.browser import choose, move, press, throw
from support.libraries import analysed, name, random_match, short_match, upload
from support.visitors import Visitor

from nardi.formats.matches import write_match

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture
def page(visit):
    page = visit("/library")
    page.get_by_role("heading", name="Matches").wait_for()
    return page


@pytest.fixture
def owner(page, site):
    """The page's visitor, over HTTP."""
    with httpx.Client(base_url=site, timeout=60) as client:
        yield Visitor(client, page.evaluate("JSON.parse(localStorage['nardi.v1.token'])"))


def go(page, address):
    page.evaluate("(address) => void (location.hash = address)", address)


def players(owner):
    return sorted(match["players"] for match in owner.get("/library")["matches"])


def test_a_zip_is_added_and_its_bad_file_is_named(page):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("notes.mat", "These are not moves.")
        for seed in (1, 2):
            archive.writestr(f"{seed}.mat", write_match(random_match(seed, turns=2), ".mat"))
    with page.expect_file_chooser() as chooser:
        press(page, "Add match files")
    chooser.value.set_files({"name": "club.zip", "mimeType": "", "buffer": buffer.getvalue()})
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("notes.mat.*2 matches were"))
    press(page, "Close")
    expect(page.locator(".matches li")).to_have_count(2)


def test_a_changed_name_is_saved_over_the_match_once_that_is_confirmed(page, owner):
    match_id = upload(owner, short_match())["id"]
    go(page, f"/enter?match={match_id}")
    expect(page.get_by_role("heading", level=1)).to_have_text("Correct the match")
    press(page, "Players and rules")
    page.get_by_label("Far player").fill("Boris B.")
    press(page, "Close")
    press(page, "Save and review")
    press(page, "Replace it")
    expect(page).to_have_url(re.compile(f"/review/{match_id}"))
    assert players(owner) == [["Анна", "Boris B."]]


def test_the_pencil_opens_at_the_decision_in_view_and_can_save_from_there(page, owner):
    match_id = upload(owner, short_match())["id"]
    held = []
    page.route("**/decisions/*", lambda route: held.append(route), times=1)
    with page.expect_request("**/decisions/*"):
        go(page, f"/review/{match_id}?at=2")
    expect(page.get_by_text("No decision fits these filters.")).to_be_hidden()
    press(page, "Correct the match")
    expect(page.get_by_text("Entered here: 8/4 6/4.")).to_be_visible()
    expect(page.get_by_role("button", name="Save and review")).to_be_visible()
    for route in held:
        route.abort()


def test_a_look_with_the_pencil_leaves_nothing_behind_to_overwrite(page, owner):
    go(page, f"/enter?match={upload(owner, short_match())['id']}")
    expect(page.locator(".move-list .move")).to_have_count(5)
    page.get_by_role("link", name="Library").click()
    page.get_by_role("link", name="Enter a match").click()
    throw(page, 6, 1)
    move(page, 13, 8)
    expect(page.locator(".move-list .move")).to_have_text([re.compile("13/7 8/7")])
    press(page, "Save and review")
    expect(page).to_have_url(re.compile("/review/"))
    assert players(owner) == [["Player 1", "Player 2"], ["Анна", "Boris"]]


def test_match_entry_goes_on_after_a_failed_request(page):
    go(page, "/enter")
    page.locator(".stage[data-ply]").wait_for()
    page.route("**/api/record*", lambda route: route.abort(), times=1)
    throw(page, 3, 1)
    press(page, "Try again")
    move(page, 8, 6)
    expect(page.locator(".move-list .move")).to_have_text([re.compile("8/5 6/5")])


def test_later_turns_stay_on_the_sheet_while_a_correction_is_half_made(page, owner):
    go(page, f"/enter?match={upload(owner, short_match())['id']}")
    lines = page.locator(".move-list .move")
    lines.nth(1).click()
    page.locator(".stage[data-ply='3']").wait_for()
    press(page, "Back one step")
    page.locator(".stage[data-ply='2']").wait_for()
    throw(page, 5, 3)
    expect(page.locator(".advice")).to_contain_text("no longer fits")
    expect(lines).to_have_count(5)
    expect(lines.nth(2)).to_contain_text(re.compile("24/13.*unchecked"))
    move(page, 8, 6)
    expect(page.get_by_text("unchecked")).to_have_count(0)
    expect(lines).to_have_count(5)


def test_i_am_keeps_the_names_just_typed_and_a_name_with_a_comma(page, owner):
    match = short_match()
    match.players = "Smith, Ann", "Boris"
    upload(owner, match, ".nardi")
    page.reload()
    page.get_by_label("The names you play under").press_sequentially("Annie, ann77")
    press(page, "I am Smith, Ann")
    expect(page.get_by_role("button", name="I am")).to_have_count(0)
    assert owner.get("/library")["aliases"] == ["Annie", "ann77", "Smith, Ann"]


def test_a_side_without_a_name_is_claimed_from_the_list(page, owner):
    match = short_match()
    match.players = "", "Boris"
    analysed(owner, upload(owner, match, ".nardi")["id"])
    page.reload()
    press(page, "Which side was mine")
    choose(page, "I played as", "0")
    expect(page.locator(".chart circle")).to_have_count(1)


def test_the_headline_rating_pools_the_decisions(page, owner):
    name(owner, "Anna")
    made = (random_match(3, turns=30), random_match(4, turns=2))
    rated = [analysed(owner, upload(owner, each)["id"])["analysis"]["players"][0] for each in made]
    pooled = 500 * sum(each["loss"] for each in rated) / sum(each["decisions"] for each in rated)
    assert abs(pooled - (rated[0]["pr"] + rated[1]["pr"]) / 2) > 1
    page.reload()
    expect(page.locator(".figure")).to_have_text(f"{pooled:.1f}")


def test_practising_early_goes_on_past_the_first_twenty(page, owner):
    name(owner, "Anna")
    for seed in (5, 6):
        analysed(owner, upload(owner, random_match(seed, turns=44))["id"])
    assert owner.get("/library/practice", kind="play")["total"] > 20
    cards = [
        card
        for offset in (0, 20, 40, 60)
        for card in owner.get("/library/practice", offset=offset)["cards"]
    ]
    best = {}
    for card in cards:
        best[card["id"]] = owner.post("/hint", position=card["moment"]["id"], level="expert")[
            "best"
        ]
        assert owner.post(f"/library/practice/{card['id']}", action=best[card["id"]])["correct"]
    asked = []

    def answer_rightly(route):
        """Whatever the page plays, so that no position moves in the schedule."""
        asked.append(route.request.url.rpartition("/")[2])
        route.continue_(post_data={"action": best[asked[-1]]})

    page.route(re.compile(r"/api/library/practice/\w+$"), answer_rightly)
    go(page, "/practice")
    choose(page, "Decision", "play")
    press(page, "Practise anyway")
    for _ in range(21):
        answer = page.get_by_role("button", name="Confirm", exact=True)
        answer.wait_for()
        while answer.is_disabled():
            page.locator(".spots .source").first.click()
        answer.click()
        press(page, "Next position")
    assert len(set(asked)) == 21
