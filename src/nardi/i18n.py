"""Text that is written once in English and shown in the reader's language."""

import gettext
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

if TYPE_CHECKING:
    from babel import Locale

LOCALE = Path(__file__).parent / "locale"

PluralForms = dict[str, str]
"""The forms of one text, by Unicode plural category: "one", "few", "many", "other" and so on."""


class Message:
    """An English template with `{name}` fields, and their values. `str()` gives the English."""

    __slots__ = ("params", "template")

    def __init__(self, template: str, /, **params: Any) -> None:
        self.template = template
        self.params = params

    @classmethod
    def plural(cls, one: str, other: str, /, *, count: float, **params: Any) -> Self:
        """A message whose wording depends on a number, which is its `{count}` field.

        `one` and `other` are the English for a count of 1 and for any other count. The result
        is an ordinary message, which can be rebuilt from its `template` and `params`.

        >>> str(Message.plural("{count} point", "{count} points", count=8))
        '8 points'
        """
        return cls(one if count == 1 else other, count=count, **params)

    def translate(self, language: str) -> str:
        """The text in a language such as "ru", or in English where there is no translation."""
        count = self.params.get("count")
        if isinstance(count, int | float) and (forms := plurals(language).get(self.template)):
            template = forms[_locale(language).plural_form(count)]
        else:
            template = catalogue(language).get(self.template, self.template)
        params = {
            name: value.translate(language) if isinstance(value, Message) else value
            for name, value in self.params.items()
        }
        return template.format_map(params) if params else template

    def __str__(self) -> str:
        return self.translate("en")

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Message):
            return NotImplemented
        return (self.template, self.params) == (other.template, other.params)

    def __hash__(self) -> int:
        return hash(self.template)


@cache
def languages() -> tuple[str, ...]:
    """The codes of English and of every language that has a catalogue."""
    found = {path.parents[1].name for path in LOCALE.glob("*/LC_MESSAGES/nardi.po")}
    return ("en", *sorted(found - {"en"}))


def catalogue(language: str) -> dict[str, str]:
    """Translations by their English template; empty for English and unknown languages."""
    return _read(language).texts if language in languages()[1:] else {}


def plurals(language: str) -> dict[str, PluralForms]:
    """Translations that depend on a count, each under both of its English templates."""
    return _read(language).plurals if language in languages()[1:] else {}


class _Translations(NamedTuple):
    texts: dict[str, str]
    plurals: dict[str, PluralForms]


@cache
def _locale(language: str) -> "Locale":
    from babel import Locale

    return Locale.parse(language)


@cache
def _read(language: str) -> _Translations:
    from babel.messages.pofile import read_po

    with (LOCALE / language / "LC_MESSAGES" / "nardi.po").open("rb") as file:
        entries = read_po(file)
    indexes = _form_indexes(language, entries.plural_expr)
    found = _Translations({}, {})
    for entry in entries:
        if not entry.id or not entry.string or entry.fuzzy:
            continue
        if isinstance(entry.id, str):
            found.texts[entry.id] = str(entry.string)
        elif all(entry.string):
            forms = {category: entry.string[index] for category, index in indexes.items()}
            found.plurals.update(dict.fromkeys(entry.id, forms))
    return found


def _form_indexes(language: str, expression: str) -> dict[str, int]:
    """Which of a gettext entry's numbered forms serves each Unicode plural category."""
    index_of, category_of = gettext.c2py(expression), _locale(language).plural_form
    # Gettext knows only whole numbers. A category for fractions alone takes the form for 2.
    indexes = dict.fromkeys({*category_of.tags, "other"}, index_of(2))
    return indexes | {category_of(number): index_of(number) for number in range(200)}
