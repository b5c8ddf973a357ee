"""The engine as its users see it: moments in, actions and advice out."""

import hashlib
import os
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from numbers import Integral, Real
from pathlib import Path
from typing import overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardi.arguments import expect
from nardi.engine import handicap
from nardi.engine.advice import Chances, CubeAdvice, Evaluation, RankedDouble, RankedPlay
from nardi.engine.cube.model import PRESENT
from nardi.engine.cube.payoffs import sign_of
from nardi.engine.cube.pricing import cubeless_stakes, stakes_at
from nardi.engine.evaluation.evaluator import Evaluator
from nardi.engine.evaluation.network import Network
from nardi.engine.evaluation.registry import distance
from nardi.engine.kernels.simd import Floats
from nardi.engine.levels import Stage, find_level
from nardi.engine.search import batches, ranking, short_rollouts
from nardi.engine.search.batches import Evaluations
from nardi.engine.search.cube_action import cube_advice
from nardi.engine.search.expectimax import Search
from nardi.engine.search.luck import luck_of_roll
from nardi.engine.search.terminal import accepts, certain_loss, final_evaluation, opening_evaluation
from nardi.errors import IllegalActionError, IllegalPlayError, NardiError, quoted
from nardi.game.batch import GameBatch
from nardi.game.game import Game
from nardi.game.kernels.options import Options
from nardi.game.kernels.state import States
from nardi.game.match import Match
from nardi.game.moves.legal import LegalPlays, legal_plays
from nardi.game.moves.options import options_of, play_of
from nardi.game.moves.play import Play
from nardi.game.rules.files import Variant, load_rules
from nardi.game.rules.options import Rules
from nardi.game.state.actions import Accept, Decline, Double, Resign, Roll
from nardi.game.state.moment import Action, Moment
from nardi.game.state.transitions import not_due
from nardi.game.turn.due import Decision, Why
from nardi.game.turn.packing import as_states, pack_state
from nardi.parallel import Pool, open_executor

Situation = Game | Match | Moment


class Engine:
    """Plays and judges one game, or the games of a mixed match, at one level. Threads may share it.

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
        if weights:
            self.rules.expect_one_game()
        evaluators = [Evaluator(game, weights) for game in dict.fromkeys(self.rules.games)]
        self._networks = {evaluator.rules: evaluator.network for evaluator in evaluators}
        self.network, self.version = evaluators[0].network, evaluators[0].version
        if self.rules.rotation:
            versions = " ".join(evaluator.version for evaluator in evaluators)
            self.version = f"mixed-{hashlib.sha256(versions.encode()).hexdigest()[:8]}"
        self.notice = next((each.notice for each in evaluators if each.notice), None)
        """What to tell the user if these rules borrow another game's network; else None."""

    def choose(self, situation: Situation) -> Action:
        """The action for whatever is due: a roll, a play, a cube action, a named double."""
        moment = self._moment(situation)
        match moment.due.kind:
            case Decision.OPENING_ROLL | Decision.ROLL:
                doubles = moment.can_double and not self.cubeless and self.cube(moment).double
                return Double() if doubles else Roll()
            case Decision.PLAY:
                options, best = options_of(moment.rules, moment.state), 0
                if len(options.decisions) > 1:
                    prices = self._price(moment, options, self._level.choosing_stages)
                    best = ranking.best_of_each(options, prices)[0]
                return play_of(moment.rules, moment.position, options, best)
            case Decision.TAKE:
                return self.cube(moment).answer
            case Decision.NAME_DOUBLE:
                return self.rank_doubles(moment)[0].action
            case Decision.RESIGNATION:
                judge = copy(self)  # whoever resigns should not wait for rollouts
                judge._level = replace(self._level, short_rollouts=False)
                playing_on = judge.evaluate(replace(moment, resignation=None)).equity
                stakes = search_at(self, moment).stakes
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
        options = options_of(moment.rules, moment.state)
        prices = self._price(moment, options, self._level.stages, wanted)
        order = ranking.best_first(options, prices)
        return [RankedPlay(legal.play(i), *_row(prices, i, moment)) for i in order.tolist()]

    def rank_doubles(self, situation: Situation) -> list[RankedDouble]:
        """The six doubles that a matador may name, the best first."""
        moment = self._moment(situation, Decision.NAME_DOUBLE)
        options = options_of(moment.rules, moment.state)
        everyone = range(len(options.decisions))
        prices = self._price(moment, options, self._level.stages, everyone)
        order = ranking.best_first(options, prices)
        return [RankedDouble(i + 1, *_row(prices, i, moment)) for i in order.tolist()]

    def cube(self, situation: Situation) -> CubeAdvice:
        """The cube action, seen by the player who is about to roll or has just doubled."""
        moment = self._moment(situation, Decision.ROLL, Decision.TAKE)
        with self._searching(moment) as search:
            advice = cube_advice(search, moment, self._level)
            if self._level.short_rollouts:
                advice = short_rollouts.roll_out_cube(search, moment, advice)
        if strength := self._level.handicap:
            return handicap.misjudged(advice, strength, handicap.noise(self._seed, moment))
        return advice

    def evaluate(self, situation: Situation) -> Evaluation:
        """What the moment is worth to its mover, with the best play by both sides from here."""
        moment = replace(self._moment(situation), resignation=None)
        if moment.is_over or moment.opening:
            judge = final_evaluation if moment.is_over else opening_evaluation
            equity, chances = judge(search_at(self, moment), moment)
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
        scale = search_at(self, moment).stakes.match_scale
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
        return luck_of_roll(search_at(self, moment), moment, before)

    def resignation(self, situation: Situation) -> Resign | None:
        """What the mover should offer instead of rolling: a loss whose size is certain."""
        return certain_loss(self._moment(situation))

    @overload
    def choose_many(self, situations: GameBatch) -> NDArray[np.int64]: ...
    @overload
    def choose_many(self, situations: Iterable[Situation]) -> list[Action]: ...
    def choose_many(
        self, situations: GameBatch | Iterable[Situation]
    ) -> NDArray[np.int64] | list[Action]:
        """As `choose`, for many at once. For a `GameBatch`, the actions to give to its `step`."""
        if isinstance(situations, GameBatch):
            playing, options, _ = self._judge_batch(situations, self._level.choosing_stages)
            return situations._actions(playing, options.steps[:, 0])
        moments = self._moments(situations)
        for row, moment in enumerate(moments):
            if moment.is_over:
                raise IllegalActionError(f"moment {row} is a game that is already over")
        actions: dict[int, Action] = {}
        for search, rows, states in self._groups(moments, Decision.PLAY):
            options, _ = batches.best_options(search, states, self._level.choosing_stages)
            for place, row in enumerate(rows):
                actions[row] = play_of(search.rules, moments[row].position, options, place)
        return [actions.get(row) or self.choose(moment) for row, moment in enumerate(moments)]

    def evaluate_many(self, situations: GameBatch | Iterable[Situation]) -> Evaluations:
        """As `evaluate`, for many at once. A game of a batch that is over has a row of NaN.

        In a mixed match, the chances run as far as those of its game with the largest win.
        """
        items = situations if isinstance(situations, GameBatch) else self._moments(situations)
        equities = np.full(len(items), np.nan)
        most = max(game.max_points for game in self._networks)
        chances = np.full((len(items), 2 * most + 1), np.nan, np.float32)
        if isinstance(items, GameBatch):
            playing, _, found = self._judge_batch(items, self._level.stages)
            equities[playing], chances[playing] = found.equities, _widened(found.chances, most)
            return Evaluations(equities, chances)
        for search, rows, states in self._groups(items, Decision.PLAY):
            found = batches.best_options(search, states, self._level.stages)[1]
            equities[rows], chances[rows] = found.equities, _widened(found.chances, most)
        for search, rows, states in self._groups(items, Decision.ROLL):
            found = batches.values_before_rolling(search, states, self.plies)
            equities[rows], chances[rows] = found.equities, _widened(found.chances, most)
        for row in np.flatnonzero(np.isnan(equities)).tolist():
            one = self.evaluate(items[row])
            equities[row], chances[row] = one.equity, _widened(one.chances.by_result, most)
        return Evaluations(equities, chances)

    def _moments(self, situations: Iterable[Situation]) -> list[Moment]:
        expect(situations, Iterable, "a batch", "a GameBatch, or a list of moments")
        return [self._moment(situation) for situation in situations]

    def _groups(
        self, moments: Sequence[Moment], due: Decision
    ) -> Iterator[tuple[Search, list[int], States]]:
        """The moments of one kind that one search can judge together, by their stakes."""
        if not self._level.only_searches:
            return
        groups = defaultdict(list)
        for row, moment in enumerate(moments):
            if moment.due.kind is due:
                network = self._network_for(moment.rules)
                groups[stakes_at(moment, network, self.cubeless), moment.rules].append(row)
        for rows in groups.values():
            group = [moments[row] for row in rows]
            states = as_states(b"".join(pack_state(m.position, m.colour, m.turn) for m in group))
            with self._searching(group[0]) as search:
                yield search, rows, states

    def _judge_batch(
        self, batch: GameBatch, stages: Sequence[Stage]
    ) -> tuple[NDArray[np.intp], Options, Evaluations]:
        """The games that go on, with the best option in each. Batches are played without a cube."""
        self._check_rules(batch.rules)
        if not self._level.only_searches:
            raise NardiError(f"a GameBatch is judged by expert or master, not by {self.level}")
        playing, states, floors = batch._decisions()
        with open_executor(self.jobs) as pool:
            network = self._network_for(batch.rules)
            search = Search(batch.rules, network, cubeless_stakes(batch.rules), pool)
            return playing, *batches.best_options(search, states, stages, floors)

    def _price(
        self,
        moment: Moment,
        options: Options,
        stages: Sequence[Stage],
        include: Collection[int] = (),
    ) -> ranking.Prices:
        with self._searching(moment) as search:
            prices = ranking.price(search, options, stages, include)
            if self._level.short_rollouts:
                short_rollouts.roll_out_options(search, options, prices, include)
        if (strength := self._level.handicap) and moment.due.kind is Decision.PLAY:
            bias = handicap.bias(moment, options.played, handicap.noise(self._seed, moment))
            prices.equities[:] += strength * bias
        return prices

    @contextmanager
    def _searching(self, moment: Moment) -> Iterator[Search]:
        with open_executor(self.jobs) as pool:
            yield search_at(self, moment, pool)

    def _moment(self, situation: Situation, *due: Decision) -> Moment:
        expect(situation, Situation, "what the engine judges", "a Game, a Match or a Moment")
        moment = situation if isinstance(situation, Moment) else situation.moment
        self._check_rules(moment.rules)
        if due and moment.due.kind not in due:
            raise not_due(moment)
        return moment

    def _check_rules(self, rules: Rules) -> None:
        if rules is self.rules or rules in self._networks:
            return
        nearest = self._nearest_game(rules)
        if distance(rules, nearest):
            differences = ", ".join(rules.differences(nearest))
            raise NardiError(
                f"this engine plays {self.rules.id}; the game differs in {differences}"
            )

    def _network_for(self, rules: Rules) -> Network:
        if not self.rules.rotation:
            return self.network
        return self._networks.get(rules) or self._networks[self._nearest_game(rules)]

    def _nearest_game(self, rules: Rules) -> Rules:
        return min(self._networks, key=lambda game: distance(rules, game))

    def __repr__(self) -> str:
        return f"<Engine {self.rules.id}: {self.level}, {self.version}>"


def search_at(engine: Engine, moment: Moment, pool: Pool = Pool()) -> Search:  # noqa: B008
    """A search with the engine's network, for the stakes of this moment."""
    network = engine._network_for(moment.rules)
    return Search(moment.rules, network, stakes_at(moment, network, engine.cubeless), pool)


def _widened(chances: ArrayLike, most: int) -> Floats:
    """Chances of each result, with zeros for the results up to `most` that the game lacks."""
    rows = np.asarray(chances, np.float32)
    lacking = most - rows.shape[-1] // 2
    return np.pad(rows, [(0, 0)] * (rows.ndim - 1) + [(lacking, lacking)]) if lacking else rows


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


def _row(prices: ranking.Prices, index: int, moment: Moment) -> tuple[float, Chances, int, int]:
    chances = Chances.of(prices.chances[index], moment.colour)
    return (
        float(prices.equities[index]),
        chances,
        int(prices.plies[index]),
        int(prices.games[index]),
    )
