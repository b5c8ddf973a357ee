"""One game, from its start to its result."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Self

from nardi.errors import IllegalActionError
from nardi.game.dice import Dice, dice_or_seeded
from nardi.game.moves.play import Play
from nardi.game.position import Position
from nardi.game.rules.files import Variant
from nardi.game.rules.options import Rules
from nardi.game.scoring.result import Result
from nardi.game.state.actions import Roll
from nardi.game.state.moment import Action, Moment
from nardi.game.state.transitions import not_due
from nardi.game.turn.due import Decision, Due


class Game:
    """A first moment and the actions since. A refused action leaves the game as it was.

    `variant` is a game's id, the path of a rule file, `Rules`, or the `Moment` to play on from.
    Rolls come from `dice`, or else from `seed`. Raises `RulesError` for an unknown game.
    """

    def __init__(
        self,
        variant: Variant | Moment = "backgammon",
        seed: int | None = None,
        dice: Dice | None = None,
    ) -> None:
        self.dice = dice_or_seeded(dice, seed)
        self._moments = [variant if isinstance(variant, Moment) else Moment.start(variant)]
        self._actions: list[Action] = []
        self.comments: dict[int, str] = {}
        """Each comment, under the number of actions that come before it."""

    @property
    def start(self) -> Moment:
        """The first moment."""
        return self._moments[0]

    @property
    def moment(self) -> Moment:
        """The present moment."""
        return self._moments[-1]

    @property
    def rules(self) -> Rules:
        """This game's rules."""
        return self.moment.rules

    @property
    def position(self) -> Position:
        """The checkers, with the mover first."""
        return self.moment.position

    @property
    def due(self) -> Due:
        """Who must do what now."""
        return self.moment.due

    @property
    def legal_plays(self) -> tuple[Play, ...]:
        """As `Moment.legal_plays`."""
        return self.moment.legal_plays

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """As `Moment.legal_actions`."""
        return self.moment.legal_actions

    @property
    def is_over(self) -> bool:
        """Whether the game has a result."""
        return self.moment.is_over

    @property
    def result(self) -> Result | None:
        """How the game ended; None while it goes on."""
        return self.moment.result

    @property
    def actions(self) -> tuple[Action, ...]:
        """Every action so far, as recorded."""
        return tuple(self._actions)

    def apply(self, action: Action | str) -> Action:
        """Make an action, or a play given in notation. Returns it as recorded, with its dice.

        Raises `IllegalActionError` if it is not allowed now, and for notation what
        `Moment.parse_play` raises.
        """
        if isinstance(action, str):
            action = self.moment.parse_play(action)
        elif isinstance(action, Roll) and action.dice is None:
            # Checked first, so that a refused roll does not use up a throw.
            if self.due.kind not in (Decision.OPENING_ROLL, Decision.ROLL):
                raise not_due(self.moment)
            action = Roll(self.dice.roll())
        after = self.moment.after(action)
        if isinstance(action, Play) and not _steps_add_up(self.position, action):
            action = next(play for play in self.legal_actions if play == action)
        self._moments.append(after)
        self._actions.append(action)
        return action

    def pop(self) -> Action:
        """Take back the last action. The dice go on as they were, so a new roll may differ.

        Returns that action. Raises `IllegalActionError` if there is none.
        """
        if not self._actions:
            raise IllegalActionError("there is no action to take back")
        self.comments.pop(len(self._actions), None)
        self._moments.pop()
        return self._actions.pop()

    def history(self) -> Iterator[tuple[Moment, Action]]:
        """Each action, with the moment before it."""
        return zip(self._moments[:-1], self.actions, strict=True)

    def copy(self) -> Self:
        """An independent game with the same past. Its dice will throw what these would."""
        return self._copy_with(deepcopy(self.dice))

    __copy__ = copy

    def _copy_with(self, dice: Dice) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), dice=dice)
        twin._moments, twin._actions = [*self._moments], [*self._actions]
        twin.comments = dict(self.comments)
        return twin

    def _repr_svg_(self) -> str:
        return self.moment._repr_svg_()

    def __repr__(self) -> str:
        return f"<Game {self.rules.id}: {self.position}. {self.result or self.due.message}>"


def _steps_add_up(before: Position, play: Play) -> bool:
    """A play is judged by its result alone, but the record must show how it came about."""
    mover = dict(enumerate(before.mover))
    for step in play.steps:
        mover[step.source] = mover.get(step.source, 0) - 1
        mover[step.target] = mover.get(step.target, 0) + 1
    return tuple(mover.values()) == play.after.mover
