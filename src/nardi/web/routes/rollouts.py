"""A token's own rollouts. They are kept, and can be stopped, continued and extended."""

import secrets
from typing import Annotated

import sqlalchemy as sa
from fastapi import APIRouter, Query
from pydantic import Field
from typing_extensions import TypedDict

from nardi.errors import NardiError
from nardi.formats.ids.reading import read_moment
from nardi.game.state.actions import Double
from nardi.i18n import Message
from nardi.library.verdicts import stored_decision
from nardi.storage import rollouts
from nardi.storage.rollouts import RolloutState
from nardi.storage.schema import Row
from nardi.web.http.auth import Language, Owner
from nardi.web.http.errors import NotFound, TooLarge
from nardi.web.jobs.rollouts import check_network, figures, new_state, position_key, why_unfit
from nardi.web.schemas.requests import Body, PositionRequest, Text
from nardi.web.schemas.rollouts import (
    GAMES_TO_CORRECT,
    LIMITS,
    MOST_GAMES,
    MOST_KEPT,
    MOST_PLAYS,
    MOST_RUNNING,
    RolloutResultView,
    RolloutsView,
    RolloutView,
    rollout_view,
)
from nardi.web.services import Server, Services

router = APIRouter(prefix="/rollouts", tags=["rollouts"])


class ReviewedDecision(Body):
    """A decision of an analysed match in the caller's library."""

    match_id: str = Field(pattern=r"^[\w-]{1,32}$")
    number: int = Field(ge=0, lt=2**31)


class GoalRequest(Body):
    games: int = Field(1296, ge=2, description="For each choice, in all.")
    corrects: ReviewedDecision | None = Field(
        None, description="The verdict that the rollout replaces when it is done."
    )


class NewRolloutRequest(PositionRequest, GoalRequest):
    plays: list[Text] = Field(
        [], max_length=MOST_PLAYS, description="By default, the engine's best few."
    )
    plies: int = Field(0, ge=0, lt=len(MOST_GAMES), description="The look-ahead inside the games.")
    truncate: int | None = Field(None, ge=1, le=999, description="Evaluate after so many rolls.")
    seed: int = Field(default_factory=lambda: secrets.randbits(32), ge=0, lt=2**53)


class RemovedView(TypedDict):
    id: str


@router.post("")
async def start_a_rollout(
    request: NewRolloutRequest, server: Server, owner: Owner, language: Language
) -> RolloutView:
    """Start rolling out some plays or, without dice, the cube. It goes on in the background."""
    moment = request.moment()
    await server.hub.refuse_help_at_own_table(owner, moment)
    plays = [moment.parse_play(text) for text in request.plays]
    settings = request.plies, request.truncate, request.seed
    state = await server.hints.run(new_state, moment, plays, *settings)
    position = position_key(moment)
    await _check_goal(request, position, state, server, owner)
    row = await server.database.write(_add, owner, position, state, request)
    await server.kept_rollouts.take_up_rollouts()
    return rollout_view(row, language)


@router.get("")
async def list_rollouts(
    server: Server,
    owner: Owner,
    language: Language,
    position: Annotated[Text | None, Query(description="Only those of this Nardi ID.")] = None,
) -> RolloutsView:
    """The caller's rollouts, the newest first, without their figures; and the limits."""
    return await server.database.read(_listing, owner, position, language)


@router.get("/{rollout_id}")
async def read_a_rollout(
    rollout_id: str,
    server: Server,
    owner: Owner,
    language: Language,
    doubled: Annotated[bool, Query(description="Show the cube from the taker's side.")] = False,
) -> RolloutResultView:
    """A rollout with its figures so far."""
    row = await server.database.read(_own, owner, rollout_id)
    moment = read_moment(row.position)
    await server.hub.refuse_help_at_own_table(owner, moment)
    moment, state = moment.after(Double()) if doubled else moment, RolloutState.of(row)
    hint = await server.hints.run(figures, moment, state, language) if row.played else None
    return {**rollout_view(row, language), "hint": hint}


@router.put("/{rollout_id}")
async def continue_a_rollout(
    rollout_id: str, request: GoalRequest, server: Server, owner: Owner, language: Language
) -> RolloutView:
    """Go on to so many games. With those already played, it only corrects the review."""
    row = await server.database.read(_own, owner, rollout_id)
    await server.hub.refuse_help_at_own_table(owner, read_moment(row.position))
    state = RolloutState.of(row)
    if request.games < row.played:
        raise NardiError(Message("This rollout already has {games} games.", games=row.played))
    if request.games > row.played:
        await server.hints.run(check_network, row.position, state)
    await _check_goal(request, row.position, state, server, owner)
    row = await server.database.write(_run, owner, rollout_id, request)
    await server.kept_rollouts.take_up_rollouts()
    return rollout_view(row, language)


@router.post("/{rollout_id}/stop")
async def stop_a_rollout(
    rollout_id: str, server: Server, owner: Owner, language: Language
) -> RolloutView:
    """Stop a rollout. The games that it has played are kept."""
    await server.database.read(_own, owner, rollout_id)
    await server.database.write(rollouts.end, rollout_id, "stopped")
    await server.kept_rollouts.interrupt(rollout_id)
    return rollout_view(await server.database.read(_own, owner, rollout_id), language)


@router.delete("/{rollout_id}")
async def delete_a_rollout(rollout_id: str, server: Server, owner: Owner) -> RemovedView:
    """Remove a rollout. A verdict that it has corrected stays."""
    await server.database.read(_own, owner, rollout_id)
    await server.database.write(rollouts.remove, rollout_id)
    await server.kept_rollouts.interrupt(rollout_id)
    return {"id": rollout_id}


async def _check_goal(
    goal: GoalRequest, position: str, state: RolloutState, server: Services, owner: str
) -> None:
    if goal.games > (most := MOST_GAMES[state.plies]):
        raise TooLarge(
            Message("With this look-ahead, a rollout has at most {games} games.", games=most)
        )
    if not (decision := goal.corrects):
        return
    if goal.games < GAMES_TO_CORRECT:
        raise NardiError(
            Message("It takes at least {games} games to correct a review.", games=GAMES_TO_CORRECT)
        )
    review = await server.database.read(stored_decision, owner, decision.match_id, decision.number)
    if reason := why_unfit(position, state, review):
        raise NardiError(reason)


def _own(connection: sa.Connection, owner: str, rollout_id: str) -> Row:
    row = rollouts.find(connection, rollout_id) if rollout_id.isalnum() else None
    if row is None or row.owner != owner:
        raise NotFound(Message("There is no such rollout."))
    return row


def _listing(
    connection: sa.Connection, owner: str, position: str | None, language: str
) -> RolloutsView:
    key = position_key(read_moment(position)) if position else None
    listed = [rollout_view(row, language) for row in rollouts.listing(connection, owner, key)]
    return {"rollouts": listed, "limits": LIMITS}


def _add(
    connection: sa.Connection, owner: str, position: str, state: RolloutState, goal: GoalRequest
) -> Row:
    if rollouts.count(connection, owner) >= MOST_KEPT:
        raise TooLarge(Message("At most {limit} rollouts are kept. Delete some.", limit=MOST_KEPT))
    return _run(
        connection, owner, rollouts.add(connection, owner, position, state, goal.games), goal
    )


def _run(connection: sa.Connection, owner: str, rollout_id: str, goal: GoalRequest) -> Row:
    is_running = _own(connection, owner, rollout_id).status == "running"
    if not is_running and rollouts.count(connection, owner, status="running") >= MOST_RUNNING:
        raise TooLarge(
            Message("At most {limit} rollouts run at once. Stop one, or wait.", limit=MOST_RUNNING)
        )
    decision = (goal.corrects.match_id, goal.corrects.number) if goal.corrects else (None, None)
    rollouts.run(connection, rollout_id, goal.games, *decision)
    return _own(connection, owner, rollout_id)
