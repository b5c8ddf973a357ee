"""Reviews of matches and of single decisions."""

from nardi.analysis.review.decisions import review_decision
from nardi.analysis.review.matches import FORMAT, GameReview, MatchReview, MoveReview, review_match

__all__ = ["FORMAT", "GameReview", "MatchReview", "MoveReview", "review_decision", "review_match"]
