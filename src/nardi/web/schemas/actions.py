"""Actions, and the lines that they make in a match's log."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, NotRequired, cast

from typing_extensions import TypedDict

from nardi.formats.ids.nardi_id import nardi_id
from nardi.game.dice import format_dice
from nardi.game.match import Match
from nardi.game.moves.play import Play
from nardi.game.rules.options import Rules
from nardi.game.scoring.result import Ending
from nardi.game.scoring.scores import tidy
from nardi.game.state.actions import Forfeit, IllegalPlay, NameDouble, Resign, Roll
from nardi.game.state.moment import Action, Moment, Numbering, SetUp
from nardi.game.turn.due import Decision, Due, Why
from nardi.i18n import Message
from nardi.web.schemas.numbering import notation

WORDS = {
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

    @property
    def player(self) -> int | None:
        """Who made the action. Nobody makes a set-up, and both make the opening throw."""
        if isinstance(self.action, Resign | Forfeit):
            return self.action.player
        due = self.before.due
        is_nobodys = isinstance(self.action, SetUp) or due.kind is Decision.OPENING_ROLL
        return None if is_nobodys else due.player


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
    """For a play, `dice` are what it was made with, and `mark` says if they were not rolled."""

    ply: int
    game: int
    player: int | None
    action: ActionView
    text: str
    dice: str
    mark: str | None


def lines_of(match: Match) -> Iterator[Line]:
    for number, game in enumerate(match.games):
        moments = [*(before for before, _ in game.history()), game.moment]
        for index, action in enumerate(game.actions):
            yield Line(number, moments[index], action, moments[index + 1])


def line_view(ply: int, line: Line, language: str, numbering: Numbering = "own") -> LineView:
    words = action_words(line, numbering)
    is_play = isinstance(line.action, Play | IllegalPlay)
    mark = _mark(line.before.due) if is_play else None
    return {
        "ply": ply,
        "game": line.game,
        "player": line.player,
        "action": action_view(line.action),
        "text": words if isinstance(words, str) else words.translate(language),
        "dice": format_dice(line.before.dice) if is_play else "",
        "mark": mark.translate(language) if mark else None,
    }


def action_view(action: Action) -> ActionView:
    """An action as a request would give it."""
    if isinstance(action, Play):
        return {"type": "play", "steps": list(action.steps)}
    if isinstance(action, SetUp):
        return {"type": "set_up", "id": nardi_id(action.moment)}
    return cast(ActionView, action.to_dict())


def points_words(points: float) -> Message:
    return Message.plural("{count} point", "{count} points", count=tidy(points))


def resignation_words(rules: Rules, points: int, cube: int) -> Message:
    """What resigning so many points before the cube is called, and what it costs with the cube."""
    ending = Ending.of(rules, points).message
    return Message("{ending}, {points}", ending=ending, points=points_words(points * cube))


def _mark(due: Due) -> Message | None:
    if due.why is Why.HANDED_OVER:
        return Message("handed over")
    return Message("rung") if due.ladder else None


def action_words(line: Line, numbering: Numbering = "own") -> Message | str:
    match action := line.action:
        case Play(steps) if steps:
            return notation(action, line.before, numbering)
        case Play():
            return Message("Cannot move")
        case Roll(dice):
            return "-".join(map(str, dice or ()))
        case NameDouble(die):
            return Message("Names {die}-{die}", die=die)
        case Resign(_, points):
            loss = resignation_words(line.before.rules, points, line.before.cube.value)
            return Message("Offers to resign: {loss}", loss=loss)
        case Forfeit(reason="time"):
            return Message("Loses on time")
        case Forfeit():
            return Message("Forfeits")
    return WORDS[action.type]
