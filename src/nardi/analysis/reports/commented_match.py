"""A match with the verdicts as its comments, for other programs to show."""

import copy

from nardi.analysis.reports.wording import DEFAULT, Wording
from nardi.analysis.review import MatchReview
from nardi.game.match import Match


def with_verdicts(match: Match, review: MatchReview, wording: Wording = DEFAULT) -> Match:
    """A copy in which each flagged decision has a comment, after any that it had."""
    commented = copy.copy(match)
    for move in wording.listed(review, review.flagged):
        comments, place = commented.games[move.game].comments, move.index + 1
        lines = f"Nardi: {wording.judgement(move.decision)}", *wording.reasons(move.decision)
        comments[place] = "\n".join([comments.get(place, ""), *lines]).strip()
    return commented
