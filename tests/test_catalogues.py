"""Every language says everything, with the same {fields} as the English."""

import json
import re
from string import Formatter

import pytest
from babel.messages.pofile import read_po, write_po

from nardi.game.rules.files import built_in, variant_ids
from nardi.i18n import Message, catalogue, languages, plurals
from tools.catalogues import PACKAGE, extract, update

each_language = pytest.mark.parametrize("language", languages()[1:])


@pytest.fixture(scope="module")
def english():
    return [message.id for message in extract() if message.id]


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def translations(language):
    """Pairs of English and its translation, with every form of those that count."""
    counted = plurals(language).items()
    forms = [(old, new) for old, forms in counted if "{count}" in old for new in forms.values()]
    return [*catalogue(language).items(), *forms]


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def test_five_translations_are_shipped():
    assert {"en", "ru", "bg", "ro", "el", "tr"} <= set(languages())
    held = Message("{name}: {finding}", name="A", finding=Message("Roll the dice."))
    assert held.translate("bg") == "A: Хвърлете заровете."


@each_language
def test_every_message_is_translated(language, english):
    counted = plurals(language)
    missing = [
        text
        for text in english
        if (text not in catalogue(language) if isinstance(text, str) else text[0] not in counted)
    ]
    assert missing == [], "run `python -m tools.catalogues`, then translate these"


@each_language
def test_a_translation_has_the_fields_of_its_english(language):
    assert [new for old, new in translations(language) if fields(old) != fields(new)] == []


@each_language
def test_a_translation_names_the_same_rolls_and_plays(language):
    notation = re.compile(r"\b[1-6]-[1-6]\b|\d+/\d+")
    differing = [
        new
        for old, new in translations(language)
        if set(notation.findall(old)) != set(notation.findall(new))
    ]
    assert differing == []


def test_the_browser_offers_every_language():
    script = (PACKAGE / "web/static/app/i18n.js").read_text(encoding="utf-8")
    offered = re.search(r"LANGUAGES = \{(.*?)\}", script, re.DOTALL)[1]
    assert sorted(re.findall(r"(\w+):", offered)) == sorted(languages())


@each_language
def test_no_two_games_share_a_name(language):
    names = [catalogue(language)[built_in(variant).name] for variant in variant_ids()]
    assert len(set(names)) == len(names)


@each_language
def test_no_word_mixes_alphabets(language):
    mixed = re.compile("[a-z][а-яά-ώ]|[а-я][a-zά-ώ]|[ά-ώ][a-zа-я]", re.IGNORECASE)
    assert [text for _, text in translations(language) if mixed.search(text)] == []


def test_messages_are_found_in_every_kind_of_source(tmp_path):
    write(tmp_path, "game/rules/variants/new.toml", 'name = "New game"\nextends = "long"')
    write(tmp_path, "a.py", 'Message("One " "{b}", b=Message("Two"), c=f"{x}", d="no")')
    write(tmp_path, "web/static/a.js", 'h("p", t(\n  "Three",\n), `${t("Four")}`, not("no"));')
    screen = {"position": "start", "text": "Five", "choices": [{"value": "no", "label": "Six"}]}
    write(tmp_path, "web/static/learn/a.json", json.dumps([screen]))
    found = {message.id for message in extract(tmp_path) if message.id}
    assert found == {"New game", "One {b}", "Two", "Three", "Four", "Five", "Six"}


def test_messages_that_count_are_found_with_both_english_forms(tmp_path):
    write(tmp_path, "a.py", 'Message.plural("{count} die", "{count} dice", count=n)')
    write(tmp_path, "web/static/a.js", 'plural("{count} day", "{count} days", days.length);')
    found = {message.id for message in extract(tmp_path) if message.id}
    assert found == {("{count} die", "{count} dice"), ("{count} day", "{count} days")}
    assert update(tmp_path / "ru.po", "ru", extract(tmp_path)) == ["{count} die", "{count} day"]
    assert 'msgstr[2] ""' in (tmp_path / "ru.po").read_text(encoding="utf-8")


def test_an_update_keeps_translations_and_asks_again_for_reworded_messages(tmp_path):
    path = tmp_path / "tr.po"
    write(tmp_path, "a.py", 'Message("Roll"), Message("Take the double")')
    assert update(path, "tr", extract(tmp_path)) == ["Roll", "Take the double"]
    with path.open("rb") as file:
        turkish = read_po(file)
    turkish["Roll"].string, turkish["Take the double"].string = "Zar at", "Kabul et"
    with path.open("wb") as file:
        write_po(file, turkish)

    write(tmp_path, "a.py", 'Message("Roll"), Message("Take this double")')
    assert update(path, "tr", extract(tmp_path)) == ["Take this double"]
    assert 'msgstr "Zar at"' in path.read_text(encoding="utf-8")
