"""An evening at a club, as docs/guide/club-night.md tells it."""

import csv

import pytest
from playwright.sync_api import expect
from support.browser import act, assert_accessible, assert_fits, choose, play_on, press
from support.serving import ServerProcess

pytestmark = pytest.mark.needs("chromium")


def link(page, label, fold=None):
    press(page, "Share")
    if fold:
        page.locator("summary", has_text=fold).click()
    address = page.get_by_role("textbox", name=label, exact=True).input_value()
    press(page, "Close")
    return address


def join(page, name, where):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("radio", name=where).check()
    press(page, "Join")
    page.get_by_text(f"You are entered as {name}").wait_for()


def card(page, name):
    """The newest match of a player."""
    return page.locator(".match", has_text=name).first


def enter(page, match, winner, confirm=False):
    match.locator("[data-action=edit]").click()
    page.get_by_role("dialog").get_by_role("button", name=f"{winner} won").click()
    if confirm:
        press(page, "Confirm")
    expect(page.get_by_role("dialog")).to_have_count(0)


def rows_of(page, label):
    press(page, "Download")
    with page.expect_download() as saved:
        press(page, label)
    press(page, "Close")
    return list(csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines()))


def test_five_players_get_through_an_untidy_evening_and_a_killed_server(visit, tmp_path):
    with ServerProcess(tmp_path / "club.sqlite") as server:
        organiser = visit(f"{server.url}/#/club/new", phone=True)
        organiser.get_by_label("Tournament name").fill("Friday <b>night</b>")
        organiser.get_by_role("radio", name="Knockout").check()
        organiser.get_by_role("switch", name="Consolation").uncheck()
        choose(organiser, "Seeding", "entry"), choose(organiser, "Length", "1")
        organiser.get_by_label("Players, one on each line").fill("Ada\nBo")
        assert_accessible(organiser)
        press(organiser, "Create the tournament")
        invitation = link(organiser, "Link for players")
        cy, di, ed = (visit(invitation, phone=True) for _ in range(3))
        join(cy, "Cy", "At a real board"), join(di, "Di", "Online"), join(ed, "Ed", "Online")

        # The draw is Ada, Di against Ed, Bo and Cy. The server dies while the two are playing.
        press(organiser, "Pair round 1")
        for page in (di, ed):
            page.get_by_role("link", name="Go to your table").click()
        play_on([di, ed], until=lambda _page, found: found["ply"] >= 2)
        moves = di.locator(".stage[data-ply]").get_attribute("data-ply")
        server.kill()
        organiser.get_by_text("The server cannot be reached.").wait_for()

    with ServerProcess(tmp_path / "club.sqlite", port=server.port):
        ed.reload()
        assert int(ed.locator(".stage[data-ply]").get_attribute("data-ply")) >= max(int(moves), 2)
        act(ed, "exits"), act(ed, "leave")
        act(ed, "yes")
        di.get_by_role("link", name="Tournament").wait_for()

        # The organiser changes to a laptop. Di is told of the next round at her old table.
        laptop = visit(link(organiser, "Link", fold="Link for organisers"))
        organiser.close()
        press(laptop, "Pair round 2")
        di.get_by_text("Round 2: you play Ada").wait_for()
        press(cy, "Cy won")
        expect(card(laptop, "Cy")).to_contain_text("Cy won, says Cy")
        assert_accessible(cy), assert_fits(cy)
        enter(laptop, card(laptop, "Cy"), "Cy"), enter(laptop, card(laptop, "Ada"), "Ada")

        # It was Di who won, and that comes out after the final is paired.
        press(laptop, "Pair round 3")
        cy.get_by_text("Round 3: you play Ada").wait_for()
        enter(laptop, laptop.get_by_role("group", name="Ada – Di"), "Di", confirm=True)
        laptop.get_by_role("group", name="Di – Cy").first.locator("[data-action=edit]").click()
        press(laptop, "Move to a real board"), press(laptop, "Confirm")
        di.goto(invitation)
        press(di, "Cy won"), press(cy, "Confirm: Cy won")
        laptop.get_by_text("Cy wins the tournament").wait_for()
        expect(laptop.get_by_role("heading", level=1)).to_have_text("Friday <b>night</b>")
        assert_accessible(laptop)

        standings = [(row["name"], row["points"]) for row in rows_of(laptop, "Standings as CSV")]
        assert standings[:2] == [("Cy", "3"), ("Di", "2")] and standings[4] == ("Ed", "0")
        won = [row["winner"] for row in rows_of(laptop, "Matches as CSV") if row["result"] == "won"]
        assert won == ["Di", "Di", "Cy", "Cy"]
        laptop.get_by_role("link", name="Di", exact=True).click()
        expect(laptop.locator(".tile", has_text="Backgammon")).to_contain_text("2–1 · Exp. 3")
        assert_accessible(laptop)


def lines_of(locator, word):
    """Over how many lines a word of the element's first text is drawn."""
    return locator.evaluate(
        """({firstChild: text}, word) => {
            const [range, start] = [new Range(), text.data.indexOf(word)];
            range.setStart(text, start), range.setEnd(text, start + word.length);
            return range.getClientRects().length;
        }""",
        word,
    )


def test_a_withdrawal_reaches_the_table_and_the_evening_reads_well_on_a_phone(visit, tmp_path):
    with ServerProcess(tmp_path / "club.sqlite") as server:
        organiser = visit(f"{server.url}/#/club/new")
        organiser.get_by_label("Tournament name").fill("Tuesday")
        organiser.get_by_role("radio", name="Swiss").check()
        press(organiser, "Create the tournament")
        invitation = link(organiser, "Link for players")
        di, ed = (visit(invitation, phone=True) for _ in range(2))
        join(di, "Di", "Online"), join(ed, "Ed Papadopoulos", "Online")
        press(organiser, "Pair round 1")
        for page in (di, ed):
            page.get_by_role("link", name="Go to your table").click()
        play_on([di, ed], until=lambda _page, found: found["ply"] >= 2)
        expect(di.locator(".terms")).to_contain_text("Rated")

        phone = visit(invitation.replace("?", "/screen?"), phone=True)
        phone.locator(".match").wait_for()
        parts = (".match", ".standings", ".invitation")
        match, standings, code = (phone.locator(part).bounding_box() for part in parts)
        assert match["y"] < standings["y"] < code["y"] and standings["width"] > 330
        assert lines_of(phone.get_by_text("--host", exact=True), "--host") == 1
        assert_fits(phone)

        press(organiser, "Change Di"), press(organiser, "Withdraw"), press(organiser, "Confirm")
        expect(di.get_by_text("This match no longer counts.")).to_be_in_viewport()
        expect(di.locator(".terms")).not_to_contain_text("Rated")

        card(organiser, "Di").locator("[data-action=edit]").click()
        press(organiser, "Drawn")
        expect(organiser.locator(".standings thead")).to_contain_text("W–D–L")
        phone.goto(f"{server.url}/#/club")
        expect(phone.locator(".halves thead")).to_contain_text("W–D–L")
        assert lines_of(phone.get_by_role("link", name="Ed Papadopoulos"), "Papadopoulos") == 1


def test_a_listed_challenge_is_taken_from_the_lobby_and_then_can_be_watched(visit):
    host = visit()
    host.get_by_role("radio", name="Friend by link").check()
    host.get_by_role("switch", name="List it").check()
    host.get_by_role("switch", name="Rated").check()
    host.get_by_label("Your name").fill("Challenger")
    press(host, "Start the game")
    host.locator(".stage").wait_for()
    guest = visit(phone=True)
    guest.get_by_role("link", name="Challenger").click()
    guest.get_by_label("Your name").fill("Taker")
    press(guest, "Join the rated game")
    host.locator(".strip.far .name", has_text="Taker").wait_for()
    expect(host.get_by_role("switch")).to_have_count(0)
    guest.get_by_role("link", name="Play").click()
    expect(guest.locator(".listed-tables .tile")).to_contain_text("Challenger – Taker")
    assert_accessible(guest), assert_fits(guest)
