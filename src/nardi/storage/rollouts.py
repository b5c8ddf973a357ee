"""Kept rollouts. Those that are running are a queue that any server process works on.

A rollout's figures follow from its settings and its number of games. So if two processes play the
same round, they get the same tallies, and the one that comes second is simply not stored.
"""

import secrets
from collections.abc import Collection
from typing import Literal

import sqlalchemy as sa
from pydantic import BaseModel, ConfigDict

from nardi.engine.search.tally import Tally
from nardi.storage.schema import Row, rollouts, wall_time

LEASE = 15_000
"""Milliseconds for which a rollout stays with a process that has stopped reporting on it."""

Status = Literal["running", "stopped", "failed", "done"]


class RolloutState(BaseModel):
    """The `state` column: what is rolled out, how, and the totals so far."""

    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    engine: str
    plays: tuple[str, ...]  # in notation; none for the cube
    plies: int
    truncate: int | None
    seed: int
    tallies: tuple[Tally, ...] = ()

    @classmethod
    def of(cls, row: Row) -> "RolloutState":
        return cls.model_validate(row.state)


def add(
    connection: sa.Connection, owner: str, position: str, state: RolloutState, games: int
) -> str:
    """Keep a rollout that has not begun. `run` starts it."""
    rollout_id = secrets.token_hex(8)
    row = {"id": rollout_id, "owner": owner, "position": position, "added": wall_time()}
    begun = {"status": "stopped", "games": games, "played": 0, "leased_until": 0}
    connection.execute(
        rollouts.insert().values(**row, **begun, state=state.model_dump(mode="json"))
    )
    return rollout_id


def find(connection: sa.Connection, rollout_id: str) -> Row | None:
    return connection.execute(rollouts.select().filter_by(id=rollout_id)).first()


def listing(connection: sa.Connection, owner: str, position: str | None = None) -> list[Row]:
    """The newest first."""
    query = rollouts.select().filter_by(owner=owner).order_by(rollouts.c.added.desc())
    return list(connection.execute(query.filter_by(position=position) if position else query))


def count(connection: sa.Connection, owner: str, **like: str) -> int:
    query = sa.select(sa.func.count()).select_from(rollouts).filter_by(owner=owner, **like)
    return connection.execute(query).scalar_one()


def run(
    connection: sa.Connection, rollout_id: str, games: int, match_id: str | None, number: int | None
) -> None:
    """Queue a rollout, to go on to so many games and then to correct this decision of a review."""
    goal = {"games": games, "match_id": match_id, "number": number}
    changed = rollouts.update().filter_by(id=rollout_id)
    connection.execute(changed.values(status="running", **goal))


def end(connection: sa.Connection, rollout_id: str, status: Status, /, **like: object) -> None:
    """End a running rollout, if its columns still have these values."""
    running = rollouts.update().filter_by(id=rollout_id, status="running", **like)
    connection.execute(running.values(status=status))


def remove(connection: sa.Connection, rollout_id: str) -> None:
    connection.execute(rollouts.delete().filter_by(id=rollout_id))


def record_round(connection: sa.Connection, before: Row, state: RolloutState) -> None:
    """Store a further round, unless the rollout has been stopped or has moved on meanwhile."""
    same = rollouts.update().filter_by(id=before.id, status="running", played=before.played)
    played = state.tallies[0].games
    connection.execute(same.values(state=state.model_dump(mode="json"), played=played))


def unclaimed(connection: sa.Connection) -> list[str]:
    return list(connection.scalars(sa.select(rollouts.c.id).where(_is_unclaimed())))


def claim(connection: sa.Connection, rollout_id: str) -> bool:
    free = rollouts.update().filter_by(id=rollout_id).where(_is_unclaimed())
    return connection.execute(free.values(leased_until=wall_time() + LEASE)).rowcount > 0


def lease(connection: sa.Connection, rollout_ids: Collection[str], milliseconds: int) -> None:
    """Hold rollouts for so much longer. 0 gives them up."""
    until = wall_time() + milliseconds if milliseconds else 0
    held = rollouts.update().where(rollouts.c.id.in_(rollout_ids))
    connection.execute(held.values(leased_until=until))


def _is_unclaimed() -> sa.ColumnElement[bool]:
    return (rollouts.c.status == "running") & (rollouts.c.leased_until < wall_time())
