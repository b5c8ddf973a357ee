"""A review as plain text."""

from collections.abc import Iterator, Sequence

from nardi.analysis.reports.wording import DEFAULT, Wording, position_ids
from nardi.analysis.review import MatchReview, MoveReview
from nardi.text import one_line


def text_report(review: MatchReview, least_loss: float = 0.0, wording: Wording = DEFAULT) -> str:
    """The flagged decisions that lost at least `least_loss`, game by game, then the ratings."""
    lines = [wording.title(review), wording.subtitle(review), wording.settings(review)]
    lines += (f"Note: {one_line(note)}" for note in review.notes)
    for number, game in enumerate(review.games, 1):
        lines += ["", wording.game_title(review, number, game)]
        lines += [f"  {wording.game_ratings(review, game)}"] * (len(review.games) > 1)
        for move in wording.listed(review, game.moves):
            decision = move.decision
            if decision.label == "illegal" or (decision.label and decision.loss >= least_loss):
                lines += _mistake(review, move, wording)
    names = ("", wording.name_of(review, 0), wording.name_of(review, 1))
    return "\n".join([*lines, "", *table([names, *wording.summary_rows(review)])])


def table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The lines of a table, with the first column aligned left and the others right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for heading, *cells in rows:
        yield "   ".join([heading.ljust(first), *map(str.rjust, cells, widths)])


def _mistake(review: MatchReview, move: MoveReview, wording: Wording) -> Iterator[str]:
    decision = move.decision
    who = wording.name_of(review, decision.player)
    yield f"  {wording.heading('turn')} {move.number}, {who}: {wording.judgement(decision)}"
    lines = *wording.reasons(decision), *position_ids(decision.moment).values()
    yield from (f"      {line}" for line in lines)
