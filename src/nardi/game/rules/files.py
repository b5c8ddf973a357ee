"""Rule files: each game, built in or a user's own, is a short TOML file that may extend another."""

import logging
import os
import re
import textwrap
import tomllib
from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from nardi.errors import RulesError, quoted
from nardi.game.rules.options import MAX_NAME, Rules, later_options, read_rotation, suggest
from nardi.game.rules.winnable import winnable
from nardi.text import decode, read_bytes

Variant = str | os.PathLike[str] | Rules
Chain = tuple[tuple[Path, bool], ...]
"""The files that lead to another, each with whether it has a rotation."""

BUILT_IN = Path(__file__).parent / "variants"
MAX_FILE = 64_000
MAX_DEPTH = 16
MAX_DOTS_ON_A_LINE = 50
MAX_NUMBER = 10**100
_CONTAINS_ITSELF = "rotation contains itself: list only single games"
_MAIN_GAMES = (
    "backgammon",
    "nackgammon",
    "hypergammon",
    "long",
    "long-federation",
    "long-doubling",
    "portes",
    "plakoto",
    "fevga",
    "tabla",
    "tavli",
)


@cache
def variant_ids() -> tuple[str, ...]:
    """Return the ids of the built-in games and mixed matches, the best known first."""
    relatives = {path.stem for path in BUILT_IN.glob("*.toml")} - set(_MAIN_GAMES)
    return (*_MAIN_GAMES, *sorted(relatives))


@cache
def game_ids() -> tuple[str, ...]:
    """As `variant_ids`, without the mixed matches."""
    return tuple(name for name in variant_ids() if not built_in(name).rotation)


def load_rules(variant: Variant = "backgammon", /, **options: Any) -> Rules:
    """Return the rules of a game, with any `options` changed.

    `variant` is an id from `variant_ids()`, the path of a rule file, or `Rules`. The option
    `rotation` is a list of such, or one text with commas between them.
    Raises `RulesError` for an unknown game, option or value, and `FileError` for a file that
    cannot be read.
    """
    if not isinstance(variant, str | os.PathLike | Rules):
        raise RulesError(
            'a game is given as an id such as "long", the path of a rule file, or Rules, '
            f"not as {type(variant).__name__}"
        )
    rules = variant if isinstance(variant, Rules) else _resolve(os.fsdecode(variant), Path(), ())
    if (games := options.get("rotation")) is not None:
        if isinstance(games, str):
            games = [name for part in games.split(",") if (name := part.strip(" []\"'"))]
        options["rotation"] = read_rotation(games, partial(_read_game, resolve=load_rules))
        rules = rules if rules.rotation else Rules()  # nothing of one game is left, not its name
    if options:
        return winnable(rules.replace(**options))
    return rules if rules is variant else winnable(rules)


@cache
def built_in(variant_id: str) -> Rules:
    """A built-in game. Unlike `load_rules` it never opens a path, so the id may be untrusted."""
    if variant_id not in variant_ids():
        raise RulesError(f"unknown game {quoted(variant_id)}: {suggest(variant_id, variant_ids())}")
    return _read_file(BUILT_IN / f"{variant_id}.toml", ())


def nearest_built_in(rules: Rules) -> Rules:
    """The built-in game or mixed match from which to describe some rules by their differences."""
    alike = [it for it in map(built_in, variant_ids()) if bool(it.rotation) == bool(rules.rotation)]
    named = [known for known in alike if known.id == rules.id]
    # Rules that the first release could hold are described as it described them.
    alike = [known for known in alike if later_options(rules) or not later_options(known)]
    return min(
        named or alike,
        key=lambda known: ("rotation" in (found := rules.differences(known)), len(found)),
    )


def parse_rules(text: str) -> Rules:
    """The rules in a rule file's text. It may name built-in games, but no other file."""
    return _from_values({"id": Rules.id, "name": Rules.name} | _parse_toml(text), built_in)


def _from_values(values: dict[str, Any], resolve: Callable[[str], Rules]) -> Rules:
    """`resolve` gives the rules of each game that the values name."""
    parent = values.pop("extends", None)
    base = None if parent is None else resolve(str(parent))
    if "rotation" in values:
        if base and not base.rotation:
            raise RulesError(
                f"extends and rotation both name games: list {base.id} in the rotation instead"
            )
        read_game = partial(_read_game, resolve=resolve)
        values["rotation"] = read_rotation(values["rotation"], read_game)
    return Rules.from_dict(values, base)


def _read_game(entry: Any, resolve: Callable[[str], Rules]) -> Rules:
    """One entry of a rotation: a game's name, or a table of its options."""
    if isinstance(entry, str | os.PathLike):
        return resolve(os.fsdecode(entry))
    if not isinstance(entry, Mapping):
        raise RulesError(f"rotation holds {quoted(entry)}: write a game's id or file, in quotes")
    return _from_values(dict(entry), resolve)


def _resolve(name: str, folder: Path, extended_by: Chain) -> Rules:
    if "\0" in name:
        raise RulesError(f"{quoted(name)} is neither a game nor a file's name")
    looks_like_a_path = Path(name).suffix or os.sep in name or os.path.isfile(folder / name)  # noqa: PTH113
    if name.lower() not in variant_ids():
        if looks_like_a_path:
            return _read_file(folder / name, extended_by)
        if any(mixed and path.stem == name for path, mixed in extended_by):
            raise RulesError(_CONTAINS_ITSELF)
    return built_in(name.lower())


def _read_file(path: Path, extended_by: Chain) -> Rules:
    decoded = decode(read_bytes(path, MAX_FILE), name=str(path))
    if decoded.note:
        logging.getLogger(__name__).warning("%s: %s", path.name, decoded.note)
    try:
        if (path.resolve(), True) in extended_by:
            raise RulesError(_CONTAINS_ITSELF)
        if (path.resolve(), False) in extended_by:
            raise RulesError("extends leads in a circle back to this file")
        if len(extended_by) == MAX_DEPTH:
            raise RulesError(f"extends goes more than {MAX_DEPTH} files deep")
        values = _parse_toml(decoded.text)
        chain = (*extended_by, (path.resolve(), "rotation" in values))
        stem = path.stem[:MAX_NAME]
        resolve = partial(_resolve, folder=path.parent, extended_by=chain)
        return _from_values({"id": stem, "name": stem} | values, resolve)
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
    options = dict(values)
    games = options.pop("rotation") if isinstance(values.get("rotation"), list) else []
    _refuse_odd_values(options)
    for game in games:
        _refuse_odd_values(game if isinstance(game, dict) else {"a game of the rotation": game})
    if not values:
        raise RulesError('the file sets no options: start with a line such as extends = "long"')
    return values


def _refuse_odd_values(values: dict[str, Any]) -> None:
    for key, value in values.items():
        if isinstance(value, dict | list):
            raise RulesError(
                f"{quoted(key)} is a table or a list: write each option on a line of its own, "
                'such as start = "24:15", with no [headings]'
            )
        if isinstance(value, int) and abs(value) > MAX_NUMBER:
            raise RulesError(f"the number given for {quoted(key)} is too large")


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
