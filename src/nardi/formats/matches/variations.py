"""The games and optional rules that other programs' match files can name."""

import re
from collections.abc import Sequence

from nardi.errors import FileError, quoted
from nardi.game.rules.files import built_in
from nardi.game.rules.options import Rules

VARIATIONS = {
    "backgammon": "Backgammon",
    "nackgammon": "NackGammon",
    "hypergammon": "HyperGammon (3)",
}
"""Our id of each game, and its name in a .mat header."""
SWITCHES = {"crawford": "Crawford", "jacoby": "Jacoby", "beavers": "Beaver"}
"""Our name of each rule that is on or off, and its name in a .mat header."""

# Games that other programs know and we have no id for. They differ from backgammon in their start.
_OTHER_STARTS = {
    "longgammon": ("LongGammon", "24:15"),
    "hypergammon1": ("Hypergammon with 1 checker", "24"),
    "hypergammon2": ("Hypergammon with 2 checkers", "24 23"),
}
_OTHER_NAMES = {"standard": "backgammon", "nack": "nackgammon", "hypergammon3": "hypergammon"}


def variation_rules(name: str) -> Rules:
    """The game that another program calls by this name. Raises `FileError`."""
    word = re.sub(r"[\W_]", "", name.lower()) or "backgammon"
    word = _OTHER_NAMES.get(word, word)
    if word in _OTHER_STARTS:
        title, start = _OTHER_STARTS[word]
        return built_in("backgammon").replace(id=word, name=title, start=start)
    if word not in VARIATIONS:
        raise FileError(f"the variation {quoted(name)} is not one that Nardi knows")
    return built_in(word)


def variant_starting(board: Sequence[int]) -> str | None:
    """Which game begins from these signed counts."""
    for variant in VARIATIONS:
        start = built_in(variant).start
        if tuple(board) == tuple(a - b for a, b in zip(start, reversed(start), strict=True)):
            return variant
    return None
