"""A match to a number of points, or a money session: one game after another."""

from collections.abc import Collection, Iterator, Mapping
from copy import deepcopy
from typing import Any, Self

from nardi.arguments import expect
from nardi.errors import NardiError
from nardi.game.dice import Dice, dice_or_seeded
from nardi.game.game import Game
from nardi.game.rules.files import Variant, load_rules
from nardi.game.rules.options import Rules
from nardi.game.scoring.scores import Score, add_result, match_winner
from nardi.game.state.moment import Action, Moment
from nardi.game.turn.due import Due


class Match:
    """Rules and a list of actions; the games and the score follow from those.

    In a mixed match, `rules` has the rotation, and each game has rules of its own.

    A `length` of 0 is a money session, which never ends by itself. `metadata` holds details
    such as the date and the site, which match files keep. Rolls come from `dice`, or else from
    `seed`. Raises `RulesError` for an unknown game, and `PositionError` for an impossible length.
    """

    def __init__(
        self,
        variant: Variant = "backgammon",
        length: int = 0,
        players: tuple[str, str] = ("Player 1", "Player 2"),
        seed: int | None = None,
        dice: Dice | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> None:
        if isinstance(players, str) or not isinstance(players, Collection) or len(players) != 2:
            raise NardiError('players must be two names, such as ("Ann", "Bob")')
        expect(metadata, Mapping | list | tuple | None, "metadata", "a mapping")
        self.rules = load_rules(variant)
        self.length = length
        self.players = players
        self.metadata = dict(metadata or {})
        self.dice = dice_or_seeded(dice, seed)
        self.games = [Game(Moment.start(self.rules, length))]

    def rules_of_game(self, index: int) -> Rules:
        """The rules of each game, counted from 0. They differ from `rules` in a mixed match."""
        expect(index, int, "a game", "its number, counted from 0")
        ahead = index - len(self.games) + 1
        if index >= 0 >= ahead:
            return self.games[index].rules
        return self.rules.games[(self.game.moment.place + ahead) % len(self.rules.games)]

    @property
    def game(self) -> Game:
        """The latest game. A finished one stays here until an action opens the next."""
        return self.games[-1]

    @property
    def moment(self) -> Moment:
        """Where the next action applies: between games, the start of the next."""
        last = self.game.moment
        return last.next_game() if last.is_over and not self.is_over else last

    @property
    def due(self) -> Due:
        """Who must do what now."""
        return self.moment.due

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """As `Moment.legal_actions`."""
        return self.moment.legal_actions

    @property
    def score(self) -> Score:
        """Each player's points, with the latest game's once it is over."""
        last = self.game.moment
        return add_result(last.score, last.result) if last.result else last.score

    @property
    def winner(self) -> int | None:
        """The player who has won the match, 0 or 1; None until then, and in a money session."""
        return match_winner(self.length, self.score)

    @property
    def is_over(self) -> bool:
        """Whether the match has a winner."""
        return self.winner is not None

    @property
    def actions(self) -> tuple[Action, ...]:
        """Every action of every game, as recorded."""
        return tuple(action for game in self.games for action in game.actions)

    def apply(self, action: Action | str) -> Action:
        """As `Game.apply`, opening the next game when one is needed."""
        game = Game(self.moment) if self.game.is_over and not self.is_over else self.game
        game.dice = self.dice
        recorded = game.apply(action)
        if game is not self.game:
            self.games.append(game)
        return recorded

    def pop(self) -> Action:
        """As `Game.pop`, across games too."""
        action = self.game.pop()
        if len(self.games) > 1 and not self.game.actions:
            self.games.pop()
        return action

    def history(self) -> Iterator[tuple[Moment, Action]]:
        """Each action of every game, with the moment before it."""
        return (pair for game in self.games for pair in game.history())

    def copy(self) -> Self:
        """An independent match with the same past. Its dice will throw what these would."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), dice=deepcopy(self.dice), metadata=deepcopy(self.metadata))
        twin.games = [game._copy_with(twin.dice) for game in self.games]
        return twin

    __copy__ = copy

    def _repr_svg_(self) -> str:
        return self.game._repr_svg_()

    def __repr__(self) -> str:
        length = f"to {self.length}" if self.length else "for money"
        scores = (
            f"{name} {points:g}" for name, points in zip(self.players, self.score, strict=True)
        )
        return f"<Match {self.rules.id} {length}: {', '.join(scores)}>"
