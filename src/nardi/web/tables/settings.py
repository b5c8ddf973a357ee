"""A table's settings, which are fixed when it is made, and the request that makes them."""

import datetime
import secrets
from typing import Literal

from pydantic import BaseModel, Field, JsonValue

from nardi.errors import NardiError
from nardi.formats.ids.reading import read_moment
from nardi.game.committed_dice import new_secret
from nardi.game.state.moment import Moment
from nardi.i18n import Message
from nardi.web.schemas.requests import Body, Length, Level, Name, RulesRequest, Text
from nardi.web.schemas.tables import DiceKind, Opponent


class TimeControl(Body):
    seconds: int = Field(ge=1, le=86_400, description="Each player's time for the whole match.")
    delay: int = Field(0, ge=0, le=3600, description="Free seconds at each turn.")


class Seat(BaseModel):
    owner: str | None  # None is the engine
    name: str
    wants_help: bool = False


class TableSettings(BaseModel):
    """Stored as JSON with each table, so a new field needs a default."""

    format: Literal[1] = 1
    rules: dict[str, JsonValue]
    length: int
    single_game: bool = False  # one game with a live cube, kept as a money game of length 0
    start: dict[str, JsonValue] | None
    opponent: Opponent
    level: str | None
    dice: DiceKind
    clock: TimeControl | None
    seats: list[Seat | None]
    opened: int
    listed: bool = False
    rated: bool = False
    tournament: str | None = None
    date: str = Field(default_factory=lambda: datetime.date.today().isoformat())
    seed: str = Field(default_factory=new_secret, repr=False)
    invite: str = Field(default_factory=lambda: secrets.token_urlsafe(16), repr=False)

    @property
    def shown_length(self) -> int:
        return 1 if self.single_game else self.length

    @property
    def bans_help(self) -> bool:
        return self.rated or self.tournament is not None

    def for_rematch(self, seats: list[Seat | None], now: int) -> "TableSettings":
        """A rematch is private: not listed, not rated, and in no tournament."""
        private = {"listed": False, "rated": False, "tournament": None}
        return self.model_copy(update=private).for_another_table(seats, now)

    def for_another_table(self, seats: list[Seat | None], now: int) -> "TableSettings":
        same = self.model_dump(exclude={"seats", "opened", "date", "seed", "invite"})
        return TableSettings(**same, seats=seats, opened=now)


class TableRequest(RulesRequest):
    length: Length = Field(1, description="1 is a single game, and 0 a money session.")
    opponent: Opponent = "engine"
    level: Level = "expert"
    name: Name = ""
    opponent_name: Name = Field("", description="For two at one screen.")
    dice: DiceKind = "fair"
    clock: TimeControl | None = None
    help: bool = Field(False, description="I agree to engine help in a game with a friend.")
    cube: bool | None = Field(
        None,
        description="Play a single game with a live cube. By default, if `options` names a cube.",
    )
    position: Text | None = Field(None, description="Play on from here, at its score.")
    listed: bool = Field(False, description="Let anybody take the free seat, and then watch.")
    rated: bool = Field(False, description="Count it for the ladder. The friend must agree.")

    def settings(self, owner: str, now: int) -> TableSettings:
        start = self.start()
        if (self.listed or self.rated) and self.opponent != "friend":
            raise NardiError(Message("Only a game with another person can be listed or rated."))
        if self.rated and (start or self.length == 0):
            raise NardiError(Message("A money session or a set position cannot be rated."))
        rules = start.match_rules if start else self.rules()
        asks_for_cube = "cube" in self.options if self.cube is None else self.cube
        single_game = asks_for_cube and not start and self.length == 1 and rules.cube != "none"
        opposite = {
            "engine": Seat(owner=None, name=f"Nardi ({self.level})"),
            "local": Seat(owner=owner, name=self.opponent_name or "Player 2"),
            "friend": None,
        }
        host = Seat(
            owner=owner, name=self.name or "Player 1", wants_help=self.help and not self.rated
        )
        return TableSettings(
            rules=rules.to_dict(),
            length=start.match_length if start else 0 if single_game else self.length,
            single_game=single_game,
            start=start.to_dict() if start else None,
            opponent=self.opponent,
            level=self.level if self.opponent == "engine" else None,
            dice=self.dice,
            clock=self.clock,
            seats=[host, opposite[self.opponent]],
            opened=now,
            listed=self.listed,
            rated=self.rated,
        )

    def start(self) -> Moment | None:
        """The moment to play on from, if it is not the start of a game."""
        if self.position is None or self.position.strip().lower() == "start":
            return None
        start = read_moment(self.position, self.rules())
        if start.is_over:
            raise NardiError(Message("The game is over."))
        return start
