"""Actions, and the lines that they make in a match's log."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, NotRequired, cast

from typing_extensions import TypedDict

from nardi.formats.ids.nardi_id import nardi_id
from nardi.game.match import Match
from nardi.game.moves.play import Play
from nardi.game.state.actions import Forfeit, NameDouble, Resign, Roll
from nardi.game.state.moment import Action, Moment, SetUp
from nardi.game.turn.due import Decision
from nardi.i18n import Message

_WORDS = {
    "double": Message("Doubles"),
    "take": Message("Takes"),
    "pass": Message("Passes"),
    "beaver": Message("Beavers"),
    "accept": Message("Accepts"),
    "decline": Message("Plays on"),
    "set_up": Message("Position set up"),
    "illegal_play": Message("Illegal play"),
}


class Line(NamedTuple):
    """One action in its place in a match."""

    game: int
    before: Moment
    action: Action
    after: Moment


class PlayActionView(TypedDict):
    """Each step is its source, its target, its die and whether it hits."""

    type: Literal["play"]
    steps: list[tuple[int, int, int, bool]]
    after: NotRequired[str]


class RollView(TypedDict):
    type: Literal["roll"]
    dice: tuple[int, int] | None


class PlainActionView(TypedDict):
    type: Literal["double", "take", "pass", "beaver", "accept", "decline"]


class NameDoubleView(TypedDict):
    type: Literal["name_double"]
    die: int


class ResignView(TypedDict):
    type: Literal["resign"]
    player: int
    points: int


class ForfeitView(TypedDict):
    type: Literal["forfeit"]
    player: int
    points: int
    reason: str


class IllegalPlayView(TypedDict):
    type: Literal["illegal_play"]
    after: str


class SetUpView(TypedDict):
    type: Literal["set_up"]
    id: str


ActionView = (
    PlayActionView | RollView | PlainActionView | NameDoubleView
    | ResignView | ForfeitView | IllegalPlayView | SetUpView
)  # fmt: skip


class LineView(TypedDict):
    ply: int
    game: int
    player: int | None
    action: ActionView
    text: str


def lines_of(match: Match) -> Iterator[Line]:
    for number, game in enumerate(match.games):
        moments = [*(before for before, _ in game.history()), game.moment]
        for index, action in enumerate(game.actions):
            yield Line(number, moments[index], action, moments[index + 1])


def line_view(ply: int, line: Line, language: str) -> LineView:
    words = _in_words(line.action)
    return {
        "ply": ply,
        "game": line.game,
        "player": _actor(line.before, line.action),
        "action": action_view(line.action),
        "text": words if isinstance(words, str) else words.translate(language),
    }


def action_view(action: Action) -> ActionView:
    """An action as a request would give it."""
    if isinstance(action, Play):
        return {"type": "play", "steps": list(action.steps)}
    if isinstance(action, SetUp):
        return {"type": "set_up", "id": nardi_id(action.moment)}
    return cast(ActionView, action.to_dict())


def _actor(before: Moment, action: Action) -> int | None:
    if isinstance(action, Resign | Forfeit):
        return action.player
    due = before.due
    return None if isinstance(action, SetUp) or due.kind is Decision.OPENING_ROLL else due.player


def _in_words(action: Action) -> Message | str:
    match action:
        case Play(steps):
            return str(action) if steps else Message("Cannot move")
        case Roll(dice):
            return "-".join(map(str, dice or ()))
        case NameDouble(die):
            return Message("Names {die}-{die}", die=die)
        case Resign(_, points):
            return Message("Offers to resign. Points: {points}", points=points)
        case Forfeit(reason="time"):
            return Message("Loses on time")
        case Forfeit():
            return Message("Forfeits")
    return _WORDS[action.type]
