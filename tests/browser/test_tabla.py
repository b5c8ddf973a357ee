"""Tabla, tavli and pins in the browser, and the game chooser."""

import re

import pytest
from playwright.sync_api import expect
from support.browser import (
    TIMEOUT,
    act,
    assert_accessible,
    assert_fits,
    assert_in_view,
    centre_of,
    choose_game,
    control,
    drag,
    move,
    open_table,
    play_until,
    position,
    press,
    throw,
)
from support.visitors import position as id_of

from nardi import read_match, read_moment
from nardi.game.rules.files import variant_ids
from nardi.i18n import Message

pytestmark = pytest.mark.needs("chromium")


def bg(english, **fields):
    text = Message(english, **fields).translate("bg")
    assert re.search("[а-я]", text), f"{english!r} is not in Bulgarian"
    return text


def test_a_tabla_match_is_played_on_a_phone_in_bulgarian_saved_read_again_and_rated(visit):
    page = visit(phone=True, locale="bg")
    names = [bg(name) for name in ("Portes", "Gul bara", "Plakoto")]
    expect(control(page, "game")).to_contain_text(bg("Tabla"))
    page.get_by_role("combobox", name=bg("Level")).select_option("expert")
    act(page, "start")
    played, pins_seen = [], 0

    def tap(found):
        nonlocal pins_seen
        if len(played) % 3 == 2 and not pins_seen:
            pins_seen = page.locator(".checker.pinned").count()
        page.touchscreen.tap(found["x"], found["y"])

    while True:
        end = play_until(page, bg("Next game"), bg("Rematch"), use=tap)
        played.append(page.locator(".series strong").inner_text())
        assert_in_view(page, ".series", ".result", ".actions .button")
        assert_fits(page)
        if end["label"] == bg("Rematch"):
            break
        following = names[len(played) % 3]
        expect(page.locator(".series .next")).to_have_text(bg("Next: {game}", game=following))
        expect(page.locator(".result")).to_contain_text(bg("Next game: {game}.", game=following))
        tap(end)
        expect(page.locator(".series strong")).to_have_text(following)
    assert len(played) >= 3 and played == (names * 4)[: len(played)]
    assert pins_seen
    scores = [int(each.get_attribute("data-score")) for each in page.locator(".score").all()]

    with page.expect_download() as saved:
        press(page, bg("Save the record"))
    record = saved.value.path().read_bytes()
    match = read_match(record)
    assert (match.rules.id, match.length, match.is_over) == ("tabla", 5, True)
    assert [bg(game.rules.name) for game in match.games] == played
    assert list(match.score) == scores[::-1]

    page.get_by_role("link", name=bg("Library"), exact=True).click()
    with page.expect_file_chooser() as chooser:
        press(page, bg("Add match files"))
    chooser.value.set_files({"name": "табла.nardi", "mimeType": "", "buffer": record})
    expect(page.get_by_text(bg("Already in your library."))).to_be_visible()
    # A whole match is analysed first, at a low priority beside the other tests.
    page.get_by_role("button", name=bg("Summary")).click(timeout=6 * TIMEOUT)
    rows = page.locator(".by-game tbody tr")
    expect(rows.locator("th")).to_have_text(
        [f"{bg('Game {number}', number=n)} · {name}" for n, name in enumerate(played, 1)]
    )
    for row, game in zip(rows.all(), match.games, strict=True):
        cells = row.locator("td").all_inner_texts()
        # Moving the rearmost checker every time is far worse than the computer's play.
        mine, computers = (float(cell.split()[-1]) for cell in cells)
        assert mine > computers >= 0
        if game.result.winner is not None:
            assert cells[game.result.winner].startswith(f"+{game.result.points}")
    assert_accessible(page)
    rows.nth(2).get_by_role("button").tap()
    expect(page.locator(".series strong")).to_have_text(bg("Plakoto"))
    expect(page.locator(".move-list h2").nth(2)).to_contain_text(f"{bg('Plakoto')} · PR ")
    assert_fits(page)


def test_a_game_ends_by_a_pinned_mother(visit):
    page = visit(dark=True)
    start = {"variant": "plakoto", "position": "18p 10:13 4 / 24 20:13 7", "dice": "3-1"}
    open_table(page, start | {"match_length": 1}, level="beginner", name="Anna")
    assert position(page) == (
        "Board. White: 18: 1 (pinned), 10: 13, 4: 1. Black: 24: 1, 20: 13, 7: 1 (pinning)."
    )
    page.mouse.click(*centre_of(page, 18))
    expect(page.locator(".prompt .remark")).to_contain_text("pinned")
    move(page, 4)
    expect(page.locator(".checker.pinned .padlock:visible")).to_have_count(2)
    press(page, "Undo")
    expect(page.locator(".checker.pinned")).to_have_count(1)
    move(page, 4, 10)
    press(page, "Confirm")
    expect(page.locator(".result")).to_have_text("Anna wins the game2 points (pinned mother).")
    expect(page.locator(".move-list")).to_contain_text("4/1*")
    assert "1: 1 (pinning). Black: 24: 1 (pinned)" in position(page)
    assert_accessible(page)


def test_a_pin_in_passing_ends_when_the_checker_goes_on(visit):
    page = visit()
    start = {"variant": "plakoto", "position": "24:15 / 24:14 4", "dice": "3-1"}
    open_table(page, start, opponent="local")
    move(page, 24)
    assert "4: 1 (pinned)" in position(page)
    move(page, 21)
    assert position(page) == "Board. White: 24: 14, 20: 1. Black: 24: 14, 4: 1."


def test_the_editor_makes_and_lifts_pins_and_stays_in_the_mixed_match(visit):
    start = id_of("24:13 18p 13 / 24:12 15 9 7", "tavli", place=1)
    page = visit(f"/position?id={start}")
    press(page, "Edit")
    drag(page, 13, 10)
    drag(page, 24, 10)
    drag(page, 18, 17)
    press(page, "Done")
    page.get_by_label("Paste a position").wait_for()
    moment = read_moment(page.url.partition("id=")[2])
    assert str(moment.position) == "24:12 18 10:2 / 24:12 15p 9 8"
    assert (moment.mixed.id, moment.place) == ("tavli", 1)


def test_an_entered_match_goes_on_to_its_next_game_with_the_winners_roll(visit):
    page = visit("/enter")
    choose_game(page, "tavli")
    expect(page.locator(".series")).to_have_text("Tavli: PortesNext: Plakoto")
    throw(page, 3, 1)
    expect(page.locator(".headline")).to_have_text("Tap in the roll of Player 1")
    press(page, "Resign")
    press(page, "Player 1 resigns: mars, 2 points")
    expect(page.locator(".headline")).to_have_text("Tap in the roll of Player 2")
    throw(page, 6, 5)
    expect(page.locator(".headline")).to_have_text("Player 2 to play 6-5")
    assert position(page) == "Board. White: 24: 15. Black: 24: 15."


def test_the_chooser_puts_the_games_of_the_language_first_and_fits_a_phone(visit):
    page = visit(phone=True, locale="bg", dark=True)
    act(page, "game")
    cards = page.locator("[data-game]")
    listed = cards.evaluate_all("(cards) => cards.map((card) => card.dataset.game)")
    assert listed[:4] == ["tabla", "portes", "gul-bara", "plakoto"]
    assert sorted(listed) == sorted(variant_ids())
    expect(cards.first).to_be_focused()
    expect(cards.first.locator(".board-picture")).to_have_count(3)
    assert page.locator(".dialog-body").evaluate("(list) => list.scrollWidth <= list.clientWidth")
    assert_accessible(page)
    cards.last.tap()
    expect(control(page, "game")).to_be_focused()
    expect(control(page, "game")).to_contain_text(bg("Matador"))
