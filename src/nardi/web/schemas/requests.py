"""The parts that requests are made of: rules, positions, actions and whole records."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from nardi.engine.levels import LEVELS
from nardi.errors import NardiError, PositionError, quoted
from nardi.formats.ids.reading import MAX_PASTED, read_moment, read_pasted, to_decide, with_dice
from nardi.game.match import Match
from nardi.game.moves.play import Step
from nardi.game.position import NO_PINS, Position
from nardi.game.rules.files import built_in
from nardi.game.rules.options import MAX_ROTATION, Rules
from nardi.game.scoring.cube import Cube
from nardi.game.scoring.scores import MAX_MATCH
from nardi.game.state.actions import Double
from nardi.game.state.moment import Action, Moment, SetUp, action_from_dict
from nardi.game.state.serialisation import COLOURS
from nardi.text import one_line
from nardi.web.config import NAME_LENGTH, RECORD_ACTIONS


def _known_level(level: str) -> str:
    if level not in LEVELS:
        raise ValueError(f"unknown level {quoted(level)}: choose from {', '.join(LEVELS)}")
    return level


Name = Annotated[str, Field(max_length=NAME_LENGTH), AfterValidator(one_line)]
Level = Annotated[str, AfterValidator(_known_level)]
Text = Annotated[str, Field(max_length=2000)]
Player = Annotated[int, Field(ge=0, le=1)]
Point = Annotated[int, Field(ge=0, le=25)]
Length = Annotated[int, Field(ge=0, le=MAX_MATCH)]
Side = Annotated[list[Annotated[int, Field(ge=0, le=99)]], Field(min_length=26, max_length=26)]
Pins = Annotated[list[Annotated[int, Field(ge=1, le=24)]], Field(max_length=24)]
Rotation = Annotated[list[dict[str, bool | int | Text]], Field(max_length=MAX_ROTATION)]
Steps = Annotated[
    list[tuple[Point, Point, int] | tuple[Point, Point, int, bool]], Field(max_length=4)
]


class Body(BaseModel):
    """A misspelt field is an error, since ignoring it would answer another question."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class PlayRequest(Body):
    """A play as its steps, `[source, target, die]`, or as `text` in standard notation."""

    type: Literal["play"]
    steps: Steps = []
    text: Text | None = None
    after: Text | None = Field(None, description="Ignored, so that a play can be sent back as is.")

    def read(self, moment: Moment) -> Action:
        if self.text is not None:
            return moment.parse_play(self.text)
        return moment.play_from(Step(*step) for step in self.steps)


class SetUpRequest(Body):
    type: Literal["set_up"]
    id: Text

    def read(self, moment: Moment) -> Action:
        return SetUp(read_moment(self.id, moment.rules))


class _AsStored(Body):
    def read(self, moment: Moment) -> Action:
        return action_from_dict(self.model_dump(), moment.rules)


class RollRequest(_AsStored):
    type: Literal["roll"]
    dice: tuple[int, int] | None = None


class PlainRequest(_AsStored):
    type: Literal["double", "take", "pass", "beaver", "accept", "decline"]


class NameDoubleRequest(_AsStored):
    type: Literal["name_double"]
    die: int


class ResignRequest(_AsStored):
    type: Literal["resign"]
    player: Player
    points: int = 1


class ForfeitRequest(_AsStored):
    type: Literal["forfeit"]
    player: Player
    points: int = 1
    reason: Name = "forfeit"


class IllegalPlayRequest(_AsStored):
    type: Literal["illegal_play"]
    after: Text


_Decision = PlayRequest | RollRequest | PlainRequest | NameDoubleRequest | ResignRequest
DecisionRequest = Annotated[_Decision, Field(discriminator="type")]
"""What a player may do at a table."""
ActionRequest = Annotated[
    _Decision | SetUpRequest | ForfeitRequest | IllegalPlayRequest, Field(discriminator="type")
]
"""Whatever may stand in a record."""


class RulesRequest(Body):
    variant: Text = Field("backgammon", description="An id from /api/variants.")
    options: dict[str, bool | int | Text | Rotation] = Field({}, max_length=50)

    def rules(self) -> Rules:
        # Never `load_rules`: a visitor must not name a file on the server.
        rules = built_in(self.variant)
        return Rules.from_dict(self.options, rules) if self.options else rules


class PositionRequest(RulesRequest):
    position: str = Field(
        "start",
        max_length=MAX_PASTED,
        description="`start`, position text, or text with a Nardi ID, XGID, OGID or GNU ID in it.",
    )
    sides: tuple[Side, Side] | None = Field(
        None, description="In place of `position`: the mover's and the opponent's 26 counts."
    )
    pinned: tuple[Pins, Pins] | None = Field(
        None, description="With `sides`: where the mover's and the opponent's checkers are pinned."
    )
    player: Player | None = Field(None, description="Which player the mover is.")
    dice: Text | tuple[int, int] | None = None
    match_length: Length | None = None
    score: tuple[float, float] | None = Field(None, description="The mover's first.")
    crawford: bool | None = None
    cube: int | None = None
    owner: Literal["mover", "opponent", "centre"] | None = None
    mover: Literal["white", "black"] | None = None
    doubled: bool = Field(False, description="The mover has doubled, and the answer is due.")
    turn_of: Text | None = Field(
        None,
        description="In place of `dice`: a Nardi ID whose pending dice are kept as they are, "
        "such as handed-over ones or a ladder's rung.",
    )
    match_of: Text | None = Field(
        None, description="A Nardi ID whose mixed match is kept, if its game has these rules."
    )

    def moment(self) -> Moment:
        rules = self.rules()
        moment, _, needs_dice = read_pasted(self._text(rules.games[0]), rules)
        if self.match_of and (other := read_moment(self.match_of)).rules == moment.rules:
            moment = moment.replace(mixed=other.mixed, place=other.place)
        if self.player not in (None, moment.player):
            moment = _with_players_swapped(moment)
        if changes := self._changes(moment):
            moment = moment.replace(**changes)
        if self.doubled and not moment.doubled:
            moment = moment.after(Double())
        if self.turn_of:
            moment = _with_turn_of(moment, read_moment(self.turn_of))
        return to_decide(moment, self.dice or None, None if "cube" in changes else needs_dice)

    def _text(self, rules: Rules) -> str:
        if self.sides is None:
            if self.pinned is not None:
                raise NardiError("pinned goes with sides: in position text a pin is written 18p")
            return self.position
        mover, opponent = ((0, *side[1:]) for side in self.sides)
        mine, theirs = map(frozenset, self.pinned or NO_PINS)
        return str(Position.from_counts(mover, opponent, rules, (mine, theirs)))

    def _changes(self, moment: Moment) -> dict[str, Any]:
        owners = {"mover": moment.player, "opponent": 1 - moment.player, "centre": None}
        owner = owners[self.owner] if self.owner else moment.cube.owner
        value = (
            max(moment.cube.value, 1 if owner is None else 2) if self.cube is None else self.cube
        )
        changes = {
            "match_length": self.match_length,
            "score": self.score and (self.score[::-1] if moment.player else self.score),
            "crawford": self.crawford,
            "cube": Cube(value, owner) if self.owner or self.cube is not None else None,
            "colour": self.mover and COLOURS[self.mover],
        }
        return {name: change for name, change in changes.items() if change is not None}


def _with_turn_of(moment: Moment, other: Moment) -> Moment:
    """Where the position or the rules no longer allow that turn, its dice become a plain roll."""
    try:
        return moment.replace(turn=other.turn)
    except PositionError:
        return with_dice(moment, (other.dice[0], other.dice[-1])) if other.dice else moment


def _with_players_swapped(moment: Moment) -> Moment:
    if moment.result or moment.resignation:
        raise NardiError("player cannot be changed once a game is over or resigned")
    owner = moment.cube.owner
    cube = Cube(moment.cube.value, None if owner is None else 1 - owner)
    return moment.replace(player=1 - moment.player, cube=cube, score=moment.score[::-1])


class RecordRequest(RulesRequest):
    """A match as it was played: its rules and its actions, every roll with its dice."""

    length: Length = Field(1, description="0 is a money session.")
    players: tuple[Name, Name] = ("", "")
    actions: list[ActionRequest] = Field([], max_length=RECORD_ACTIONS)

    def replay(self) -> tuple[Match, NardiError | None]:
        """The match as far as its actions fit, and what is wrong with the next one."""
        names = self.players[0] or "Player 1", self.players[1] or "Player 2"
        match = Match(self.rules(), self.length, names)
        try:
            for request in self.actions:
                if isinstance(request, RollRequest) and request.dice is None:
                    raise NardiError("a roll in a record needs its dice")
                match.apply(request.read(match.moment))
        except NardiError as misfit:
            return match, misfit
        return match, None
