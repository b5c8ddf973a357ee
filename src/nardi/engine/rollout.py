"""Rollouts: pricing plays and cube actions by playing them out.

Games are cut into chunks that depend only on the seed, and are counted in order. So a seed gives
the same figures on any number of cores, even when the rollout stops early.
"""

import math
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from numbers import Integral, Real
from typing import Any

import numpy as np

from nardi.arguments import expect
from nardi.engine.advice import Chances, CubeAdvice
from nardi.engine.cube.payoffs import Reals, sign_of
from nardi.engine.cube.pricing import cubeless_stakes
from nardi.engine.engine import Engine, as_plays, search_at
from nardi.engine.levels import find_level
from nardi.engine.search.cube_action import cube_lines, may_be_doubled
from nardi.engine.search.tally import Tally
from nardi.engine.search.trials import Line, Trials, play_trials
from nardi.errors import NardiError
from nardi.game.moves.play import Play
from nardi.game.state.moment import Moment
from nardi.game.state.transitions import not_due
from nardi.game.turn.due import Decision
from nardi.parallel import Pool

MAX_GAMES = 10**7
MOST_CANDIDATES = 4
CANDIDATE_MARGIN = 0.06
GAMES_BEFORE_STOPPING = 144
CLEARLY_BEHIND = 3.0  # standard errors
_GAMES_A_CHUNK = (72, 12, 3, 1, 1)  # by plies

Progress = Callable[[float], None]
"""Is told what share of the whole work has just been done."""


@dataclass(frozen=True)
class Rollout:
    """How to roll out. The engine that is passed with it says whether the cube is used.

    Raises `NardiError` for a setting that is out of range.
    """

    games: int = 1296
    plies: int = 0  # the look-ahead inside the games
    truncate: int | None = None  # evaluate each game after this many rolls
    stderr: float | None = None  # stop once the standard error is this small
    stop_early: bool = False  # drop a play once it is clearly behind
    seed: int = field(default_factory=lambda: secrets.randbits(32))

    def __post_init__(self) -> None:
        for name in ("games", "plies", "seed"):
            expect(getattr(self, name), Integral, name, "a whole number")
        expect(self.truncate, Real | None, "truncate", "a whole number")
        expect(self.stderr, Real | None, "stderr", "a number")
        find_level("expert", self.plies)
        if not 2 <= self.games <= MAX_GAMES:
            raise NardiError(f"a rollout needs from 2 to {MAX_GAMES:,} games, not {self.games}")
        if self.truncate is not None and self.truncate < 1:
            raise NardiError(f"games can be truncated after 1 roll or more, not {self.truncate}")
        if self.stderr is not None and not self.stderr > 0:
            raise NardiError(f"the standard error to reach must be above 0, not {self.stderr}")
        if self.seed < 0:
            raise NardiError(f"a seed cannot be negative: {self.seed}")


@dataclass(frozen=True)
class RolledPlay:
    """A play's equity for the mover, with its standard error, after so many games."""

    play: Play
    equity: float
    stderr: float
    chances: Chances
    games: int

    def to_dict(self) -> dict[str, Any]:
        return {
            "play": str(self.play),
            "after": str(self.play.after),
            "equity": round(self.equity, 6),
            "stderr": round(self.stderr, 6),
            "games": self.games,
            "chances": self.chances.to_dict(),
        }


@dataclass(frozen=True)
class RolledCube:
    """A cube action by rollout, with the standard errors of its two equities."""

    advice: CubeAdvice
    no_double_stderr: float
    double_take_stderr: float
    games: int

    @property
    def stderr(self) -> float:
        """The larger of the two."""
        return max(self.no_double_stderr, self.double_take_stderr)

    def to_dict(self) -> dict[str, Any]:
        errors = ("stderr", "no_double_stderr", "double_take_stderr")
        figures = {name: round(getattr(self, name), 6) for name in errors}
        return {**self.advice.to_dict(), **figures, "games": self.games}


def candidates(engine: Engine, moment: Moment, wanted: Iterable[Play | str] = ()) -> list[Play]:
    """The plays worth a rollout: the engine's best with those that are `wanted`, or its rivals."""
    plays = as_plays(moment, wanted)
    ranked = engine.rank(moment, plays)
    if plays and ranked:
        return list(dict.fromkeys([ranked[0].play, *plays]))
    close = sum(ranked[0].equity - other.equity < CANDIDATE_MARGIN for other in ranked)
    return [other.play for other in ranked[: min(max(close, 2), MOST_CANDIDATES)]]


def rollout_plays(
    engine: Engine,
    moment: Moment,
    plays: Sequence[Play | str] | None = None,
    settings: Rollout | None = None,
    pool: Pool | None = None,
    progress: Progress | None = None,
) -> list[RolledPlay]:
    """Roll out these plays, or else the engine's `candidates`, all with the same dice.

    Returns them with the best first. Plays may be given as notation. Raises `IllegalPlayError` for
    one that is not legal, and `IllegalActionError` if no play is due.
    """
    _check_arguments(engine, moment, settings, pool, progress)
    chosen = candidates(engine, moment) if plays is None else as_plays(moment, plays)
    settings, lines = settings or Rollout(), _lines(engine, moment, chosen)
    tallies = [Tally(moment.colour)] * len(lines)
    return priced_plays(chosen, _run(lines, tallies, settings, settings.stop_early, pool, progress))


def priced_plays(plays: Sequence[Play], tallies: Sequence[Tally]) -> list[RolledPlay]:
    """What the tallies of these plays come to, the best first."""
    rolled = [
        RolledPlay(play, tally.equity, tally.stderr, tally.chances, tally.games)
        for play, tally in zip(plays, tallies, strict=True)
    ]
    return sorted(rolled, key=lambda one: -one.equity)


def rollout_cube(
    engine: Engine,
    moment: Moment,
    settings: Rollout | None = None,
    pool: Pool | None = None,
    progress: Progress | None = None,
) -> RolledCube:
    """Roll out no double and double, take, for the player who is about to roll or has doubled.

    Where no cube is in play, one set of games serves. Raises `IllegalActionError` at other moments.
    """
    _check_arguments(engine, moment, settings, pool, progress)
    if moment.due.kind not in (Decision.ROLL, Decision.TAKE):
        raise not_due(moment)
    settings, lines = settings or Rollout(), _lines(engine, moment, ())
    tallies = _run(lines, [Tally(moment.colour)] * len(lines), settings, False, pool, progress)
    return priced_cube(engine, moment, settings.plies, tallies)


def priced_cube(engine: Engine, moment: Moment, plies: int, tallies: Sequence[Tally]) -> RolledCube:
    """What the tallies of the cube actions come to."""
    search, (kept, *turned) = search_at(engine, moment), tallies
    if turned:
        taken, taken_stderr = turned[0].equity, turned[0].stderr
    else:
        taken = sign_of(moment.colour) * float(kept.whites_chances @ search.stakes.payoffs[1])
        taken_stderr = kept.stderr * float(np.ptp(search.stakes.cash[:, 1])) / 2
    beavered = turned[1].equity if len(turned) > 1 else None
    available = search.stakes.has_cube and may_be_doubled(moment)
    advice = CubeAdvice(kept.equity, taken, kept.chances, plies, beavered, available)
    return RolledCube(advice, kept.stderr, taken_stderr, kept.games)


def play_next_round(
    engine: Engine,
    moment: Moment,
    plays: Sequence[Play],
    settings: Rollout,
    tallies: Sequence[Tally] = (),
) -> list[Tally]:
    """The tallies after one more chunk of games, so that a rollout can be kept and continued.

    There is a tally for each play or, where no play is due, for each cube action.
    """
    lines = _lines(engine, moment, plays)
    tallies = tallies or [Tally(moment.colour)] * len(lines)
    games = min(tallies[0].games + _GAMES_A_CHUNK[settings.plies], settings.games)
    return _run(lines, tallies, replace(settings, games=games), False, None, None)


def _lines(engine: Engine, moment: Moment, plays: Sequence[Play]) -> list[Line]:
    search = search_at(engine, moment)
    if moment.due.kind in (Decision.ROLL, Decision.TAKE) and not plays:
        return cube_lines(search, moment)
    return [Line(search, moment.after(play).state.tobytes()) for play in plays]


def _check_arguments(
    engine: object, moment: object, settings: object, pool: object, progress: object
) -> None:
    expect(engine, Engine, "engine", "an Engine")
    expect(moment, Moment, "moment", "a Moment, such as game.moment")
    expect(settings, Rollout | None, "settings", "a Rollout, such as Rollout(games=144)")
    expect(pool, Pool | None, "pool", "a Pool")
    if progress is not None and not callable(progress):
        raise NardiError(f"progress must be a function, not {type(progress).__name__}")


def _run(
    lines: Sequence[Line],
    so_far: Sequence[Tally],
    settings: Rollout,
    drop_losers: bool,
    pool: Pool | None,
    progress: Progress | None,
) -> list[Tally]:
    tallies, played = list(so_far), max((tally.games for tally in so_far), default=0)
    running = list(range(len(lines)))
    size = _GAMES_A_CHUNK[settings.plies]
    stages = find_level("expert", settings.plies).choosing_stages

    def chunks() -> Iterator[tuple[int, Trials]]:
        for first in range(played, settings.games, size):
            games = range(first, min(first + size, settings.games))
            for index in running.copy():
                line = lines[index]
                yield index, Trials(line, games, settings.seed, stages, settings.truncate)

    with closing((pool or Pool()).map(_play_numbered, chunks())) as finished:
        for index, results in finished:
            if index not in running:  # workers run ahead, and had started it
                continue
            tallies[index] = tallies[index].plus(results)
            if progress:
                progress(len(results) / (settings.games * len(running)))
            if index == running[-1] and tallies[index].games >= GAMES_BEFORE_STOPPING:
                running[:] = _still_open(running, tallies, settings.stderr, drop_losers)
                if not running:
                    break
    return tallies


def _play_numbered(numbered: tuple[int, Trials]) -> tuple[int, Reals]:
    index, trials = numbered
    results, search = play_trials(trials), trials.line.search
    if search.stakes.match_scale is not None:
        # Players do not avoid a gammon that the score makes free, so such games miscount them.
        plain = replace(search, stakes=cubeless_stakes(search.rules))
        for_money = replace(trials, line=replace(trials.line, search=plain), stages=())
        results[:, 1:] = play_trials(for_money)[:, 1:]
    return index, results


def _still_open(
    running: list[int], tallies: list[Tally], stderr: float | None, drop_losers: bool
) -> list[int]:
    if stderr and all(tallies[index].stderr <= stderr for index in running):
        return []
    if not drop_losers:
        return running
    best = max((tallies[index] for index in running), key=lambda tally: tally.equity)
    rivals = [
        index
        for index in running
        if best.equity - tallies[index].equity
        <= CLEARLY_BEHIND * math.hypot(best.stderr, tallies[index].stderr)
    ]
    return rivals if len(rivals) > 1 else []
