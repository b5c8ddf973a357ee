"""A stored analysis: the JSON of `MatchReview.to_dict`, as far as the library reads it.

The text is kept as it was written. A field that is added here needs a default, so that analyses
of earlier releases still open.
"""

from collections.abc import Iterator
from typing import Annotated, Literal, NotRequired

from pydantic import BaseModel, ConfigDict, Field, JsonValue
from typing_extensions import TypedDict

from nardi.i18n import Message
from nardi.library.notices import for_a_page

_Word = Annotated[str, Field(pattern=r"^[^\x00]{0,32}$")]
_Line = Annotated[str, Field(pattern=r"^[^\x00]*$")]


class _Stored(BaseModel):
    model_config = ConfigDict(
        frozen=True, allow_inf_nan=False, json_schema_serialization_defaults_required=True
    )


class StoredMessage(_Stored):
    """A sentence as its English template and values, so that it can be shown in any language."""

    template: str
    params: dict[str, JsonValue]

    @classmethod
    def of(cls, message: Message) -> "StoredMessage":
        return cls(template=message.template, params=message.params)

    def translate(self, language: str) -> str:
        return for_a_page(Message(self.template, **self.params)).translate(language)


class StoredAction(TypedDict):
    """What was or could have been done at a decision."""

    type: Literal["play", "illegal_play", "roll", "double", "take", "pass", "beaver", "name_double"]
    steps: NotRequired[list[tuple[int, int, int, bool]]]
    after: NotRequired[str]
    dice: NotRequired[tuple[int, int] | None]
    die: NotRequired[int]


class StoredChances(TypedDict):
    win: float
    lose: float
    draw: float
    win_at_least: list[float]
    lose_at_least: list[float]


class StoredChoice(_Stored):
    text: _Line
    action: StoredAction
    equity: float
    chances: StoredChances
    stderr: float | None = None


class StoredCube(_Stored):
    double: bool
    take: bool
    too_good: bool
    beaver: bool
    available: bool
    plies: int
    no_double: float
    double_take: float
    double_pass: float
    double_beaver: float | None
    chances: StoredChances


class StoredPlay(_Stored):
    text: str
    action: StoredAction


class StoredReply(_Stored):
    """A roll that separates the play made from the best one, as the opponent plays it after each.

    `swing` is the equity that the best play gains against it. Steps are in the opponent's numbers.
    """

    dice: tuple[int, int]
    swing: float
    to_played: StoredPlay | None
    to_best: StoredPlay | None


class StoredDecision(_Stored):
    id: str
    player: Literal[0, 1]
    kind: Literal["play", "double", "take", "name_double"]
    phase: _Word
    dice: list[int]
    played: StoredChoice
    choices: list[StoredChoice] = Field(min_length=1)
    loss: float
    label: Literal["doubtful", "error", "blunder", "illegal"] | None
    counted: bool
    cube: StoredCube | None
    games: int = 0
    """The size of the rollout that gave this verdict, if one did."""
    reasons: list[StoredMessage]
    ideas: list[_Word] = []
    key_points: list[int] = []
    key_replies: list[StoredReply] = []


class StoredMove(StoredDecision):
    """A decision in its place in a match."""

    game: int
    index: int = 0
    number: int
    luck: float | None
    chance: float


class GameResult(_Stored):
    """`score` is the one before the game. An unfinished game has no `kind`."""

    winner: int | None
    points: int | float
    kind: str | None
    score: tuple[int | float, int | float]


class StoredGame(GameResult):
    decisions: list[StoredMove]


class Rating(_Stored):
    """The decisions that count, the equity lost on them, and the PR that follows."""

    pr: float | None
    decisions: int
    loss: float


class PlayerRating(Rating):
    name: str
    checker_pr: float | None
    cube_pr: float | None
    checker: Rating
    cube: Rating
    phases: dict[str, Rating]
    doubtful: int
    errors: int
    blunders: int
    illegal: int
    luck: float
    result: float
    luck_adjusted: float


class StoredAnalysis(_Stored):
    format: Literal[1]
    engine: _Line = Field(max_length=128)
    level: _Word
    variant: _Line = Field(max_length=80)
    players: tuple[PlayerRating, PlayerRating]
    games: list[StoredGame]
    notices: list[StoredMessage] = []

    def moves(self) -> Iterator[StoredMove]:
        return (move for game in self.games for move in game.decisions)

    @property
    def has_ideas(self) -> bool:
        """False for an analysis of the first release, whose tutor named none."""
        return all("ideas" in move.model_fields_set for move in self.moves())
