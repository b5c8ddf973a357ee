"""What all pages share: how failures are shown, plural forms, and lists that update in place."""

import pytest
from support.browser import press

pytestmark = pytest.mark.needs("chromium")

ADD_BUTTON = """async (failure) => {
  const { button } = await import("/static/app/controls.js");
  const { api } = await import("/static/app/api.js");
  const work = {
    bug: () => undefined.length,
    refusal: () => api.post("/position", { position: "nonsense" }),
  };
  document.body.prepend(button("Fail", work[failure]));
}"""

ADD_LIST = """async () => {
  const { h } = await import("/static/app/dom.js");
  const { syncList } = await import("/static/app/live.js");
  const list = h("div", { id: "list" });
  Object.assign(list.style, { height: "100px", overflow: "auto" });
  document.body.prepend(list);
  const row = ([id, text]) => h("p", {}, text, h("input", { type: "text", id: `row-${id}` }));
  window.show = (items) => syncList(list, items, ([id]) => id, row);
}"""


def test_a_bug_in_a_handler_is_reported_as_one(visit, faults):
    page = visit("/learn/glossary")
    page.evaluate(ADD_BUTTON, "bug")
    with page.expect_event("pageerror"):
        press(page, "Fail")
    assert "Something went wrong" in page.locator(".toast").inner_text()
    assert "TypeError" in faults.pop()


def test_a_refusal_is_only_a_toast(visit):
    page = visit("/learn/glossary")
    page.evaluate(ADD_BUTTON, "refusal")
    press(page, "Fail")
    assert "nonsense" in page.locator(".toast").inner_text()


def test_a_count_gets_its_russian_form(visit):
    texts = visit("/learn/glossary", locale="ru").evaluate("""async () => {
      const { plural } = await import("/static/app/i18n.js");
      return [1, 2, 5, 21, 0.5].map((n) => plural("{count} point", "{count} points", n));
    }""")
    assert texts == ["1 очко", "2 очка", "5 очков", "21 очко", "0.5 очка"]


def test_names_are_sorted_in_the_turkish_alphabet(visit):
    names = ["Cem", "Çapa", "Değer", "Işık", "İlk", "Sıra", "Şans", "Zar"]
    script = """async (names) => {
      const { sortedByName } = await import("/static/app/i18n.js");
      return sortedByName(names.map((name) => ({ name }))).map(({ name }) => name);
    }"""
    assert visit("/learn/glossary", locale="tr").evaluate(script, sorted(names)) == names


def test_a_list_keeps_focus_typing_and_scroll_when_its_items_change(visit):
    page = visit("/learn/glossary")
    page.evaluate(ADD_LIST)
    items = [[number, "old"] for number in range(20)]
    page.evaluate("(items) => show(items)", items)
    page.fill("#row-3", "left behind")
    page.fill("#row-9", "being typed")
    scrolled = page.evaluate("list.scrollTop")

    items[9][1] = "new"
    page.evaluate("(items) => show(items)", items[:0:-1])
    page.evaluate("(items) => show(items)", items[1:])
    assert page.locator("#list p").all_inner_texts() == [text for _, text in items[1:]]
    assert page.evaluate("list.scrollTop") == scrolled > 0
    page.keyboard.type("!")
    assert page.input_value("#row-9") == "being typed!"
    assert page.input_value("#row-3") == "left behind"
