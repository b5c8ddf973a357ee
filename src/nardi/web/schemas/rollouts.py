"""Kept rollouts, as a page lists and follows them."""

from typing_extensions import TypedDict

from nardi.formats.ids.reading import read_moment
from nardi.game.dice import format_dice
from nardi.storage.rollouts import RolloutState, Status
from nardi.storage.schema import Row
from nardi.web.schemas.hints import HintView
from nardi.web.schemas.moments import game_name

MOST_GAMES = (20_736, 5184, 1296)
"""For each choice, by the look-ahead inside the games."""
MOST_PLAYS = 6
MOST_RUNNING = 3
MOST_KEPT = 1000
GAMES_TO_CORRECT = 144
"""Fewer games say less than the search whose verdict they would replace."""


class RolloutView(TypedDict):
    """`played` of `games` are done for each choice. No `plays` means the cube."""

    id: str
    position: str
    name: str
    dice: str
    added: int
    status: Status
    games: int
    played: int
    most_games: int
    plays: list[str]
    plies: int
    truncate: int | None
    seed: int
    engine: str


class RolloutResultView(RolloutView):
    """`hint` has the figures so far, once there are any."""

    hint: HintView | None


class RolloutLimitsView(TypedDict):
    """`games` is by the look-ahead inside the games."""

    games: list[int]
    plays: int
    running: int
    kept: int
    games_to_correct: int


class RolloutsView(TypedDict):
    rollouts: list[RolloutView]
    limits: RolloutLimitsView


LIMITS: RolloutLimitsView = {
    "games": list(MOST_GAMES),
    "plays": MOST_PLAYS,
    "running": MOST_RUNNING,
    "kept": MOST_KEPT,
    "games_to_correct": GAMES_TO_CORRECT,
}


def rollout_view(row: Row, language: str) -> RolloutView:
    state, moment = RolloutState.of(row), read_moment(row.position)
    return {
        "id": row.id,
        "position": row.position,
        "name": game_name(moment.rules.name, language),
        "dice": format_dice(moment.dice),
        "added": row.added,
        "status": row.status,
        "games": row.games,
        "played": row.played,
        "most_games": MOST_GAMES[state.plies],
        "plays": list(state.plays),
        "plies": state.plies,
        "truncate": state.truncate,
        "seed": state.seed,
        "engine": state.engine,
    }
