"""A collection as a set of problems: those of its positions in which there is a choice to make."""

import sqlalchemy as sa

from nardi.formats.ids.nardi_id import read_nardi_id
from nardi.game.state.moment import Moment
from nardi.library.saved import collections


def is_problem(moment: Moment) -> bool:
    return not moment.resignation and len(moment.legal_actions) > 1


def problems(connection: sa.Connection, collection_id: str) -> dict[str, str]:
    """The comments by position, in the collection's order. Nothing else is shown to a solver."""
    rows = collections.positions(connection, collection_id)
    return {row.position: row.comment for row in rows if is_problem(read_nardi_id(row.position))}
