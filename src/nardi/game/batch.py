"""Thousands of cubeless games stepped at once, through NumPy arrays."""

import secrets
from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardi.arguments import expect
from nardi.errors import IllegalActionError, NardiError, PositionError
from nardi.game.kernels import stepping
from nardi.game.kernels.chance import new_stream
from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.rolls import FACE_COUNT
from nardi.game.kernels.state import BOARD_SIZE, LADDER, MATADOR, NAME_DOUBLE, States, start_states
from nardi.game.position import Position
from nardi.game.rules.files import Variant, load_rules
from nardi.game.rules.options import Rules
from nardi.game.state.moment import Moment
from nardi.game.turn.packing import as_states, position_of

ACTIONS = stepping.ACTIONS
OBSERVATION_SIZE = 2 * BOARD_SIZE + FACE_COUNT + 8


class GameBatch:
    """`size` games of one variant. Dice are thrown, and rolls that cannot be played are passed.

    Action `6 * (point - 1) + (die - 1)` moves one checker by one die, from a point in the mover's
    numbering (25 is the bar). Action `150 + (die - 1)` names a double. With `restart`, a game
    that ends is replaced at once by a new one; without, it stays as it ended.

    Games begin from the start, or else from `starts`, in turn: positions with the mover about to
    roll, or moments, whose cube and score are left out. Raises `PositionError` if one of those
    is impossible, finished, or of other rules.
    """

    def __init__(
        self,
        variant: Variant,
        size: int,
        seed: int | None = None,
        *,
        restart: bool = True,
        starts: Iterable[Moment | Position | str] | None = None,
    ) -> None:
        expect(size, Integral, "the size of a batch", "a whole number")
        if size < 1:
            raise NardiError(f"a batch holds at least one game, not {size}")
        self.rules = load_rules(variant)
        self.rules.expect_one_game()
        self._packed, self._restarts = pack(self.rules), restart
        self._opens = starts is None
        self._starts = (
            start_states(self.rules.start) if starts is None else _states(self.rules, starts)
        )
        self._games, self._plays = stepping.new_games(size, _stream(seed))
        self.reset()

    def __len__(self) -> int:
        return len(self._games.states)

    @property
    def legal_actions(self) -> NDArray[np.int16]:
        """A row of actions for each game, padded with -1. A view, which the next step changes."""
        return _read_only(self._games.legal)

    @property
    def legal_counts(self) -> NDArray[np.int64]:
        """How many actions each game has; 0 once it is over. A view, like `legal_actions`."""
        return _read_only(self._games.counts)

    @property
    def colours(self) -> NDArray[np.int8]:
        """Who is to act in each game: 0 for White, who moved first, and 1 for Black."""
        return self._games.states["colour"].copy()

    def action_mask(self) -> NDArray[np.bool_]:
        """Whether each of the 156 actions is legal, a row for each game."""
        mask = np.zeros((len(self), ACTIONS + 1), np.bool_)  # the padding lands in the last column
        np.put_along_axis(mask, self._games.legal, True, axis=1)
        return mask[:, :ACTIONS]

    def observe(self) -> NDArray[np.int8]:
        """A row of 66 counts and flags for each game, from the side of the player to act.

        A pinned checker counts as -1.
        """
        states, faces = self._games.states, np.arange(1, FACE_COUNT + 1)
        dice = (states["die"][:, None] == faces) * states["die_count"][:, None]
        dice += states["low_die"][:, None] == faces
        on_head = states["mover"][:, self.rules.head]
        columns = (
            states["mover"],
            states["opponent"],
            dice,
            states["colour"],
            np.maximum(on_head - self._games.floors, 0) * dice.any(axis=1),
            states["handed"],
            states["throw"] == LADDER,
            states["throw"] == MATADOR,
            states["phase"] == NAME_DOUBLE,
            states["mover_rolls"],
            states["opponent_rolls"],
        )
        return np.hstack([column.reshape(len(self), -1) for column in columns], dtype=np.int8)

    def position(self, game: int) -> Position:
        """One game's checkers, the player to act first."""
        expect(game, Integral, "a game", "its number in the batch")
        return position_of(self._games.states[game].tobytes())

    def reset(self, seed: int | None = None) -> None:
        """Begin every game anew. Without a seed, the dice go on from where they were."""
        if seed is not None:
            self._games.stream[:] = _stream(seed)
        self._restart(np.ones(len(self), np.bool_))

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """Take one action in each game. Returns the points that White won, and which are over.

        Raises `IllegalActionError` if any action is illegal, and then no game changes.
        """
        given = np.asarray(actions)
        if given.shape != (len(self),) or given.dtype.kind not in "iu":
            raise IllegalActionError(f"expected one whole number for each of {len(self)} games")
        given = np.array(given, np.int64)
        if (game := stepping.first_illegal(self._games, given)) >= 0:
            raise IllegalActionError(f"action {given[game]} is not legal in game {game}")
        points = np.zeros(len(self), np.int64)
        stepping.act_in_each(self._packed, self._games, self._plays, given, points)
        over = self._games.counts == 0
        if self._restarts:
            self._restart(over)
        return points, over

    def finish_at_random(self) -> NDArray[np.int64]:
        """Play every game to its end by random legal steps, and return White's points."""
        points = np.zeros(len(self), np.int64)
        stepping.finish_each_at_random(self._packed, self._games, self._plays, points)
        if self._restarts:
            self.reset()
        return points

    def _decisions(self) -> tuple[NDArray[np.intp], States, NDArray[np.int64]]:
        """For the engine: the games that go on, their states and their head floors."""
        playing = np.flatnonzero(self._games.counts)
        return playing, self._games.states.take(playing), self._games.floors[playing]

    def _actions(self, games: NDArray[np.intp], steps: NDArray[np.int8]) -> NDArray[np.int64]:
        """For the engine: the actions that are these games' steps, each a source and a die."""
        sources, dice = steps.T.astype(np.int64)
        actions = np.full(len(self), stepping.NO_ACTION)
        first = np.where(sources, (sources - 1) * FACE_COUNT, stepping.STEP_ACTIONS)
        actions[games] = first + dice - 1
        return actions

    def _restart(self, which: NDArray[np.bool_]) -> None:
        stepping.restart(self._packed, self._games, self._plays, self._starts, self._opens, which)


def _states(rules: Rules, starts: Iterable[Moment | Position | str]) -> States:
    given = [starts] if isinstance(starts, Moment | Position | str) else starts
    expect(given, Iterable, "starts", "a list of positions", PositionError)
    moments = [_start(rules, number, start) for number, start in enumerate(given)]
    if not moments:
        raise PositionError("starts is empty: give at least one position")
    for number, moment in enumerate(moments):
        if moment.rules != rules:
            raise PositionError(f"start {number} belongs to a game with other rules")
        if moment.is_over:
            raise PositionError(f"start {number} is a game that is already over")
    return as_states(b"".join(moment.state.tobytes() for moment in moments))


def _start(rules: Rules, number: int, start: Moment | Position | str) -> Moment:
    try:
        return start if isinstance(start, Moment) else Moment.from_position(rules, start)
    except PositionError as error:
        raise PositionError(f"start {number}: {error}") from None


def _stream(seed: int | None) -> NDArray[np.uint64]:
    expect(seed, Real | None, "a seed", "a whole number")
    return new_stream(secrets.randbits(64) if seed is None else int(seed) % 2**64)


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    view = array.view()
    view.flags.writeable = False
    return view
