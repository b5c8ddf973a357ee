"""A tournament's standings and matches as CSV, made from its view."""

import csv
import io
from collections.abc import Iterator
from typing import Literal

from nardi.formats.sheets import as_text
from nardi.web.schemas.club import TournamentView

Sheet = Literal["standings", "matches"]


def sheet_of(tournament: TournamentView, sheet: Sheet) -> str:
    """It begins with a byte-order mark, without which Excel misreads names."""
    text = io.StringIO()
    rows = _standings(tournament) if sheet == "standings" else _matches(tournament)
    # With every text quoted, a semicolon in a name cannot start a cell in any locale.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return "\ufeff" + text.getvalue()


def _standings(tournament: TournamentView) -> Iterator[list[object]]:
    columns = ("place", "name", "points", "wins", "draws", "losses")
    tie_breaks = {
        index: each["id"]
        for index, each in enumerate(tournament["tie_breaks"])
        if each["id"] not in columns
    }
    yield [*columns, *tie_breaks.values(), "withdrawn"]
    for row in tournament["standings"]:
        figures = [row["tie_breaks"][index] for index in tie_breaks]
        yield [*map(row.get, columns), *figures, "yes" if row["withdrawn"] else "no"]


def _matches(tournament: TournamentView) -> Iterator[list[object]]:
    yield [
        *("round", "board", "consolation", "player_1", "player_2", "result", "winner"),
        *("score_1", "score_2", "pr_1", "pr_2"),
    ]
    for number, pairings in enumerate(tournament["rounds"], 1):
        for pairing in pairings:
            names, winner = [*pairing["players"], ""][:2], pairing["winner"]
            yield [
                *(number, pairing["board"], "yes" if pairing["consolation"] else "no", *names),
                *(pairing["state"], None if winner is None else names[winner]),
                *(pairing["score"] or (None, None)),
                *(pr and round(pr, 2) for pr in pairing["pr"] or [None, None]),
            ]
