"""The hash by which a library recognises a match that it already holds.

Fingerprints are stored, so the value for a given match must never change.
"""

import hashlib
import json

from nardi.game.match import Match
from nardi.game.moves.play import Play
from nardi.game.rules.options import FIRST_RELEASE_OPTIONS, Rules, later_options

# Not every match format records these.
_LEFT_OUT = ("crawford", "jacoby", "beavers", "automatic_doubles")


def fingerprint(match: Match) -> str:
    """The same for one match in any format, whatever the players are called or who comes first."""
    plays = [
        (moment.dice, moment.cube.value, str(action.after))
        for moment, action in match.history()
        if isinstance(action, Play) and action.steps
    ]
    score = sorted(map(float, match.score))
    return _hash([_options(match.rules), match.length, score, plays])


def distinct_fingerprint(plain: str, own_id: str) -> str:
    """For a match that is kept although the library holds another with the same plays."""
    return _hash([plain, own_id])


def _options(rules: Rules) -> list[object]:
    values = rules.games[0].to_dict()
    first = [values[key] for key in FIRST_RELEASE_OPTIONS if key not in _LEFT_OUT]
    return [*first, *later_options(rules)]


def _hash(values: list[object]) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()
