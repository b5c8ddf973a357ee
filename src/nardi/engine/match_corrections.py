"""What rollouts add to the cube model's match equities, near the end of a match.

Against a leader who needs two or three points, the trailer doubles early for a gammon that the
model cannot foresee. `python -m benchmarks.match_equity --measure` measures what that gains.
"""

import json
from pathlib import Path

from nardi.engine.catalogue import distance
from nardi.game.rule_files import built_in
from nardi.game.rules import Rules

FILE = Path(__file__).with_suffix(".json")

_LONGEST = 5
MEASURED = [(trailer, leader) for leader in (2, 3) for trailer in range(leader + 1, _LONGEST + 1)]
"""The points that each needs. A trailer who needs more gets the correction of the last."""


def score_key(trailer: int, leader: int) -> str:
    return f"{min(trailer, _LONGEST)}-{leader}"


def corrections_for(rules: Rules) -> dict[str, float]:
    """The trailer's gain by `score_key`, where a single game is worth ±1. Often there are none."""
    for name, measured in json.loads(FILE.read_text(encoding="utf-8"))["games"].items():
        game = built_in(name)
        if not distance(rules, game) and (rules.cube, rules.crawford) == (game.cube, game.crawford):
            return dict(measured["corrections"])
    return {}
