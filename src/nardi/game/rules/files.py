"""Rule files: each game, built in or a user's own, is a short TOML file that may extend another."""

import logging
import os
import re
import textwrap
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from nardi.errors import RulesError, quoted
from nardi.game.rules.options import MAX_NAME, Rules, suggest
from nardi.game.rules.winnable import winnable
from nardi.text import decode, read_bytes

Variant = str | os.PathLike[str] | Rules

BUILT_IN = Path(__file__).parent / "variants"
MAX_FILE = 64_000
MAX_DEPTH = 16
MAX_DOTS_ON_A_LINE = 50
MAX_NUMBER = 10**100
_MAIN_GAMES = (
    "backgammon",
    "nackgammon",
    "hypergammon",
    "long",
    "long-federation",
    "long-doubling",
)


@cache
def variant_ids() -> tuple[str, ...]:
    """Return the ids of the built-in games, the best known first."""
    relatives = {path.stem for path in BUILT_IN.glob("*.toml")} - set(_MAIN_GAMES)
    return (*_MAIN_GAMES, *sorted(relatives))


def load_rules(variant: Variant = "backgammon", /, **options: Any) -> Rules:
    """Return the rules of a game, with any `options` changed.

    `variant` is an id from `variant_ids()`, the path of a rule file, or `Rules`.
    Raises `RulesError` for an unknown game, option or value, and `FileError` for a file that
    cannot be read.
    """
    if not isinstance(variant, str | os.PathLike | Rules):
        raise RulesError(
            'a game is given as an id such as "long", the path of a rule file, or Rules, '
            f"not as {type(variant).__name__}"
        )
    rules = variant if isinstance(variant, Rules) else _resolve(os.fsdecode(variant), Path(), ())
    if options:
        return winnable(rules.replace(**options))
    return rules if rules is variant else winnable(rules)


@cache
def built_in(variant_id: str) -> Rules:
    """A built-in game. Unlike `load_rules` it never opens a path, so the id may be untrusted."""
    if variant_id not in variant_ids():
        raise RulesError(f"unknown game {quoted(variant_id)}: {suggest(variant_id, variant_ids())}")
    return _read_file(BUILT_IN / f"{variant_id}.toml", ())


def parse_rules(text: str) -> Rules:
    """The rules in a rule file's text. It may extend a built-in game, but no other file."""
    values = _parse_toml(text)
    parent = values.pop("extends", None)
    base = None if parent is None else built_in(str(parent))
    return Rules.from_dict({"id": Rules.id, "name": Rules.name} | values, base)


def _resolve(name: str, folder: Path, extended_by: tuple[Path, ...]) -> Rules:
    if "\0" in name:
        raise RulesError(f"{quoted(name)} is neither a game nor a file's name")
    looks_like_a_path = Path(name).suffix or os.sep in name or os.path.isfile(folder / name)  # noqa: PTH113
    if name.lower() in variant_ids() or not looks_like_a_path:
        return built_in(name.lower())
    return _read_file(folder / name, extended_by)


def _read_file(path: Path, extended_by: tuple[Path, ...]) -> Rules:
    decoded = decode(read_bytes(path, MAX_FILE), name=str(path))
    if decoded.note:
        logging.getLogger(__name__).warning("%s: %s", path.name, decoded.note)
    try:
        if path.resolve() in extended_by:
            raise RulesError("extends leads in a circle back to this file")
        if len(extended_by) == MAX_DEPTH:
            raise RulesError(f"extends goes more than {MAX_DEPTH} files deep")
        values = _parse_toml(decoded.text)
        parent = values.pop("extends", None)
        chain = (*extended_by, path.resolve())
        base = None if parent is None else _resolve(str(parent), path.parent, chain)
        stem = path.stem[:MAX_NAME]
        return Rules.from_dict({"id": stem, "name": stem} | values, base)
    except RulesError as error:
        raise RulesError(f"{path.name}: {error}") from None


def _parse_toml(text: str) -> dict[str, Any]:
    text = re.sub(r"(?m)^```\w*$", "", text)  # copied from a page together with its fence
    _refuse_long_dotted_keys(text)
    try:
        values = tomllib.loads(text)
    except RecursionError:
        raise RulesError("brackets are nested too deeply: an option takes one value") from None
    except ValueError as error:
        raise RulesError(_toml_advice(text, error)) from None
    for key, value in values.items():
        if isinstance(value, dict | list):
            raise RulesError(
                f"{quoted(key)} is a table or a list: write each option on a line of its own, "
                'such as start = "24:15", with no [headings]'
            )
        if isinstance(value, int) and abs(value) > MAX_NUMBER:
            raise RulesError(f"the number given for {quoted(key)} is too large")
    if not values:
        raise RulesError('the file sets no options: start with a line such as extends = "long"')
    return values


def _refuse_long_dotted_keys(text: str) -> None:
    """For a key such as `a.a.a…`, tomllib takes memory that grows with the square of its length."""
    for number, line in enumerate(text.split("\n"), 1):
        # A line that begins with # may be the end of a multi-line string, with keys after it.
        is_comment = line.lstrip().startswith("#") and not re.search("'''|\"\"\"", line)
        if not is_comment and len(re.findall(r"\.+", line)) > MAX_DOTS_ON_A_LINE:
            raise RulesError(
                f"line {number} has more than the limit of {MAX_DOTS_ON_A_LINE} dots: "
                "an option's name has none"
            )


def _toml_advice(text: str, error: Exception) -> str:
    """Explain a syntax error. Most are missing quotes, or curly ones from a word processor."""
    if where := re.search(r"\(at line (\d+), column \d+\)$", str(error)):
        line = text.split("\n")[int(where[1]) - 1]
        if pair := re.fullmatch(
            r"\s*(\w{1,40})\s*[=:]\s*[“”„«‘’]?([\w :.-]{1,80})[“”»‘’]?\s*", line
        ):
            word = pair[2].strip()
            is_bare = word.isdigit() or word.lower() in ("true", "false")
            fixed = f"{pair[1]} = " + (word.lower() if is_bare else f'"{word}"')
            if fixed != line.strip():
                return f"line {where[1]} is not TOML: write {fixed}"
    return f"not a TOML file: {textwrap.shorten(str(error), 200)}"
