"""The review of a whole match: every decision, each player's rating, and the luck."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from nardi.analysis.review.decisions import DecisionReview, review_decision
from nardi.analysis.review.ratings import PlayerReview
from nardi.analysis.review.reviewer import Finding, Luck, Reviewer
from nardi.formats.ids.nardi_id import nardi_id
from nardi.formats.matches.transcript import DETAILS, NOTES
from nardi.game.game import Game
from nardi.game.match import Match
from nardi.game.rules.options import Rules
from nardi.game.scoring.result import Result
from nardi.game.scoring.scores import Score
from nardi.parallel import Pool

__all__ = ["GameReview", "MatchReview", "MoveReview", "review_decision", "review_match"]

FORMAT = 1


@dataclass(frozen=True, slots=True)
class MoveReview:
    """A decision in its place in a match."""

    game: int
    index: int  # into the game's actions
    number: int  # of the turn, counted from 1 through both players' rolls
    decision: DecisionReview
    luck: float | None  # of the roll that a play is the first to use
    chance: float  # player 0's afterwards: of the match, or for money of the game

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        return {
            "game": self.game,
            "index": self.index,
            "number": self.number,
            **self.decision.to_dict(language),
            "luck": None if self.luck is None else round(self.luck, 6),
            "chance": round(self.chance, 6),
        }


@dataclass(frozen=True)
class GameReview:
    score: Score  # before the game
    result: Result | None
    moves: tuple[MoveReview, ...]
    rolls: tuple[Luck, ...]

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        unfinished = {"winner": None, "points": 0, "kind": None}
        return {
            **(self.result.to_dict() if self.result else unfinished),
            "score": list(self.score),
            "decisions": [move.to_dict(language) for move in self.moves],
        }


@dataclass(frozen=True)
class MatchReview:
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
        return (move for game in self.games for move in game.moves)

    @property
    def flagged(self) -> list[MoveReview]:
        return [move for move in self.moves if move.decision.label]

    @cached_property
    def players(self) -> tuple[PlayerReview, PlayerReview]:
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

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        """Plain JSON values; docs/analysis.md lists them."""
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
    """Judge every decision. With `recheck`, errors and close cube decisions get a deeper look.

    `progress` is told how many actions are done and how many there are, and may raise to stop.
    """
    reviewer = Reviewer(match.rules, level, plies, recheck)
    steps = list(match.history())
    findings = []
    for finding in (pool or Pool()).map(reviewer.examine, steps):
        findings.append(finding)
        if progress:
            progress(len(findings), len(steps))
    remaining = iter(findings)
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


def _game_review(number: int, game: Game, findings: list[Finding]) -> GameReview:
    moves: list[MoveReview] = []
    rolls: list[Luck] = []
    unused_luck = None
    for index, finding in enumerate(findings):
        if finding.decision and finding.chance is not None:
            is_before_roll = finding.decision.kind in ("double", "take")
            turn = len(rolls) + is_before_roll
            moves.append(
                MoveReview(number, index, turn, finding.decision, unused_luck, finding.chance)
            )
        unused_luck = finding.luck.equity if finding.luck else None
        rolls += [finding.luck] if finding.luck else []
    return GameReview(game.moment.score, game.result, tuple(moves), tuple(rolls))


def _notes(match: Match, reviewer: Reviewer, level: str) -> Iterator[str]:
    yield from match.metadata.get(NOTES, "").splitlines()
    if reviewer.engine.notice:
        yield str(reviewer.engine.notice)
    if reviewer.level != level:
        yield f"The {level} level errs on purpose, so this was judged at {reviewer.level}."
    if not match.game.is_over:
        yield f"The last game is unfinished. For advice: nardi hint {nardi_id(match.moment)}"
