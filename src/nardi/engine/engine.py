"""The engine as its users see it: moments in, actions and advice out."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from numbers import Integral, Real
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nardi.arguments import expect
from nardi.engine import handicap
from nardi.engine.advice import Chances, CubeAdvice, Evaluation, RankedDouble, RankedPlay
from nardi.engine.cube.model import PRESENT
from nardi.engine.cube.payoffs import sign_of
from nardi.engine.cube.pricing import stakes_at
from nardi.engine.evaluation.evaluator import Evaluator
from nardi.engine.evaluation.network import Network
from nardi.engine.evaluation.registry import distance
from nardi.engine.levels import find_level
from nardi.engine.search import ranking
from nardi.engine.search.cube_action import cube_advice
from nardi.engine.search.expectimax import Search
from nardi.engine.search.luck import luck_of_roll
from nardi.engine.search.terminal import accepts, certain_loss, final_evaluation, opening_evaluation
from nardi.errors import IllegalActionError, IllegalPlayError, NardiError, quoted
from nardi.game.game import Game
from nardi.game.match import Match
from nardi.game.moves.legal import LegalPlays, legal_plays
from nardi.game.moves.play import Play
from nardi.game.rules.files import Variant, load_rules
from nardi.game.state.actions import Accept, Decline, Double, Resign, Roll
from nardi.game.state.moment import Action, Moment
from nardi.game.state.transitions import not_due
from nardi.game.turn.due import Decision, Why
from nardi.parallel import open_executor

Situation = Game | Match | Moment


class Engine:
    """Plays and judges one game at one level. Threads may share it.

    `plies` replaces the level's depth. `weights` is a network's file. `seed` fixes the mistakes
    of the weaker levels. With `cubeless`, all is judged for money as if the cube could never be
    turned again. Deep searches use `jobs` cores; None is all of them.

    Each method takes a `Game`, a `Match` or a `Moment`. It raises `IllegalActionError` if another
    kind of decision is due, and `NardiError` for a game that the engine's rules do not fit.
    """

    def __init__(
        self,
        rules: Variant = "backgammon",
        level: str = "master",
        plies: int | None = None,
        weights: Network | Path | str | None = None,
        seed: int | None = None,
        cubeless: bool = False,
        jobs: int | None = 1,
    ) -> None:
        expect(seed, Integral | None, "a seed", "a whole number")
        expect(jobs, Integral | None, "jobs", "a whole number")
        expect(weights, Network | os.PathLike | str | None, "weights", "the path of a file")
        self._level = find_level(level, plies)
        self.rules, self.level, self.plies = load_rules(rules), level, self._level.plies
        self.cubeless, self.jobs = cubeless, jobs
        self._seed = secrets.randbits(64) if seed is None else int(seed) % 2**64
        evaluator = Evaluator(self.rules, weights)
        self.network, self.version = evaluator.network, evaluator.version
        self.notice = evaluator.notice
        """What to tell the user if these rules borrow another game's network; else None."""

    def choose(self, situation: Situation) -> Action:
        """The action for whatever is due: a roll, a play, a cube action, a named double."""
        moment = self._moment(situation)
        match moment.due.kind:
            case Decision.OPENING_ROLL | Decision.ROLL:
                doubles = moment.can_double and not self.cubeless and self.cube(moment).double
                return Double() if doubles else Roll()
            case Decision.PLAY:
                legal = _legal(moment)
                return legal.play(self._rank(moment, legal)[0][0] if legal.count > 1 else 0)
            case Decision.TAKE:
                return self.cube(moment).answer
            case Decision.NAME_DOUBLE:
                return self.rank_doubles(moment)[0].action
            case Decision.RESIGNATION:
                playing_on = self.evaluate(replace(moment, resignation=None)).equity
                stakes = self._search(moment).stakes
                return Accept() if accepts(moment, stakes, playing_on) else Decline()
            case Decision.NONE:
                raise not_due(moment)

    def rank(self, situation: Situation, include: Iterable[Play | str] = ()) -> list[RankedPlay]:
        """Every legal play, the best first; none if the dice cannot be played.

        Those in `include`, as plays or notation, are searched to the full depth. Raises
        `IllegalPlayError` if one of them is not legal.
        """
        moment = self._moment(situation, Decision.PLAY)
        legal = _legal(moment)
        wanted = [_index(legal, play) for play in as_plays(moment, include)]
        if not legal.count:
            return []
        order, prices = self._rank(moment, legal, wanted)
        return [RankedPlay(legal.play(i), *_row(prices, i, moment)) for i in order.tolist()]

    def rank_doubles(self, situation: Situation) -> list[RankedDouble]:
        """The six doubles that a matador may name, the best first."""
        moment = self._moment(situation, Decision.NAME_DOUBLE)
        options = ranking.named_doubles(moment.rules, moment.state)
        stages = self._level.stages
        with self._searching(moment) as search:
            prices = ranking.price(search, options, moment.colour, stages, range(len(options)))
        ranked = [RankedDouble(i + 1, *_row(prices, i, moment)) for i in range(len(options))]
        return sorted(ranked, key=lambda double: (-double.equity, -double.die))

    def cube(self, situation: Situation) -> CubeAdvice:
        """The cube action, seen by the player who is about to roll or has just doubled."""
        moment = self._moment(situation, Decision.ROLL, Decision.TAKE)
        with self._searching(moment) as search:
            advice = cube_advice(search, moment, self._level)
        if strength := self._level.handicap:
            return handicap.misjudged(advice, strength, handicap.noise(self._seed, moment))
        return advice

    def evaluate(self, situation: Situation) -> Evaluation:
        """What the moment is worth to its mover, with the best play by both sides from here."""
        moment = replace(self._moment(situation), resignation=None)
        if moment.is_over or moment.opening:
            judge = final_evaluation if moment.is_over else opening_evaluation
            equity, chances = judge(self._search(moment), moment)
        elif moment.doubled:
            advice = self.cube(moment)
            equity, chances = advice.doubled, advice.chances
        elif len(moment.legal_plays) > 1:
            best = self.rank(moment)[0]
            equity, chances = best.equity, best.chances
        else:
            with self._searching(moment) as search:
                values = search.values(moment.state, self.plies)
            equity = sign_of(moment.colour) * float(values.equities[PRESENT, 0])
            chances = Chances.of(values.chances[0], moment.colour)
        return Evaluation(equity, chances, self.match_chance(moment, equity))

    def match_chance(self, situation: Situation, equity: float) -> float | None:
        """The mover's chance of winning the match that an equity stands for; None for money."""
        moment = self._moment(situation)
        expect(equity, Real, "an equity", "a number")
        scale = self._search(moment).stakes.match_scale
        if scale is None:
            return None
        return min(max(0.5 + sign_of(moment.colour) * (scale[0] - 0.5) + scale[1] * equity, 0), 1)

    def luck(self, situation: Situation, before: Moment | None = None) -> float:
        """What the dice just thrown gained against the average roll, with no look-ahead.

        `before` is the moment before the throw. It only matters where ladders begin late.
        """
        moment = self._moment(situation, Decision.PLAY)
        expect(before, Moment | None, "before", "a Moment")
        if moment.due.why is Why.HANDED_OVER:
            raise IllegalActionError("handed-over dice were not thrown, so they have no luck")
        return luck_of_roll(self._search(moment), moment, before)

    def resignation(self, situation: Situation) -> Resign | None:
        """What the mover should offer instead of rolling: a loss whose size is certain."""
        return certain_loss(self._moment(situation))

    def _rank(
        self, moment: Moment, legal: LegalPlays, include: Iterable[int] = ()
    ) -> tuple[NDArray[np.intp], ranking.Prices]:
        played = legal.ends()
        options = ranking.next_states(moment.rules, played)
        with self._searching(moment) as search:
            prices = ranking.price(search, options, moment.colour, self._level.stages, [*include])
        if strength := self._level.handicap:
            bias = handicap.bias(moment, played, handicap.noise(self._seed, moment))
            prices.equities[:] += strength * bias
        return ranking.best_first(prices.equities, played), prices

    def _search(self, moment: Moment) -> Search:
        return Search(moment.rules, self.network, stakes_at(moment, self.network, self.cubeless))

    @contextmanager
    def _searching(self, moment: Moment) -> Iterator[Search]:
        with open_executor(self.jobs) as pool:
            yield replace(self._search(moment), pool=pool)

    def _moment(self, situation: Situation, *due: Decision) -> Moment:
        expect(situation, Situation, "what the engine judges", "a Game, a Match or a Moment")
        moment = situation if isinstance(situation, Moment) else situation.moment
        if moment.rules != self.rules and distance(moment.rules, self.rules):
            differences = ", ".join(moment.rules.differences(self.rules))
            raise NardiError(
                f"this engine plays {self.rules.id}; the game differs in {differences}"
            )
        if due and moment.due.kind not in due:
            raise not_due(moment)
        return moment

    def __repr__(self) -> str:
        return f"<Engine {self.rules.id}: {self.level}, {self.version}>"


def _legal(moment: Moment) -> LegalPlays:
    return legal_plays(moment.rules, moment.state.tobytes())


def as_plays(moment: Moment, plays: Iterable[Play | str]) -> list[Play]:
    """Plays from a list of plays or of notation. One play may also stand alone."""
    expect(plays, Iterable | Play, "plays", "a list of plays or of their notation")
    given = [plays] if isinstance(plays, str | Play) and plays else plays
    return [play if isinstance(play, Play) else moment.parse_play(play) for play in given]


def _index(legal: LegalPlays, play: Play) -> int:
    index = legal.index(play.after)
    if index is None:
        raise IllegalPlayError(f"{quoted(play)} is not a legal play here")
    return index


def _row(prices: ranking.Prices, index: int, moment: Moment) -> tuple[float, Chances, int]:
    chances = Chances.of(prices.chances[index], moment.colour)
    return float(prices.equities[index]), chances, int(prices.plies[index])
