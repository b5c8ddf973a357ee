"""One moment of a game: all that is needed to play on from it."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from nardi.errors import IllegalActionError, IllegalPlayError
from nardi.game import set_up, stakes, transitions
from nardi.game.actions import (
    Accept,
    Action,
    Beaver,
    Decline,
    Double,
    NameDouble,
    Pass,
    Resign,
    Roll,
    Take,
)
from nardi.game.cube import Cube
from nardi.game.dice import FACES, Throw
from nardi.game.due import Decision, Due
from nardi.game.illegal import why_illegal
from nardi.game.kernels.state import BLACK, LADDER, NAME_DOUBLE, PLAY, ROLL, WHITE, States
from nardi.game.legal import LegalPlays, legal_plays
from nardi.game.matching import find_play
from nardi.game.notation import Hop, Renumber, own_numbers, parse_hops
from nardi.game.notebook import draw_in_notebook
from nardi.game.play import Play, Step
from nardi.game.position import Position
from nardi.game.result import Result
from nardi.game.rule_files import Variant, load_rules
from nardi.game.rules import Rules
from nardi.game.scores import Score
from nardi.game.turn import Turn, as_states, pack_state, unpack_state
from nardi.i18n import Message

Numbering = Literal["own", "white"]
"""Each side numbers the points for itself, or both use White's numbers."""

_DECISIONS = {ROLL: Decision.ROLL, PLAY: Decision.PLAY, NAME_DOUBLE: Decision.NAME_DOUBLE}


@dataclass(frozen=True, slots=True, repr=False)
class Moment:
    """Rules, checkers, cube, score and the decision that is due. Immutable and hashable.

    Make one with `start` or `from_position`, and get the next with `after`. Players are 0 and 1
    throughout a match; White is whichever of them moves first in this game.
    """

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

    @classmethod
    def start(
        cls,
        rules: Variant = "backgammon",
        match_length: int = 0,
        score: Score = (0, 0),
        crawford: bool = False,
    ) -> "Moment":
        """A new game, with the opening throw due."""
        rules = load_rules(rules)
        moment = cls(rules, Position.start(rules), opening=True)
        return moment.replace(match_length=match_length, score=score, crawford=crawford)

    @classmethod
    def from_position(
        cls,
        rules: Variant,
        position: Position | str,
        dice: Throw | str | None = None,
        *,
        player: int = 0,
        colour: int | None = None,
        cube: Cube = Cube(),  # noqa: B008
        match_length: int = 0,
        score: Score = (0, 0),
        crawford: bool = False,
        doubled: bool = False,
        rolls: tuple[int, int] | None = None,
    ) -> "Moment":
        """The mover is about to roll, has rolled `dice`, or has `doubled`.

        Left out, `colour` and `rolls` (made so far by the mover and the opponent, which only
        matter where ladders begin late) are guessed from who has left the start.
        """
        rules = load_rules(rules)
        if isinstance(position, str):
            position = Position.parse(position, rules)
        position.check(rules)
        colour = set_up.likely_colour(rules, position) if colour is None else colour
        turn = set_up.first_turn(rules, position, colour, rolls)
        moment = cls(rules, position, player, colour, turn, cube, match_length, score, crawford)
        moment = transitions.settled(set_up.checked(moment))
        moment = moment.after(Double()) if doubled else moment
        return moment if dice is None else moment.after(Roll(dice))  # type: ignore[arg-type]

    @classmethod
    def from_state(cls, rules: Rules, state: States) -> "Moment":
        """The reverse of `state`: money play with the cube in the middle, White as player 0."""
        position, colour, turn = unpack_state(state.tobytes())
        turn = turn._replace(why=transitions.why_of(rules, position, turn))
        return set_up.checked(transitions.settled(cls(rules, position, colour, colour, turn)))

    def replace(self, **fields: Any) -> "Moment":
        """This moment with some fields changed, and checked again."""
        return set_up.checked(dataclasses.replace(self, **fields))

    def with_players_swapped(self) -> "Moment":
        """The same moment, with player 0 called 1 and player 1 called 0."""
        return set_up.with_players_swapped(self)

    def after(self, action: Action) -> "Moment":
        """The moment that an action leads to. Raises `IllegalActionError` if it is not allowed."""
        return transitions.after(self, action)

    @property
    def due(self) -> Due:
        if self.result:
            return Due(Decision.NONE, self.player)
        if self.resignation:
            return Due(Decision.RESIGNATION, 1 - self.resignation.player)
        if self.doubled:
            return Due(Decision.TAKE, 1 - self.player)
        if self.opening:
            return Due(Decision.OPENING_ROLL, self.player)
        phase, dice, throw, _, why = self.turn
        return Due(_DECISIONS[phase], self.player, dice, why, ladder=throw == LADDER)

    @property
    def is_over(self) -> bool:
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
    def can_double(self) -> bool:
        """Whether the mover may double now, and has points to gain by it."""
        return stakes.why_no_double(self) is None and not stakes.cube_is_dead(self)

    @property
    def can_beaver(self) -> bool:
        return self.due.kind is Decision.TAKE and self.rules.beavers and self.match_length == 0

    def resignations(self, player: int) -> tuple[Resign, ...]:
        """What a player may offer: every loss that is still possible."""
        return tuple(Resign(player, points) for points in stakes.possible_losses(self, player))

    @property
    def legal_plays(self) -> tuple[Play, ...]:
        """One play for each distinct result; none if the dice cannot be played or none are due."""
        return self._legal.plays if self.due.kind is Decision.PLAY else ()

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """The answers to the decision that is due. Resigning is apart: see `resignations`."""
        match self.due.kind:
            case Decision.OPENING_ROLL | Decision.ROLL:
                return (Roll(), Double()) if self.can_double else (Roll(),)
            case Decision.PLAY:
                return self.legal_plays or (Play((), self.position),)
            case Decision.TAKE:
                return (Take(), Pass(), Beaver()) if self.can_beaver else (Take(), Pass())
            case Decision.NAME_DOUBLE:
                return tuple(NameDouble(die) for die in FACES)
            case Decision.RESIGNATION:
                return Accept(), Decline()
            case Decision.NONE:
                return ()

    def parse_play(self, text: str, numbering: Numbering = "own") -> Play:
        """The legal play that notation means.

        Raises `NotationError`, `IllegalPlayError` with the reason, or `AmbiguousPlayError`.
        """
        renumber = self.renumber(numbering)
        return find_play(self._legal, parse_hops(text, renumber), renumber)

    def renumber(self, numbering: Numbering) -> Renumber:
        """From the mover's numbers to those of a numbering, and back; see `Play.notation`."""
        if numbering == "white" and self.colour == BLACK:
            return self.rules.opposing_point
        return own_numbers

    def next_steps(self, steps: Iterable[Step] = ()) -> tuple[Step, ...]:
        """The steps that can follow these in a legal play; none once they are a whole play."""
        legal = self._legal
        onward = legal.steps(self._walk(steps)[1])
        return tuple(step for step, after in onward.items() if legal.leads_to_end(after))

    def position_after(self, steps: Iterable[Step]) -> Position:
        """The board part of the way through a play."""
        return unpack_state(self._walk(steps)[1])[0]

    def play_from(self, steps: Iterable[Step]) -> Play:
        """The legal play that is made of these steps, in this order."""
        made, state = self._walk(steps)
        if not self._legal.is_end(state):
            raise self._refusal(made)
        return Play(made, unpack_state(state)[0])

    def why_illegal(
        self, steps: Iterable[Sequence[int]], numbering: Numbering = "own"
    ) -> Message | None:
        """Why steps, or (source, target) pairs, are not a whole legal play; None if they are."""
        hops = [Hop(step[0], step[1]) for step in steps]
        return why_illegal(self._legal, hops, self.renumber(numbering))

    @property
    def state(self) -> States:
        """A fresh one-element array of the record that kernels work on."""
        return as_states(pack_state(self.position, self.colour, self.turn))

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values, which `from_dict` reads back."""
        return set_up.to_dict(self)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Moment":
        return set_up.from_dict(cls, data)

    @property
    def _legal(self) -> LegalPlays:
        if self.due.kind is not Decision.PLAY:
            raise transitions.not_due(self)
        return legal_plays(self.rules, pack_state(self.position, self.colour, self.turn))

    def _walk(self, steps: Iterable[Step]) -> tuple[tuple[Step, ...], bytes]:
        legal = self._legal
        made: list[Step] = []
        state = legal.state
        for step in steps:
            allowed = {known[:3]: (known, after) for known, after in legal.steps(state).items()}
            if tuple(step[:3]) not in allowed:
                raise self._refusal([*made, step])
            known, state = allowed[step[0], step[1], step[2]]
            made.append(known)
        return tuple(made), state

    def _refusal(self, steps: Iterable[Step]) -> IllegalActionError:
        return IllegalPlayError(self.why_illegal(steps) or Message("That step needs another die."))

    def _repr_svg_(self) -> str:
        return draw_in_notebook(self)

    def __repr__(self) -> str:
        return f"<Moment {self.rules.id}: {self.position}. {self.due.message}>"
