"""The match equity table that the engine plays by."""

from nardi.analysis.study.arguments import check_engine
from nardi.engine.cube.match_equity import match_equities
from nardi.engine.engine import Engine
from nardi.errors import NardiError, quoted

MAX_TABLE_LENGTH = 25


def match_equity_table(
    engine: Engine, length: int, post_crawford: bool = False
) -> dict[tuple[int, int], float]:
    """A player's chance of winning the match as a game begins, for the engine's game.

    The keys are the points that the player and the opponent need, each from 1 to `length`.
    Where one needs 1 point the game is the Crawford game or, with `post_crawford`, a later one.
    The game begins with an opening throw, and in a mixed match it is the first of the rotation.
    Raises `NardiError` for a length that is not from 1 to 25.
    """
    check_engine(engine)
    check_length(length)
    table, needs = match_equities(engine.rules, engine.network), range(1, length + 1)
    return {
        (mine, theirs): table.chance(mine, theirs, bool(post_crawford))
        for mine in needs
        for theirs in needs
    }


def equity_rows(engine: Engine, length: int) -> list[list[float]]:
    """The table as rows of plain JSON values, from 1 point away to `length`."""
    chances, needs = match_equity_table(engine, length), range(1, length + 1)
    return [[round(chances[mine, theirs], 6) for theirs in needs] for mine in needs]


def post_crawford_row(engine: Engine, length: int) -> list[float] | None:
    """The leader's chances after the Crawford game; None where there is no such game."""
    if not engine.rules.crawford or engine.rules.cube == "none":
        return None
    chances = match_equity_table(engine, length, post_crawford=True)
    return [round(chances[1, theirs], 6) for theirs in range(1, length + 1)]


def check_length(length: object) -> None:
    """Raise `NardiError` unless this is the length of a match that a table can show."""
    if not isinstance(length, int) or not 1 <= length <= MAX_TABLE_LENGTH:
        raise NardiError(f"length must be from 1 to {MAX_TABLE_LENGTH}, not {quoted(length)}")
