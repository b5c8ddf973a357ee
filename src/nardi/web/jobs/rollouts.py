"""The work of a kept rollout: its rounds, its figures, and the verdicts that it replaces."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from nardi.analysis.review.decisions import (
    DecisionReview,
    judge_by_rolled_cube,
    judge_by_rolled_plays,
    with_reasons,
)
from nardi.engine.engine import Engine
from nardi.engine.rollout import (
    RolledPlay,
    Rollout,
    candidates,
    play_next_round,
    priced_cube,
    priced_plays,
)
from nardi.errors import NardiError
from nardi.formats.ids.nardi_id import nardi_id
from nardi.formats.ids.reading import read_moment
from nardi.game.moves.play import Play
from nardi.game.state.moment import Moment
from nardi.game.turn.due import Decision
from nardi.i18n import Message
from nardi.library.errors import NotInLibraryError
from nardi.library.verdicts import replace_verdict, stored_decision
from nardi.storage.database import Database
from nardi.storage.rollouts import RolloutState
from nardi.storage.schema import Row
from nardi.web.jobs.engines import engine_for
from nardi.web.jobs.hints import rolled_cube_view
from nardi.web.schemas.hints import HintView, advice_on_plays


def position_key(moment: Moment) -> str:
    """A double and its answer share their rollouts."""
    return nardi_id(replace(moment, doubled=False))


def new_state(
    moment: Moment, wanted: Sequence[Play], plies: int, truncate: int | None, seed: int
) -> RolloutState:
    """A rollout of these plays; without any, of the engine's candidates or of the cube."""
    engine = _engine(moment)
    if moment.due.kind is Decision.PLAY and moment.legal_plays:
        wanted = wanted or candidates(engine, moment)
    elif moment.due.kind not in (Decision.ROLL, Decision.TAKE):
        raise NardiError(Message("There is no play or cube to roll out here."))
    plays = tuple(map(str, dict.fromkeys(wanted)))
    return RolloutState(
        engine=engine.version, plays=plays, plies=plies, truncate=truncate, seed=seed
    )


def check_network(position: str, state: RolloutState) -> None:
    if _engine(read_moment(position)).version != state.engine:
        raise NardiError(Message("Another network played this rollout. Start a new one."))


def why_unfit(position: str, state: RolloutState, review: DecisionReview) -> Message | None:
    """Why the rollout cannot replace the verdict on this decision; None if it can."""
    if position_key(review.moment) != position:
        return Message("That decision is in another position than this rollout.")
    needed = {review.played.action, review.best.action}
    if review.kind == "play" and not needed <= set(_plays(review.moment, state)):
        return Message("To correct a review, roll out the play that was made and the best one.")
    return None


def next_round(position: str, state: RolloutState, games: int) -> RolloutState:
    check_network(position, state)
    moment = read_moment(position)
    settings = Rollout(games, state.plies, state.truncate, seed=state.seed)
    plays = _plays(moment, state)
    tallies = play_next_round(_engine(moment), moment, plays, settings, state.tallies)
    return state.model_copy(update={"tallies": tuple(tallies)})


def figures(moment: Moment, state: RolloutState, language: str) -> HintView:
    """The rollout so far, as a hint for whoever decides at `moment`."""
    engine = _engine(moment)
    if state.plays:
        view = advice_on_plays(engine, moment, _rolled_plays(moment, state), language)
    else:
        cube = priced_cube(engine, moment, state.plies, state.tallies)
        view = rolled_cube_view(engine, moment, cube, language)
    view["engine"], view["games"] = state.engine, state.tallies[0].games
    return view


def correct_review(database: Database, row: Row) -> None:
    """Replace the verdict that the rollout is for; for a double and its answer, both verdicts.

    A match that has been deleted or changed meanwhile is left alone.
    """
    state = RolloutState.of(row)
    for number in (row.number,) if state.plays else (row.number - 1, row.number, row.number + 1):
        with suppress(NotInLibraryError):
            review = database.read_now(stored_decision, row.owner, row.match_id, number)
            if not why_unfit(row.position, state, review):
                judged, stderrs = _judged(review, state)
                replace_verdict(
                    database, row.owner, row.match_id, number, judged, row.played, stderrs
                )


def _judged(review: DecisionReview, state: RolloutState) -> tuple[DecisionReview, list[float]]:
    """The new review, and the standard errors of its plays."""
    moment, stderrs = review.moment, []
    if state.plays:
        rolled = _rolled_plays(moment, state)
        judged = judge_by_rolled_plays(review, rolled, state.plies)
        by_play = {each.play: each.stderr for each in rolled}
        stderrs = [by_play[c.action] for c in judged.choices if isinstance(c.action, Play)]
    else:
        cube = priced_cube(_engine(moment), moment, state.plies, state.tallies)
        judged = judge_by_rolled_cube(review, cube.advice)
    return with_reasons(engine_for(moment.rules, "expert"), judged), stderrs


def _rolled_plays(moment: Moment, state: RolloutState) -> list[RolledPlay]:
    return priced_plays(_plays(moment, state), state.tallies)


def _plays(moment: Moment, state: RolloutState) -> list[Play]:
    return [moment.parse_play(text) for text in state.plays]


def _engine(moment: Moment) -> Engine:
    return engine_for(moment.rules, "master")
