"""Text that is written once in English and shown in the reader's language."""

from functools import cache
from pathlib import Path
from typing import Any

LOCALE = Path(__file__).parent / "locale"


class Message:
    """An English template with `{name}` fields, and their values. `str()` gives the English."""

    __slots__ = ("params", "template")

    def __init__(self, template: str, /, **params: Any) -> None:
        self.template = template
        self.params = params

    def translate(self, language: str) -> str:
        """The text in a language such as "ru", or in English where there is no translation."""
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
    """English, and every language that has a catalogue."""
    found = {path.parents[1].name for path in LOCALE.glob("*/LC_MESSAGES/nardi.po")}
    return ("en", *sorted(found - {"en"}))


def catalogue(language: str) -> dict[str, str]:
    """Translations by their English template; empty for English and unknown languages."""
    return _read_catalogue(language) if language != "en" and language in languages() else {}


@cache
def _read_catalogue(language: str) -> dict[str, str]:
    from babel.messages.pofile import read_po

    with (LOCALE / language / "LC_MESSAGES" / "nardi.po").open("rb") as file:
        entries = read_po(file)
    return {
        entry.id: entry.string
        for entry in entries
        if isinstance(entry.id, str) and isinstance(entry.string, str)
        if entry.id and entry.string and not entry.fuzzy
    }
