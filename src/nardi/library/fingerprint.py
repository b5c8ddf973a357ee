"""The hash by which a library recognises a match that it already holds.

Fingerprints are stored, so the value for a given match must never change.
"""

import hashlib
import json

from nardi.game.match import Match
from nardi.game.moves.play import Play
from nardi.game.rules.options import Rules

# The first release hashed the values of these options, in this order.
_FIRST_OPTIONS = (
    *("start", "direction", "hitting", "opening_roll", "head_limit", "first_turn", "block_check"),
    *("higher_die", "scoring", "giveaway", "last_roll", "draw_score", "cube", "extra_roll"),
    *("handover", "ladder_from_roll", "ladder_at_home", "matador", "frozen_home"),
)
# Not every match format records these.
_LEFT_OUT = ("id", "name", "crawford", "jacoby", "beavers", "automatic_doubles")


def fingerprint(match: Match) -> str:
    """The same for one match in any format, whatever the players are called or who comes first."""
    plays = [
        (moment.dice, moment.cube.value, str(action.after))
        for moment, action in match.history()
        if isinstance(action, Play) and action.steps
    ]
    score = sorted(map(float, match.score))
    return _hash([_options(match.rules), match.length, score, plays])


def fingerprint_at_table(plain: str, table_id: str) -> str:
    """For a table whose plays are, by chance, those of a match that the library already holds."""
    return _hash([plain, table_id])


def _options(rules: Rules) -> list[object]:
    """An option that was added later counts only where it is not at its default."""
    values = rules.to_dict()
    later = rules.differences(Rules()).keys() - {*_FIRST_OPTIONS, *_LEFT_OUT}
    return [values[key] for key in _FIRST_OPTIONS] + [[key, values[key]] for key in sorted(later)]


def _hash(values: list[object]) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()
