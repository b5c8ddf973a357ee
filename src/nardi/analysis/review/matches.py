"""The review of a whole match: every decision, each player's rating, and the luck."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from nardi.analysis.review.decisions import DecisionReview, Label
from nardi.analysis.review.notebook_view import tables_html
from nardi.analysis.review.ratings import PlayerReview, Rating
from nardi.analysis.review.reviewer import ActionReview, Luck, Reviewer
from nardi.engine.levels import LEVELS
from nardi.errors import NardiError, quoted
from nardi.formats.ids.nardi_id import nardi_id
from nardi.formats.matches.transcript import DETAILS, NOTES
from nardi.game.game import Game
from nardi.game.match import Match
from nardi.game.rules.options import Rules
from nardi.game.scoring.result import Result
from nardi.game.scoring.scores import Score
from nardi.game.state.actions import Roll
from nardi.game.state.moment import SetUp
from nardi.parallel import Pool

FORMAT = 1
"""The version of a review's JSON."""

_FLAGGED_COLUMNS = ("Game", "Turn", "Player", "Played", "Better", "Loss", "Why")


@dataclass(frozen=True, slots=True, repr=False)
class MoveReview:
    """A reviewed decision and its place in a match."""

    game: int
    """An index into the match's games."""
    index: int
    """An index into that game's actions."""
    number: int
    """The number of the turn, counted from 1 through both players' rolls."""
    decision: DecisionReview
    luck: float | None
    """The luck of the roll, in normalised equity; None unless this play directly follows a roll."""
    chance: float
    """Player 0's chance afterwards of winning the match or, in money play, the game."""

    def __repr__(self) -> str:
        return f"<MoveReview game {self.game + 1}, turn {self.number}: {self.decision}>"

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        """Plain JSON values, with the words in `language`."""
        return {
            "game": self.game,
            "index": self.index,
            "number": self.number,
            **self.decision.to_dict(language),
            "luck": None if self.luck is None else round(self.luck, 6),
            "chance": round(self.chance, 6),
        }


@dataclass(frozen=True, repr=False)
class GameReview:
    """The reviewed decisions of one game, and the luck of its rolls."""

    score: Score
    """The score before the game."""
    result: Result | None
    """None if the game is unfinished."""
    moves: tuple[MoveReview, ...]
    rolls: tuple[Luck, ...]
    rules: Rules | None = None
    """This game's own, which in a mixed match are not the match's. `review_match` gives them."""

    @property
    def ratings(self) -> tuple[Rating, Rating]:
        """The ratings of players 0 and 1 in this game alone."""
        decisions = [move.decision for move in self.moves]
        first, second = (Rating.of(d for d in decisions if d.player == each) for each in (0, 1))
        return first, second

    def __repr__(self) -> str:
        score = "-".join(f"{points:g}" for points in self.score)
        flagged = sum(bool(move.decision.label) for move in self.moves)
        return f"<GameReview at {score}: {len(self.moves)} decisions, {flagged} flagged>"

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        """Plain JSON values, with the words in `language`."""
        unfinished = {"winner": None, "points": 0, "kind": None}
        return {
            **(self.result.to_dict() if self.result else unfinished),
            "variant": self.rules.id if self.rules else None,
            "score": list(self.score),
            "ratings": [rating.to_dict() for rating in self.ratings],
            "decisions": [move.to_dict(language) for move in self.moves],
        }


@dataclass(frozen=True, repr=False)
class MatchReview:
    """What `review_match` returns: the games, the players' ratings and the engine's settings."""

    rules: Rules
    length: int
    names: tuple[str, str]
    score: Score
    games: tuple[GameReview, ...]
    standing: float | None
    """Player 0's chance of winning the match where the record ends; None for money."""
    details: dict[str, str]
    notes: tuple[str, ...]
    engine: str
    level: str
    plies: int
    recheck: bool

    @property
    def moves(self) -> Iterator[MoveReview]:
        """Every decision of every game, in order."""
        return (move for game in self.games for move in game.moves)

    @property
    def flagged(self) -> list[MoveReview]:
        """The decisions that have a label: doubtful, error, blunder or illegal."""
        return [move for move in self.moves if move.decision.label]

    @cached_property
    def players(self) -> tuple[PlayerReview, PlayerReview]:
        """The ratings and luck of players 0 and 1."""
        return self._player(0), self._player(1)

    def _player(self, player: int) -> PlayerReview:
        decisions = [move.decision for move in self.moves if move.decision.player == player]
        rolls = [roll for game in self.games for roll in game.rolls]
        own, theirs = (sum(r.worth for r in rolls if r.player == p) for p in (player, 1 - player))
        if self.standing is None:
            result = sum(game.result.net(player) for game in self.games if game.result)
        else:
            result = 1 - self.standing if player else self.standing
        return PlayerReview.of(self.names[player], decisions, (own, theirs), result)

    def __repr__(self) -> str:
        return f"<MatchReview {self._title}>"

    def _repr_html_(self) -> str:
        ratings = [
            (each.name, each.overall, each.checker, each.cube, *(each.labels[k] for k in Label))
            for each in self.players
        ]
        return tables_html(
            self._title,
            [("Player", "PR", "Checker PR", "Cube PR", *map(str.title, Label)), *ratings],
            [_FLAGGED_COLUMNS, *map(self._flagged_row, self.flagged)],
        )

    @property
    def _title(self) -> str:
        length = f"to {self.length}" if self.length else "for money"
        ratings = (f"{quoted(player.name)} PR {player.overall}" for player in self.players)
        return f"{self.rules.id} {length}: {', '.join(ratings)}"

    def _flagged_row(self, move: MoveReview) -> tuple[object, ...]:
        decision = move.decision
        return (
            move.game + 1,
            move.number,
            self.names[decision.player],
            f"{decision.dice} {decision.text(decision.played)}",
            decision.text(decision.best),
            f"{decision.loss:.3f}",
            " ".join(map(str, decision.reasons)),
        )

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        """Plain JSON values, with the words in `language`. The manual lists the keys."""
        graph = (
            {"game": m.game, "index": m.index, "chance": round(m.chance, 6)} for m in self.moves
        )
        return {
            "format": FORMAT,
            "engine": self.engine,
            "level": self.level,
            "plies": self.plies,
            "recheck": self.recheck,
            "variant": self.rules.id,
            "length": self.length,
            "score": list(self.score),
            "details": self.details,
            "notes": list(self.notes),
            "players": [player.to_dict() for player in self.players],
            "games": [game.to_dict(language) for game in self.games],
            "graph": list(graph),
        }


def review_match(
    match: Match,
    level: str = "master",
    plies: int | None = None,
    recheck: bool = True,
    progress: Callable[[int, int], object] | None = None,
    pool: Pool | None = None,
) -> MatchReview:
    """Judge every decision of a match, and rate both players.

    `level` names the engine's level, and `plies` replaces its depth. With `recheck`, errors and
    close cube decisions are searched one ply deeper. At "grandmaster", each decision that loses
    anything at "master" is judged again by short rollouts instead. `progress` is called with the
    number of actions done and their total, and may raise to stop the review. `pool` shares out the
    work.

    Raises `NardiError` for an unknown level, a depth out of range or an argument of a wrong type.
    """
    _check_types(match, level, recheck, progress, pool)
    reviewer = Reviewer(match.rules, level, plies, recheck)
    steps = list(match.history())
    reviewed = []
    for each in (pool or Pool()).map(reviewer.review, steps):
        reviewed.append(each)
        if progress:
            progress(len(reviewed), len(steps))
    remaining = iter(reviewed)
    games = tuple(
        _game_review(number, game, list(islice(remaining, len(game.actions))))
        for number, game in enumerate(match.games)
    )
    return MatchReview(
        rules=match.rules,
        length=match.length,
        names=match.players,
        score=match.score,
        games=games,
        standing=reviewer.standing(match.moment) if match.winner is None else 1 - match.winner,
        details={k: v for k, v in match.metadata.items() if k in DETAILS},
        notes=tuple(_notes(match, reviewer, level)),
        engine=reviewer.engine.version,
        level=reviewer.level,
        plies=reviewer.engine.plies,
        recheck=reviewer.deeper is not None,
    )


def _check_types(
    match: object, level: object, recheck: object, progress: object, pool: object
) -> None:
    for name, value, is_right, wanted in (
        ("match", match, isinstance(match, Match), "a Match, as read_match returns"),
        ("level", level, isinstance(level, str), 'a name such as "master"'),
        ("recheck", recheck, recheck in (True, False, None), "True or False"),
        ("progress", progress, progress is None or callable(progress), "a function"),
        ("pool", pool, pool is None or hasattr(pool, "map"), "a Pool"),
    ):
        if not is_right:
            raise NardiError(f"{name} must be {wanted}, not {type(value).__name__}")


def _game_review(number: int, game: Game, reviewed: list[ActionReview]) -> GameReview:
    moves: list[MoveReview] = []
    rolls: list[Luck] = []
    last_roll_luck = None
    if [type(action) for action in game.actions[-2:]] == [SetUp, Roll]:
        # A position that was saved with its dice: nobody chose not to double, or threw them.
        reviewed = reviewed[:-1]
    for index, each in enumerate(reviewed):
        if each.decision and each.chance is not None:
            is_before_roll = each.decision.kind in ("double", "take")
            turn = len(rolls) + is_before_roll
            moves.append(
                MoveReview(number, index, turn, each.decision, last_roll_luck, each.chance)
            )
        last_roll_luck = each.luck.equity if each.luck else None
        rolls += [each.luck] if each.luck else []
    return GameReview(game.moment.score, game.result, tuple(moves), tuple(rolls), game.rules)


def _notes(match: Match, reviewer: Reviewer, level: str) -> Iterator[str]:
    yield from match.metadata.get(NOTES, "").splitlines()
    if reviewer.engine.notice:
        yield str(reviewer.engine.notice)
    if LEVELS[level].handicap:
        yield f"The {level} level errs on purpose, so this was judged at {reviewer.level}."
    if not match.game.is_over:
        yield f"The last game is unfinished. For advice: nardi hint {nardi_id(match.moment)}"
