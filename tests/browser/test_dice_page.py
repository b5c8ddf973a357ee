"""The page that tests real dice."""

import pytest
from playwright.sync_api import expect
from support.browser import assert_accessible, press

pytestmark = pytest.mark.needs("chromium")

STORED = "JSON.parse(localStorage['nardi.v1.throws'])"


def test_tapped_throws_are_counted_kept_and_judged(visit):
    page = visit("/dice")
    press(page, "6")
    expect(page.get_by_text("Too few throws to judge")).to_be_visible()
    press(page, "Undo")
    page.keyboard.type("142536" + "661324" + "554213" + "316245" + "423651", delay=5)
    expect(page.get_by_text("No sign that these dice are unfair.")).to_be_visible()
    expect(page.get_by_text("stays valid however often you look")).to_be_visible()
    page.reload()
    expect(page.get_by_role("img", name="1: 5, 2: 5, 3: 5, 4: 5, 5: 5, 6: 5")).to_be_visible()
    page.keyboard.type("6" * 30, delay=5)
    expect(page.get_by_text("These dice look unfair")).to_be_visible()
    assert_accessible(page)

    press(page, "Start again")
    page.get_by_role("dialog").get_by_role("button", name="Start again").click()
    expect(page.get_by_text("0 throws", exact=True)).to_be_visible()
    expect(page.get_by_text("These dice look unfair")).to_have_count(0)


def test_written_throws_are_judged_and_a_bad_one_is_named(visit):
    page = visit("/dice")
    page.get_by_text("I have already written my throws down").click()
    page.get_by_label("Single throws").fill("6-5\n3-1\n4-7")
    press(page, "Test them")
    expect(page.locator(".toast")).to_contain_text("line 3")
    page.get_by_label("Single throws").fill("6-5 3-1\n4-4")
    press(page, "Test them")
    expect(page.get_by_role("img", name="1: 1, 2: 0, 3: 1, 4: 2, 5: 1, 6: 1")).to_be_visible()
    page.get_by_label("Single throws").fill("No,Die\n1,4\n2,6")
    press(page, "Test them")
    expect(page.get_by_text("Columns not read as throws: 'No'.")).to_be_visible()


def test_a_sheet_with_an_unclear_column_is_settled_on_the_page(visit):
    page = visit("/dice")
    page.get_by_text("I have already written my throws down").click()
    rows = (f"{1 + n // 6},{1 + n * 5 % 6},{1 + n * 2 % 5}" for n in range(6))
    page.get_by_label("Single throws").fill("\n".join(["Spiel,Rot,Weiss", *rows]))
    press(page, "Test them")
    expect(page.locator(".toast")).to_contain_text("'Spiel'. Name the columns to read with the")
    page.get_by_label("Columns").fill("Rot, Weiss")
    press(page, "Test them")
    expect(page.get_by_text("12 throws", exact=True)).to_be_visible()
    assert_accessible(page)


def test_two_tabs_add_to_the_same_throws(visit):
    first = visit("/dice")
    first.evaluate("localStorage['nardi.v1.throws'] = '[1,2]'")
    second = first.context.new_page()
    second.goto(first.url)
    expect(second.get_by_text("2 throws", exact=True)).to_be_visible()
    for count, (page, other, face) in enumerate([(first, second, 3), (second, first, 4)] * 2, 3):
        press(page, str(face))
        expect(other.get_by_text(f"{count} throws", exact=True)).to_be_visible()
    press(first, "Undo")
    expect(second.get_by_text("5 throws", exact=True)).to_be_visible()
    assert second.evaluate(STORED) == [1, 2, 3, 4, 3]


def test_throws_are_still_counted_when_the_browsers_storage_is_full(visit):
    page = visit("/dice")
    press(page, "1")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    page.keyboard.type("23")
    expect(page.get_by_text("3 throws", exact=True)).to_be_visible()


def test_a_file_dropped_on_the_page_is_tested_as_throws_and_not_read_as_a_match(visit):
    page = visit("/dice")
    expect(page.get_by_text("0 throws", exact=True)).to_be_visible()
    drop = """(text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "throws.csv"));
        const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
        document.querySelector("main").dispatchEvent(event);
    }"""
    page.evaluate(drop, "Red,White\r\n6,5\r\n3,1\r\n4,4")
    expect(page.get_by_role("img", name="1: 1, 2: 0, 3: 1, 4: 2, 5: 1, 6: 1")).to_be_visible()
    page.evaluate(drop, "PK\x03\x04\x00")
    expect(page.locator(".toast")).to_contain_text("takes plain text")
    expect(page.get_by_role("dialog")).to_have_count(0)
