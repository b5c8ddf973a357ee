"""A finished table as a match record."""

import copy
import json

from nardi.game.committed_dice import PROOF_KEY
from nardi.game.match import Match
from nardi.web.tables.table import Table


def record_of(table: Table) -> Match:
    record = copy.copy(table.match)
    first, second = (seat.name if seat else "Nobody" for seat in table.seats)
    record.players = first, second
    record.metadata = {"date": table.settings.date, "site": "Nardi"}
    if table.dice:
        record.metadata[PROOF_KEY] = json.dumps(table.dice.proof(reveal=table.status == "over"))
    return record
