"""The name under which a person plays, kept with their token so that all their devices see it."""

import sqlalchemy as sa

from nardi.storage.database import insert_new
from nardi.storage.schema import profiles


def read_name(connection: sa.Connection, owner: str) -> str:
    return connection.scalar(sa.select(profiles.c.name).filter_by(owner=owner)) or ""


def set_name(connection: sa.Connection, owner: str, name: str) -> None:
    if not insert_new(connection, profiles, owner=owner, name=name):
        connection.execute(profiles.update().filter_by(owner=owner).values(name=name))
