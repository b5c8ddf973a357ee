"""Hints, verdicts and rollouts. All are slow, and belong on a worker."""

from collections.abc import Iterable
from functools import lru_cache
from typing import cast

from nardi.analysis.review.decisions import review_decision
from nardi.engine.advice import CubeAdvice, RankedPlay
from nardi.engine.engine import Engine, Situation
from nardi.engine.rollout import RolledCube, Rollout, candidates, rollout_cube, rollout_plays
from nardi.errors import NardiError
from nardi.game.game import Game
from nardi.game.moves.play import Play
from nardi.game.state.actions import Roll, Take
from nardi.game.state.moment import Action, Moment
from nardi.game.turn.due import Decision
from nardi.i18n import Message
from nardi.library.stored_analysis import StoredDecision
from nardi.web.jobs.engines import engine_for
from nardi.web.schemas.cube_action import cube_action_view
from nardi.web.schemas.hints import (
    CubeAdviceView,
    HintView,
    advice_on_cube,
    advice_on_doubles,
    advice_on_plays,
    heading_of,
    read_cube_view,
)
from nardi.web.schemas.reviews import judged_view

MOST_PLAYS = 8


class _Adviser(Engine):
    """Searches the plays that a hint lists to the full depth, as it does a play that is judged.

    Otherwise one play would have a rough price in the list, and another in the tutor's verdict.
    """

    def rank(self, situation: Situation, include: Iterable[Play | str] = ()) -> list[RankedPlay]:
        listed = engine_for(self.rules, "expert").rank(situation)[:MOST_PLAYS]
        ranked = super().rank(situation, [*(each.play for each in listed), *include])
        return sorted(ranked, key=lambda each: each.plies < self.plies)


_adviser_for = lru_cache(maxsize=32)(_Adviser)


def hint(
    moment: Moment, level: str, action: Action | None, language: str, limit: int = MOST_PLAYS
) -> HintView:
    """The engine's advice on what is due, and its verdict on `action`."""
    engine = _adviser_for(moment.rules, level)
    if action is None:
        return _advise(engine, moment, limit, language)
    Game(moment).apply(action)  # refuses what is not allowed
    if review := review_decision(engine, moment, action):
        decision = StoredDecision.model_validate(review.to_dict())
        view = judged_view(decision, heading_of(engine, language), language)
        return with_cube_action(view, moment, language)
    view = _advise(engine, moment, limit, language)
    view["verdict"] = {"loss": 0, "grade": "best", "words": []}
    return view


def with_cube_action(view: HintView, moment: Moment, language: str) -> HintView:
    """A hint with its cube decision put in words, if it has one."""
    if cube := view.get("cube"):
        engine, advice = engine_for(moment.rules, "expert"), read_cube_view(cube)
        stderrs = {Roll: cube.get("no_double_stderr"), Take: cube.get("double_take_stderr")}
        view["cube_action"] = cube_action_view(engine, moment, advice, language, stderrs)
    return view


def _advise(engine: Engine, moment: Moment, limit: int, language: str) -> HintView:
    match moment.due.kind:
        case Decision.PLAY:
            listed = sorted(engine.rank(moment)[:limit], key=lambda each: -round(each.equity, 6))
            return advice_on_plays(engine, moment, listed, language)
        case Decision.ROLL | Decision.TAKE:
            view = advice_on_cube(engine, moment, engine.cube(moment), language)
            return with_cube_action(view, moment, language)
        case Decision.OPENING_ROLL:
            value = engine.evaluate(moment)
            advice = CubeAdvice(value.equity, value.equity, value.chances, 0, available=False)
            view = advice_on_cube(engine, moment, advice, language)
            return with_cube_action(view, moment, language)
        case Decision.NAME_DOUBLE:
            return advice_on_doubles(engine, engine.rank_doubles(moment), language)
    raise _nothing_to_judge(moment)


def roll_out(moment: Moment, plays: list[Play], settings: Rollout, language: str) -> HintView:
    engine = engine_for(moment.rules, "master")
    if moment.due.kind is Decision.PLAY:
        chosen = candidates(engine, moment, plays)
        rolled = rollout_plays(engine, moment, chosen, settings) if chosen else []
        view = advice_on_plays(engine, moment, rolled, language)
    elif moment.due.kind in (Decision.ROLL, Decision.TAKE):
        view = rolled_cube_view(engine, moment, rollout_cube(engine, moment, settings), language)
    else:
        raise _nothing_to_judge(moment)
    view["games"] = settings.games
    return view


def rolled_cube_view(engine: Engine, moment: Moment, cube: RolledCube, language: str) -> HintView:
    view = advice_on_cube(engine, moment, cube.advice, language)
    view["cube"] = cast(CubeAdviceView, {**view["cube"], **cube.to_dict()})
    return with_cube_action(view, moment, language)


def _nothing_to_judge(moment: Moment) -> NardiError:
    return NardiError(Message("There is no play or cube to judge. {due}", due=moment.due.message))
