"""A review as plain text."""

from collections.abc import Iterator, Sequence

from nardi.analysis.reports import wording
from nardi.analysis.review import MatchReview, MoveReview
from nardi.formats.ids.nardi_id import nardi_id
from nardi.text import one_line


def text_report(review: MatchReview, least_loss: float = 0.0) -> str:
    """The flagged decisions that lost at least `least_loss`, game by game, then the ratings."""
    lines = [wording.title(review), wording.subtitle(review), wording.settings(review)]
    lines += (f"Note: {one_line(note)}" for note in review.notes)
    for number, game in enumerate(review.games, 1):
        lines += ["", f"Game {number}: {wording.outcome(review, game)}"]
        for move in game.moves:
            decision = move.decision
            if decision.label == "illegal" or (decision.label and decision.loss >= least_loss):
                lines += _mistake(review, move)
    names = ("", wording.name_of(review, 0), wording.name_of(review, 1))
    return "\n".join([*lines, "", *table([names, *wording.summary_rows(review)])])


def table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The lines of a table, with the first column aligned left and the others right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for heading, *cells in rows:
        yield "   ".join([heading.ljust(first), *map(str.rjust, cells, widths)])


def _mistake(review: MatchReview, move: MoveReview) -> Iterator[str]:
    decision = move.decision
    who = wording.name_of(review, decision.player)
    played = f"{decision.dice} {decision.text(decision.played)}".strip()
    if decision.label == "illegal":
        yield f"  Turn {move.number}, {who}: {played} is illegal"
    else:
        better = decision.text(decision.best)
        verdict = f"{decision.label}, loses {decision.loss:.3f}"
        yield f"  Turn {move.number}, {who}: {played} ({verdict}). Better: {better}"
    yield from (f"      {reason}" for reason in decision.reasons)
    yield f"      {nardi_id(decision.moment)}"
