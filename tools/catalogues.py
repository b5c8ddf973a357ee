"""Bring the gettext catalogues up to date with the source: `python -m tools.catalogues`."""

import ast
import json
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

import click
from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from nardi.i18n import LOCALE, languages

PACKAGE = LOCALE.parent
PROSE_KEYS = {"title", "text", "task", "label", "praise"}
"""In the lessons' JSON, the values of these keys are shown to the reader."""

KEYWORDS = {"t": None, "plural": (1, 2)}
"""The functions that take messages, and which of their arguments are the English."""

Found = Iterator[tuple[int, str | None, str | tuple[str, str], list[str]]]


def python_messages(file: IO[bytes], *_: Any, **__: Any) -> Found:
    """Replaces Babel's Python extractor, which warns of every f-string passed as a field."""
    for node in ast.walk(ast.parse(file.read())):
        match node:
            case ast.Call(ast.Name("Message"), [ast.Constant(str(text))]):
                yield node.lineno, None, text, []
            case ast.Call(
                ast.Attribute(ast.Name("Message"), "plural"),
                [ast.Constant(str(one)), ast.Constant(str(other))],
            ):
                yield node.lineno, "plural", (one, other), []


def game_name(file: IO[bytes], *_: Any, **__: Any) -> Found:
    yield 1, None, tomllib.load(file)["name"], ["The name of a game."]


def lesson_prose(file: IO[bytes], *_: Any, **__: Any) -> Found:
    for text in _prose(json.load(file)):
        yield 1, None, text, []


def _prose(value: object, key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, part in value.items():
            yield from _prose(part, name)
    elif isinstance(value, list):
        for part in value:
            yield from _prose(part, key)
    elif isinstance(value, str) and key in PROSE_KEYS:
        yield value


SOURCES: dict[str, Any] = {
    "game/rules/variants/*.toml": game_name,
    "**/*.py": python_messages,
    "web/static/**/*.js": "javascript",
    "web/static/learn/**/*.json": lesson_prose,
}
"""Where messages are written, and the Babel extractor that reads each kind of file."""


def extract(package: Path = PACKAGE) -> Catalog:
    """Every message in the source. Line numbers are left out: they would change with each edit."""
    template = Catalog()
    options = {"jsx": False, "template_string": True, "parse_template_string": True}
    for pattern, method in SOURCES.items():
        for path in sorted(package.glob(pattern)):
            place = path.relative_to(package).as_posix()
            found = extract_from_file(method, path, KEYWORDS, options=options)
            for _, text, notes, _ in sorted(found, key=lambda message: message[0]):
                template.add(text, locations=[(place, 0)], auto_comments=notes)
    for message in template:
        # Babel takes the "% o" of "16.7% of" for a printf field, and we have none of those.
        message.flags.discard("python-format")
    return template


def update(path: Path, language: str, template: Catalog) -> list[str]:
    """Rewrite or start a catalogue, and return the messages that still need a translator."""
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file, locale=language)
    else:
        title = f"# Nardi in {Locale.parse(language).english_name}."
        catalogue = Catalog(language, project="Nardi", header_comment=title, fuzzy=False)
    # Looking for similar old messages is slow, and its guesses have to be rewritten anyway.
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    return [_forms(entry.id)[0] for entry in catalogue if entry.id and _is_untranslated(entry)]


def _forms(text: str | Sequence[str] | None) -> Sequence[str]:
    return [text or ""] if text is None or isinstance(text, str) else text


def _is_untranslated(entry: Message) -> bool:
    return entry.fuzzy or not all(_forms(entry.string))


def _language_code(code: str) -> str:
    try:
        if Locale.parse(code).language == code:
            return code
    except (ValueError, UnknownLocaleError):
        pass
    raise click.BadParameter(f"{code!r} is not a language code such as 'tr'")


@click.command()
@click.argument("new_languages", nargs=-1, type=_language_code)
def main(new_languages: tuple[str, ...]) -> None:
    """Update every catalogue from the source, and start one for each of NEW_LANGUAGES."""
    template = extract()
    for language in sorted({*languages(), *new_languages} - {"en"}):
        path = LOCALE / language / "LC_MESSAGES" / "nardi.po"
        missing = update(path, language, template)
        click.echo(f"{language}: {len(missing)} of {len(template)} messages to translate in {path}")


if __name__ == "__main__":
    main()
