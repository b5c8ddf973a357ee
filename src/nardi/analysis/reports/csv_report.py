"""Reviews as CSV, a row for each decision."""

import csv
import io
from collections.abc import Iterable, Iterator

from nardi.analysis.reports.wording import DEFAULT, Wording, position_ids
from nardi.analysis.review import MatchReview
from nardi.formats.sheets import as_text

COLUMNS = (
    "file", "date", "game", "turn", "player", "opponent", "kind", "phase", "dice", "played",
    "best", "loss", "label", "counted", "luck", "reasons", "id", "xgid", "gnubg_id", "ideas",
    "variant",
)  # fmt: skip


def csv_report(reviews: Iterable[MatchReview]) -> str:
    return csv_header() + "".join(map(csv_rows, reviews))


def csv_header() -> str:
    return _written([COLUMNS])


def csv_rows(review: MatchReview, file: str = "", wording: Wording = DEFAULT) -> str:
    return _written(_rows(review, file, wording))


def _written(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    cells = ([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text).writerows(cells)
    return text.getvalue()


def _rows(review: MatchReview, file: str, wording: Wording) -> Iterator[tuple[object, ...]]:
    for move in wording.listed(review, review.moves):
        decision, ids = move.decision, position_ids(move.decision.moment)
        # A spreadsheet would take a roll such as 6-5, or a play such as 13/7, for a date.
        dice = "".join(map(str, decision.moment.dice[:2]))
        rolled = f"{dice}: " if dice else "named " * (decision.kind == "name_double")
        yield (
            file,
            review.details.get("date"),
            move.game + 1,
            move.number,
            review.names[decision.player],
            review.names[1 - decision.player],
            decision.kind,
            decision.phase,
            dice,
            rolled + wording.choice(decision, decision.played),
            rolled + wording.choice(decision, decision.best),
            round(decision.loss, 4),
            decision.label,
            int(decision.counted),
            None if move.luck is None else round(move.luck, 4),
            " ".join(wording.reasons(decision)),
            *map(ids.get, ("id", "xgid", "gnubg_id")),
            " ".join(decision.ideas),
            decision.moment.rules.id,
        )
