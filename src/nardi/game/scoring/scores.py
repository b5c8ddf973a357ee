"""Match scores. They are whole numbers, or halves after a draw."""

from nardi.game.rules.options import Rules
from nardi.game.scoring.result import Result

Score = tuple[float, float]

MAX_MATCH = 9999


def tidy(points: float) -> float:
    """Whole points as an int, so that they print and serialise as such."""
    return int(points) if points == int(points) else points


def add_result(score: Score, result: Result) -> Score:
    return tidy(score[0] + result.scored_by(0)), tidy(score[1] + result.scored_by(1))


def match_winner(length: int, score: Score) -> int | None:
    """Players whom a draw brings to the target together play on until one leads."""
    if length == 0 or max(score) < length or score[0] == score[1]:
        return None
    return score.index(max(score))


def crawford_follows(rules: Rules, length: int, before: Score, after: Score) -> bool:
    """Whether a game has left a player, for the first time, needing 1 point or less."""
    return rules.crawford and rules.cube != "none" and max(before) < length - 1 <= max(after)
