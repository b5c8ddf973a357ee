"""Changes to the club take turns, across processes too, so each sees all that came before it."""

import sqlalchemy as sa

from nardi.storage.schema import club


def take_turn(connection: sa.Connection) -> None:
    """Wait for any other change to the club. The turn lasts until this transaction ends."""
    connection.execute(club.update().values(version=club.c.version + 1))


def version(connection: sa.Connection) -> int:
    """It grows with every change."""
    return int(connection.execute(sa.select(club.c.version)).scalar_one())
