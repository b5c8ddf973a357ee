"""All that one viewer is told at a table. A page draws this, and works nothing out itself."""

from typing import Literal

from typing_extensions import TypedDict

from nardi.game.committed_dice import Need
from nardi.web.schemas.actions import ActionView


class ActCommandView(TypedDict):
    do: Literal["act"]
    ply: int
    action: ActionView


class ReadyCommandView(TypedDict):
    do: Literal["ready"]
    ply: int


class ResignCommandView(TypedDict):
    do: Literal["resign"]
    player: int
    points: int
    stake: int


class LeaveCommandView(TypedDict):
    do: Literal["leave"]
    stake: int


class PlainCommandView(TypedDict):
    do: Literal["claim", "more_time", "rematch"]


CommandView = (
    ActCommandView | ReadyCommandView | ResignCommandView | LeaveCommandView | PlainCommandView
)
ChoiceId = Literal[
    "roll", "double", "take", "pass", "beaver", "accept", "decline", "next_game", "end_session",
    "cancel", "claim", "more_time", "rematch", "resign", "leave",
]  # fmt: skip
InputKind = Literal["play", "dice", "name_double", "invite", "join"]
NoteKind = Literal["away", "claim", "engine", "info", "void"]


class Choice(TypedDict):
    """A button. Send its `command` with a `key`.

    `points` is what is booked if it ends the game. `confirm` is a question to ask first. The
    button appears `after` so many milliseconds.
    """

    id: ChoiceId
    label: str
    command: CommandView
    points: int | None
    confirm: str | None
    primary: bool
    after: int


class Input(TypedDict):
    """A control that is more than a button. At the opening throw, each die has its own prompt."""

    kind: InputKind
    player: int | None
    prompts: list[str]


class Note(TypedDict):
    """It appears `after` so many milliseconds, and goes when its `countdown` reaches zero."""

    kind: NoteKind
    text: str
    after: int
    countdown: int | None


class Occasion(TypedDict):
    """Why the dice are not an ordinary roll. `rungs` are those of a ladder, the current first."""

    title: str
    text: str
    rungs: list[int]


class ResultText(TypedDict):
    title: str
    detail: str


class Screen(TypedDict):
    """`choices` are due now, and `exits` are the ways to give up.

    `need` is what this viewer should give to the dice now. `invitation` is for a viewer who came
    by an invitation link and has no seat.
    """

    prompt: str
    awaited: list[int]
    your_turn: bool
    input: Input | None
    choices: list[Choice]
    exits: list[Choice]
    hint: bool
    need: Need | None
    notes: list[Note]
    occasion: Occasion | None
    result: ResultText | None
    names: tuple[str, str]
    labels: tuple[str | None, str | None]
    invitation: str | None
