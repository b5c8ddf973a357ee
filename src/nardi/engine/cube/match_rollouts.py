"""Match equities from our own rollouts, for the scores where the cube model is not enough.

Against a leader who needs two or three points, the trailer doubles early for a gammon that the
model cannot foresee. `python -m benchmarks.match_equity --measure` writes the file.
"""

import json
from pathlib import Path

from nardi.engine.evaluation.registry import distance
from nardi.game.rules.files import built_in
from nardi.game.rules.options import Rules

FILE = Path(__file__).with_suffix(".json")


def score_key(trailer: int, leader: int) -> str:
    """From the points that each still needs."""
    return f"{trailer}-{leader}"


def rolled_out_chances(rules: Rules) -> dict[str, float]:
    """The trailer's chance of winning the match, by `score_key`. Most games have none."""
    for name, measured in json.loads(FILE.read_text(encoding="utf-8"))["games"].items():
        game = built_in(name)
        if not distance(rules, game) and (rules.cube, rules.crawford) == (game.cube, game.crawford):
            return dict(measured["chances"])
    return {}
