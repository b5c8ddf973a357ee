"""The games and optional rules that other programs' match files can name."""

from collections.abc import Sequence

from nardi.game.rules.files import built_in

VARIATIONS = {
    "backgammon": "Backgammon",
    "nackgammon": "NackGammon",
    "hypergammon": "HyperGammon (3)",
}
"""Our id of each game, and its name in a .mat header."""
SWITCHES = {"crawford": "Crawford", "jacoby": "Jacoby", "beavers": "Beaver"}
"""Our name of each rule that is on or off, and its name in a .mat header."""


def variant_starting(board: Sequence[int]) -> str | None:
    """Which game begins from these signed counts."""
    for variant in VARIATIONS:
        start = built_in(variant).start
        if tuple(board) == tuple(a - b for a, b in zip(start, reversed(start), strict=True)):
            return variant
    return None
