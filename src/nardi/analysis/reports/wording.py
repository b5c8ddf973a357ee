"""The lines and tables that the text and HTML reports share."""

from nardi.analysis.review import GameReview, MatchReview
from nardi.analysis.review.decisions import Label
from nardi.analysis.review.phases import Phase
from nardi.text import one_line


def name_of(review: MatchReview, player: int) -> str:
    """A player's name for display: never empty, and without control characters."""
    return one_line(review.names[player]).strip() or f"Player {player + 1}"


def title(review: MatchReview) -> str:
    left, right = review.score
    return f"{name_of(review, 0)} {left:.10g} – {right:.10g} {name_of(review, 1)}"


def subtitle(review: MatchReview) -> str:
    kind = f"match to {review.length}" if review.length else "money play"
    return one_line(", ".join([review.rules.name, kind, *review.details.values()]))


def settings(review: MatchReview) -> str:
    deeper = f", and errors again at {review.plies + 1}-ply" if review.recheck else ""
    return f"Judged at {review.plies}-ply{deeper}. As in GNU Backgammon, 0-ply is no look-ahead."


def outcome(review: MatchReview, game: GameReview) -> str:
    if not (result := game.result):
        return "unfinished"
    if result.winner is None:
        return "drawn"
    return f"{name_of(review, result.winner)} wins {result.points:.10g} ({result.kind.message})"


def summary_rows(review: MatchReview) -> list[tuple[str, ...]]:
    """A heading and a cell for each player, in each row."""
    is_money = review.standing is None
    share, gain = ("{:+.2f}", "{:+.2f}") if is_money else ("{:.1%}", "{:+.1%}")
    unit = "points" if is_money else "match chances"
    columns = [
        {
            "PR": str(player.overall),
            "Checker PR": str(player.checker),
            "Cube PR": str(player.cube),
            **{f"{phase.title()} PR": str(player.phases[phase]) for phase in Phase},
            "Decisions counted": str(player.overall.decisions),
            "Doubtful": str(player.labels[Label.DOUBTFUL]),
            "Errors": str(player.labels[Label.ERROR]),
            "Blunders": str(player.labels[Label.BLUNDER]),
            f"Result, in {unit}": share.format(player.result),
            "Luck of own rolls": gain.format(player.luck),
            "Result without luck": share.format(player.luck_adjusted),
        }
        for player in review.players
    ]
    return [(heading, *(column[heading] for column in columns)) for heading in columns[0]]
