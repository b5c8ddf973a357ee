"""The fields of a moment, which the rules in this folder read. `Moment` adds the methods."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self, TypeVar

from nardi.game.kernels.state import LADDER, NAME_DOUBLE, PLAY, ROLL, WHITE, States
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.scoring.cube import Cube
from nardi.game.scoring.result import Result
from nardi.game.scoring.scores import Score
from nardi.game.state.actions import Resign
from nardi.game.turn.due import Decision, Due
from nardi.game.turn.packing import Turn, as_states, pack_state

_DECISIONS = {ROLL: Decision.ROLL, PLAY: Decision.PLAY, NAME_DOUBLE: Decision.NAME_DOUBLE}


@dataclass(frozen=True, slots=True, repr=False)
class Snapshot:
    """Rules, checkers, cube, score and turn, with what follows directly from them."""

    rules: Rules
    position: Position
    player: int = 0  # the mover, whose side comes first in `position`
    colour: int = WHITE  # the mover's
    turn: Turn = Turn()  # noqa: RUF009
    cube: Cube = Cube()  # noqa: RUF009
    match_length: int = 0  # 0 for money
    score: Score = (0, 0)  # by player, before this game
    crawford: bool = False
    opening: bool = False  # it is not yet decided who starts
    doubled: bool = False  # the mover has offered the cube, which still shows the old stake
    resignation: Resign | None = None  # offered, and not yet answered
    result: Result | None = None
    mixed: Rules | None = None  # the rules of the mixed match that this game belongs to
    place: int = 0  # this game's, in the rotation of `mixed`

    @property
    def match_rules(self) -> Rules:
        """The rules of the whole match: those of the mixed match, or else this game's."""
        return self.mixed or self.rules

    @property
    def next_rules(self) -> Rules:
        """The rules of the game that follows this one."""
        games = self.match_rules.games
        return games[(self.place + 1) % len(games)]

    @property
    def due(self) -> Due:
        """Who must do what now."""
        if self.result:
            return Due(Decision.NONE, self.player)
        if self.resignation:
            return Due(Decision.RESIGNATION, 1 - self.resignation.player)
        if self.doubled:
            return Due(Decision.TAKE, 1 - self.player)
        if self.opening:
            return Due(Decision.OPENING_ROLL, self.player)
        return _due_in_turn(self.turn, self.player)

    @property
    def is_over(self) -> bool:
        """Whether the game has a result."""
        return self.result is not None

    @property
    def dice(self) -> tuple[int, ...]:
        """The dice to be played, the higher first; four for a double."""
        return self.turn.dice

    @property
    def white(self) -> int:
        """Which player is White."""
        return self.player ^ self.colour

    @property
    def state(self) -> States:
        """A fresh one-element array of the record that kernels work on."""
        return as_states(pack_state(self.position, self.colour, self.turn))

    def with_players_swapped(self) -> Self:
        """The same moment, with player 0 called 1 and player 1 called 0."""
        other = {0: 1, 1: 0, None: None}
        offer, result = self.resignation, self.result
        return replace(
            self,
            player=1 - self.player,
            cube=Cube(self.cube.value, other[self.cube.owner]),
            score=self.score[::-1],
            resignation=offer and replace(offer, player=1 - offer.player),
            result=result and replace(result, winner=other[result.winner]),
        )


@lru_cache(maxsize=1024)
def _due_in_turn(turn: Turn, player: int) -> Due:
    """Cached, since a table asks dozens of times for each action."""
    phase, dice, throw, _, why = turn
    return Due(_DECISIONS[phase], player, dice, why, ladder=throw == LADDER)


AnySnapshot = TypeVar("AnySnapshot", bound=Snapshot)
