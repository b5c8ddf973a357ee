"""A match to a number of points, or a money session: one game after another."""

from collections.abc import Iterator, Mapping
from typing import Any

from nardi.game.dice import Dice, SeededDice
from nardi.game.game import Game
from nardi.game.rules.files import Variant, load_rules
from nardi.game.scoring.scores import Score, add_result, crawford_follows, match_winner
from nardi.game.state.moment import Action, Moment
from nardi.game.turn.due import Due


class Match:
    """Rules and a list of actions; the games and the score follow from those.

    A `length` of 0 is a money session, which never ends by itself.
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
        self.rules = load_rules(variant)
        self.length = length
        self.players = players
        self.metadata = dict(metadata or {})
        self.dice = SeededDice(seed) if dice is None else dice
        self.games = [Game(Moment.start(self.rules, length))]

    @property
    def game(self) -> Game:
        """The latest game. A finished one stays here until an action opens the next."""
        return self.games[-1]

    @property
    def moment(self) -> Moment:
        """Where the next action applies: between games, the start of the next."""
        last = self.game.moment
        if not last.is_over or self.is_over:
            return last
        crawford = crawford_follows(self.rules, self.length, last.score, self.score)
        return Moment.start(self.rules, self.length, self.score, crawford)

    @property
    def due(self) -> Due:
        return self.moment.due

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        return self.moment.legal_actions

    @property
    def score(self) -> Score:
        last = self.game.moment
        return add_result(last.score, last.result) if last.result else last.score

    @property
    def winner(self) -> int | None:
        return match_winner(self.length, self.score)

    @property
    def is_over(self) -> bool:
        return self.winner is not None

    @property
    def actions(self) -> tuple[Action, ...]:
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
        """Take back the last action, across games too."""
        action = self.game.pop()
        if len(self.games) > 1 and not self.game.actions:
            self.games.pop()
        return action

    def history(self) -> Iterator[tuple[Moment, Action]]:
        """Each action of every game, with the moment before it."""
        return (pair for game in self.games for pair in game.history())

    def _repr_svg_(self) -> str:
        return self.game._repr_svg_()

    def __repr__(self) -> str:
        length = f"to {self.length}" if self.length else "for money"
        scores = (
            f"{name} {points:g}" for name, points in zip(self.players, self.score, strict=True)
        )
        return f"<Match {self.rules.id} {length}: {', '.join(scores)}>"
