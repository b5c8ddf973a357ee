"""One moment of a game: all that is needed to play on from it."""

import dataclasses
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from nardi import notebook
from nardi.arguments import expect
from nardi.errors import (
    IllegalActionError,
    IllegalPlayError,
    NardiError,
    NotationError,
    PositionError,
    quoted,
)
from nardi.game.dice import FACES, Throw
from nardi.game.kernels.state import BLACK, OVER, ROLL, STATE, WHITE, States
from nardi.game.moves.find_play import find_play
from nardi.game.moves.illegal import why_illegal
from nardi.game.moves.legal import LegalPlays, build_play, legal_plays
from nardi.game.moves.notation import Hop, Renumber, own_numbers, parse_hops
from nardi.game.moves.play import Play, Step
from nardi.game.moves.step_graph import ROOT, StepTree, step_tree
from nardi.game.position import Position
from nardi.game.rules.files import Variant, load_rules
from nardi.game.rules.options import Rules, suggest
from nardi.game.scoring.cube import Cube
from nardi.game.scoring.scores import Score, add_result, crawford_follows
from nardi.game.sides import BAR
from nardi.game.state import serialisation, stakes, transitions, validation
from nardi.game.state.actions import (
    Accept,
    BaseAction,
    Beaver,
    Decline,
    Double,
    NameDouble,
    Pass,
    PlayerAction,
    Resign,
    Roll,
    Take,
)
from nardi.game.state.snapshot import Snapshot
from nardi.game.turn.due import Decision, Why
from nardi.game.turn.packing import Turn, pack_state, unpack_state
from nardi.i18n import Message

Numbering = Literal["own", "white"]
"""Each side numbers the points for itself, or both use White's numbers."""

AnyStep = TypeVar("AnyStep", bound=Sequence[int])

_FIELDS = [field.name for field in dataclasses.fields(Snapshot)]


@dataclass(frozen=True, slots=True, repr=False)
class Moment(Snapshot):
    """Rules, checkers, cube, score and the decision that is due. Immutable and hashable.

    Make one with `start` or `from_position`, and get the next with `after`. Players are 0 and 1
    throughout a match; White is whichever of them moves first in this game.
    """

    @classmethod
    def start(
        cls,
        rules: Variant = "backgammon",
        match_length: int = 0,
        score: Score = (0, 0),
        crawford: bool = False,
        *,
        place: int = 0,
        starter: int | None = None,
    ) -> "Moment":
        """A new game, with the opening throw due. A `match_length` of 0 is money play.

        With a `starter` there is no opening throw: that player is White, and is to roll. Of a
        mixed match, the game is the one at `place` in its rotation.

        Raises `RulesError` for an unknown game, and `PositionError` for an impossible score.
        """
        rules, mixed = _game_and_match(rules, place)
        player = 0 if starter is None else starter
        moment = cls(
            rules, Position.start(rules), player, opening=starter is None, mixed=mixed, place=place
        )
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
        place: int = 0,
    ) -> "Moment":
        """The mover is about to roll, has rolled `dice`, or has `doubled`.

        Left out, `colour` and `rolls` (made so far by the mover and the opponent, which only
        matter where ladders begin late) are guessed from who has left the start. Of a mixed
        match, the game is the one at `place` in its rotation.

        Raises `PositionError` for a position, cube or score that the rules cannot give,
        `DiceError` for unreadable dice, and `IllegalActionError` for an impossible double.
        """
        rules, mixed = _game_and_match(rules, place)
        if isinstance(position, str):
            position = Position.parse(position, rules)
        expect(position, Position, "a position", "a Position or its text", PositionError)
        if rolls is not None and not validation.is_pair(rolls):
            raise PositionError("rolls must be two numbers: the mover's and the opponent's")
        position.check(rules)
        colour = _likely_colour(rules, position) if colour is None else colour
        turn = _first_turn(rules, position, colour, rolls)
        moment = cls(rules, position, player, colour, turn, cube, match_length, score, crawford)
        moment = dataclasses.replace(moment, mixed=mixed, place=place) if mixed else moment
        moment = transitions.settled(validation.checked(moment))
        moment = moment.after(Double()) if doubled else moment
        return moment if dice is None else moment.after(Roll(dice))  # type: ignore[arg-type]

    @classmethod
    def from_state(cls, rules: Rules, state: States) -> "Moment":
        """The reverse of `state`: money play with the cube in the middle, White as player 0."""
        if getattr(state, "dtype", None) != STATE or state.size != 1:
            raise PositionError("a state is one record, as Moment.state gives it")
        position, colour, turn = unpack_state(state.tobytes())
        turn = turn._replace(why=transitions.why_of(rules, position, turn))
        return validation.checked(transitions.settled(cls(rules, position, colour, colour, turn)))

    def replace(self, **fields: Any) -> "Moment":
        """This moment with some fields changed. Raises `PositionError` if that cannot be."""
        for name in fields.keys() - set(_FIELDS):
            raise PositionError(f"a moment has no {quoted(name)}: {suggest(name, _FIELDS)}")
        return validation.checked(dataclasses.replace(self, **fields))

    def after(self, action: "Action") -> "Moment":
        """The moment that an action leads to. Raises `IllegalActionError` if it is not allowed."""
        if isinstance(action, SetUp):
            return self._set_up(action.moment)
        if not isinstance(action, PlayerAction):
            raise IllegalActionError(f"{quoted(action)} is not an action")
        return transitions.after(self, action)

    def next_game(self) -> "Moment":
        """The start of the game that follows this finished one, at the new score.

        Raises `IllegalActionError` until the game is over, and `PositionError` once the match is.
        """
        if self.result is None:
            raise transitions.not_due(self)
        rules, score = self.match_rules, add_result(self.score, self.result)
        return self.start(
            rules,
            self.match_length,
            score,
            crawford_follows(self.next_rules, self.match_length, self.score, score),
            place=(self.place + 1) % len(rules.games),
            starter=self.result.winner if rules.winner_starts else None,
        )

    @property
    def can_double(self) -> bool:
        """Whether the mover may double now, and has points to gain by it."""
        return stakes.why_no_double(self) is None and not stakes.cube_is_dead(self)

    @property
    def can_beaver(self) -> bool:
        """Whether the double on offer may be answered with a beaver."""
        return stakes.can_beaver(self)

    def resignations(self, player: int) -> tuple[Resign, ...]:
        """What a player may offer: every loss that is still possible."""
        if player not in (0, 1):
            raise IllegalActionError(f"a player is 0 or 1, not {quoted(player)}")
        return tuple(Resign(player, points) for points in stakes.possible_losses(self, player))

    @property
    def legal_plays(self) -> tuple[Play, ...]:
        """One play for each distinct result; none if the dice cannot be played or none are due."""
        return self._legal.plays if self.due.kind is Decision.PLAY else ()

    @property
    def legal_actions(self) -> tuple["Action", ...]:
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
        expect(text, str, "a play", 'text, such as "8/5 6/5"', NotationError)
        renumber = self.renumber(numbering)
        return find_play(self._legal, parse_hops(text, renumber), renumber)

    def renumber(self, numbering: Numbering) -> Renumber:
        """From the mover's numbers to those of a numbering, and back; see `Play.notation`."""
        if numbering not in ("own", "white"):
            raise NardiError(f'numbering must be "own" or "white", not {quoted(numbering)}')
        if numbering == "white" and self.colour == BLACK:
            return self.rules.opposing_point
        return own_numbers

    def next_steps(self, steps: Iterable[Step] = ()) -> tuple[Step, ...]:
        """The steps that can follow these in a legal play; none once they are a whole play.

        Raises `IllegalPlayError` if one of the given steps is not allowed.
        """
        tree = self._tree
        onward = tree.steps(self._walk(tree, steps)[1])
        return tuple(step for step, after in onward.items() if tree.leads_to_end(after))

    def position_after(self, steps: Iterable[Step]) -> Position:
        """The board part of the way through a play. Raises as `next_steps` does."""
        tree = self._tree
        return tree.position(self._walk(tree, steps)[1])

    def play_from(self, steps: Iterable[Step]) -> Play:
        """The legal play that these steps make. Raises `IllegalPlayError` if they make none."""
        tree = self._tree
        made, node = self._walk(tree, steps)
        if not tree.is_end(node):
            raise self._refusal(made)
        moves = [(step.source, step.die) for step in made]
        return build_play(self.rules, self.position, moves, tree.position(node))

    def why_illegal(
        self, steps: Iterable[Sequence[int]], numbering: Numbering = "own"
    ) -> Message | None:
        """Why steps, or (source, target) pairs, are not a whole legal play; None if they are."""
        hops = [Hop(step[0], step[1]) for step in _checked_steps(steps, 2)]
        return why_illegal(self._tree, hops, self.renumber(numbering))

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values, which `from_dict` reads back."""
        return serialisation.to_dict(self)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Moment":
        """The reverse of `to_dict`. Raises `PositionError` or `RulesError` for damaged data."""
        return serialisation.from_dict(cls, data)

    def _set_up(self, other: "Moment") -> "Moment":
        if self.is_over:
            raise transitions.not_due(self)
        expect(other, Moment, "what is set up", "a Moment", IllegalActionError)
        if self.mixed and other.mixed == self.mixed:
            return dataclasses.replace(
                other, rules=self.mixed.rotation[other.place], mixed=self.mixed
            )
        if other.rules != self.rules:
            raise IllegalActionError(Message("That position belongs to a game with other rules."))
        return dataclasses.replace(other, mixed=self.mixed, place=self.place)

    @property
    def _legal(self) -> LegalPlays:
        return legal_plays(self.rules, self._state_to_play())

    @property
    def _tree(self) -> StepTree:
        return step_tree(self.rules, self._state_to_play())

    def _state_to_play(self) -> bytes:
        if self.due.kind is not Decision.PLAY:
            raise transitions.not_due(self)
        return pack_state(self.position, self.colour, self.turn)

    def _walk(self, tree: StepTree, steps: Iterable[Step]) -> tuple[tuple[Step, ...], int]:
        made: list[Step] = []
        node = ROOT
        for step in _checked_steps(steps, 3):
            allowed = {known[:3]: (known, after) for known, after in tree.steps(node).items()}
            if tuple(step[:3]) not in allowed:
                raise self._refusal([*made, step])
            known, node = allowed[step[0], step[1], step[2]]
            made.append(known)
        return tuple(made), node

    def _refusal(self, steps: Iterable[Step]) -> IllegalActionError:
        return IllegalPlayError(self.why_illegal(steps) or Message("That step needs another die."))

    def _repr_svg_(self) -> str:
        return notebook.draw_board(self)

    def __repr__(self) -> str:
        return f"<Moment {self.rules.id}: {self.position}. {self.due.message}>"


@dataclass(frozen=True)
class SetUp(BaseAction):
    """Go on from another moment of a game with the same rules, or of the same mixed match."""

    type = "set_up"
    moment: Moment


Action = PlayerAction | SetUp
"""Everything that can happen in a game. A match is its rules and a list of these."""

_BY_TYPE = {kind.type: kind for kind in BaseAction.__subclasses__()}


def action_from_dict(data: Mapping[str, Any], rules: Rules) -> Action:
    """The reverse of an action's `to_dict`."""
    try:
        values = {
            key: serialisation.read_action_field(key, data[key], rules)
            for key in data
            if key != "type"
        }
        if "moment" in values:
            values["moment"] = Moment.from_dict(values["moment"])
        action: Action = (Play if data["type"] == "play" else _BY_TYPE[data["type"]])(**values)  # type: ignore[assignment]
    except NardiError:
        raise
    except (KeyError, TypeError, ValueError, AttributeError):
        raise IllegalActionError(f"cannot read the action {quoted(data, 80)}") from None
    return action


def _checked_steps(steps: Iterable[AnyStep], numbers: int) -> list[AnyStep]:
    """The steps, if each begins with at least so many points and dice."""
    expect(steps, Iterable, "steps", "a list of Step", IllegalPlayError)
    given = list(steps)
    for step in given:
        if not (
            isinstance(step, Collection)
            and len(step) >= numbers
            and all(n in range(BAR + 1) for n in list(step)[:numbers])
        ):
            raise IllegalPlayError(f"{quoted(step)} is not a step: parse_play reads notation")
    return given


def _game_and_match(variant: Variant, place: int) -> tuple[Rules, Rules | None]:
    """The rules of one game, and those of the mixed match that it belongs to."""
    rules = load_rules(variant)
    return validation.game_at(rules, place), rules if rules.rotation else None


def _likely_colour(rules: Rules, position: Position) -> int:
    only_opponent_has_moved = position.mover == rules.start != position.opponent
    has_last_roll = rules.last_roll and position.pips[1] == 0
    return BLACK if only_opponent_has_moved or has_last_roll else WHITE


def _first_turn(
    rules: Rules, position: Position, colour: int, rolls: tuple[int, int] | None
) -> Turn:
    """The turn of a mover who is about to roll, unless the game is over."""
    counted = max(rules.ladder_from_roll - 1, 0)
    if rolls is None:
        rolls = (
            counted * (position.mover != rules.start),
            counted * (position.opponent != rules.start),
        )
    rolls = min(rolls[0], counted), min(rolls[1], counted)
    if validation.is_last_roll(rules, position, colour):
        return Turn(rolls=rolls, why=Why.LAST_ROLL)
    return Turn(OVER if 0 in position.pips else ROLL, rolls=rolls)
