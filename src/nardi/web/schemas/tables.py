"""What the server says about a table: its views, and the messages on its socket."""

from typing import Literal

from typing_extensions import TypedDict

from nardi.game.committed_dice import Need, Proof, ProofEntry
from nardi.game.rules.options import RuleOptions
from nardi.web.schemas.actions import LineView
from nardi.web.schemas.moments import MomentView
from nardi.web.schemas.screens import Occasion, Screen

Opponent = Literal["engine", "local", "friend"]
DiceKind = Literal["fair", "typed"]
Status = Literal["waiting", "playing", "over"]
Reason = Literal["played", "time", "left", "abandoned", "ended"]


class Outcome(TypedDict):
    winner: int | None
    reason: Reason


class PlayerView(TypedDict):
    name: str
    engine: str | None


class RematchView(TypedDict):
    offers: list[bool]
    table: str | None


class TimeControlView(TypedDict):
    seconds: int
    delay: int


class ClockView(TypedDict):
    """In milliseconds, at the time of sending."""

    left: list[int]
    running: int | None
    delay_left: int


class StateView(TypedDict):
    """What changes at a table, and is the same for every viewer."""

    seq: int
    ply: int
    status: Status
    players: list[PlayerView | None]
    score: tuple[float, float]
    game: int
    awaited: list[int]
    throwing: bool
    heads: list[str | None]
    needs: list[Need | None]
    help: bool
    help_votes: list[bool]
    clock: ClockView | None
    claim_in: int | None
    rematch: RematchView
    outcome: Outcome | None
    seed: str | None


class TableView(TypedDict):
    id: str
    opponent: Opponent
    level: str | None
    length: int
    dice: DiceKind
    clock: TimeControlView | None
    name: str
    variant: str
    options: RuleOptions
    terms: list[str]
    rated: bool
    tournament: str | None
    help_banned: bool
    you: list[int]
    invite: str | None
    watch: str
    local_only: bool
    commitment: str | None
    fresh: bool
    state: StateView
    screen: Screen
    moment: MomentView
    log: list[LineView]
    proof: Proof | None


class TableSummary(TypedDict):
    """`players` has the names as they were given, and `names` has them as they are shown."""

    id: str
    variant: str
    name: str
    opponent: Opponent
    players: list[str | None]
    names: tuple[str, str]
    you: list[int]
    score: tuple[float, float]
    length: int
    terms: list[str]
    status: Status
    winner: int | None
    result: str | None
    updated: int


class EventView(LineView):
    """A line of the log, with the moment after it and what to say while it is shown."""

    moment: MomentView
    caption: str
    occasion: Occasion | None


class Receipt(TypedDict):
    """`repeated` is true if the command changed nothing, as when it had been applied before."""

    seq: int
    repeated: bool


class TableMessage(TypedDict):
    """The whole table: the first message, and again when its terms or the viewer's seat change."""

    type: Literal["table"]
    table: TableView


class ViewersPart(TypedDict, total=False):
    """Only for a socket that asked for screens. `ack` is the key of its own command, now stored."""

    screen: Screen
    ack: str


class UpdateMessage(ViewersPart):
    """What has been added to the log and to the dice proof since the last message."""

    type: Literal["update"]
    events: list[EventView]
    dice: list[ProofEntry]
    state: StateView


class ScreenMessage(TypedDict):
    """The screen has changed with no action. Only a socket that asked for screens gets these."""

    type: Literal["screen"]
    screen: Screen


class PresenceMessage(TypedDict):
    type: Literal["presence"]
    players: tuple[bool, bool]
    spectators: int


class AckMessage(Receipt):
    type: Literal["ack"]
    key: str


class ErrorMessage(TypedDict):
    type: Literal["error"]
    key: str | None
    error: str
    code: str


class PongMessage(TypedDict):
    type: Literal["pong"]


ServerMessage = (
    TableMessage | UpdateMessage | ScreenMessage | PresenceMessage
    | AckMessage | ErrorMessage | PongMessage
)  # fmt: skip
"""Everything that the server sends on a table's socket."""
