"""Sentences that several ideas use. Each is given only where it is true and to the point."""

from nardi.analysis.tutor.board import Board
from nardi.analysis.tutor.comparison import Comparison
from nardi.engine.advice import Chances
from nardi.game.dice import FACES
from nardi.game.rules.options import Rules
from nardi.game.sides import BAR, HOME
from nardi.i18n import Message

MOST_OPEN_WHEN_HEMMED = 3


def holds(plays: Comparison, point: int) -> Message:
    """That only the better play makes, or keeps, a point."""
    if point in plays.before.held:
        return Message(
            "{played} gives up the {point}-point too soon, and {best} keeps it.",
            **plays.plays,
            point=point,
        )
    return Message("{best} makes the {point}-point.", best=plays.plays["best"], point=point)


def longer_row(plays: Comparison) -> Message | None:
    """The better play's block, if it is longer than any row of the other's on the same points."""
    block = plays.best.board.block
    shared = (row for row in plays.played.board.rows if set(row) & set(block))
    longest = max(map(len, [*shared, plays.played.board.block]))
    if len(block) <= longest:
        return None
    return Message(
        "After {best} the opponent faces {row} points in a row, from {point} to {other_point}. "
        "After {played} it is {played_row}.",
        **plays.plays,
        row=len(block),
        point=block[0],
        other_point=block[-1],
        played_row=longest,
    )


def blocked_number(board: Board, point: int, least: int = 1) -> list[Message]:
    """The number that a point takes from the largest group of opposing checkers within reach."""
    sources = {die: source for die in FACES[least - 1 :] if (source := board.behind(point, die))}
    if not sources:
        return []
    die = max(sources, key=lambda each: (board.theirs(sources[each]), each))
    return [
        Message(
            "It blocks a {die} for the opponent from the {other_point}-point.",
            die=die,
            other_point=sources[die],
        )
    ]


def hemmed_in(plays: Comparison, point: int) -> list[Message]:
    """How few numbers move a checker that the play made leaves on a point."""
    numbers = plays.played.board.open_numbers(point)
    if not 0 < len(numbers) <= MOST_OPEN_WHEN_HEMMED or not HOME < point < BAR:
        return []
    return [
        Message(
            "From the {point}-point, opposing points block every number but {numbers}.",
            point=point,
            numbers=", ".join(map(str, numbers)),
        )
    ]


def gets_moving(plays: Comparison, point: int) -> Message:
    return Message(
        "{best} gets a checker moving from the {point}-point while the roll allows it.",
        best=plays.plays["best"],
        point=point,
    )


def left_on_head(plays: Comparison) -> Message:
    head = plays.rules.head
    return Message(
        "Checkers still on the head: {left} after {played}, and {best_left} after {best}.",
        **plays.plays,
        left=plays.played.board.mine[head],
        best_left=plays.best.board.mine[head],
    )


def coming_home(plays: Comparison) -> Message | None:
    """How the better play is nearer to having every checker home."""
    played, best = plays.played.board, plays.best.board
    outside, best_outside = (sum(each.mine[HOME + 1 :]) for each in (played, best))
    if best.pips_to_come_home < played.pips_to_come_home:
        return Message(
            "Pips still needed to bring every checker home: {pips} after {played}, and "
            "{best_pips} after {best}.",
            **plays.plays,
            pips=played.pips_to_come_home,
            best_pips=best.pips_to_come_home,
        )
    if best_outside < outside and not best.has_contact:
        return Message(
            "Checkers not yet home: {outside} after {played}, and {best_outside} after {best}.",
            **plays.plays,
            outside=outside,
            best_outside=best_outside,
        )
    return None


def games_won(played: Chances, best: Chances) -> Message:
    return Message(
        "The better choice wins {better} of games, against {worse}.",
        **_shares(played.win, best.win),
    )


def gammons_won(rules: Rules, played: Chances, best: Chances) -> Message:
    shares = _shares(played.win_at_least(2), best.win_at_least(2))
    if rules.scoring == "backgammon":
        return Message("The better choice wins {better} gammons, against {worse}.", **shares)
    return Message("The better choice wins a mars in {better} of games, against {worse}.", **shares)


def gammons_lost(rules: Rules, played: Chances, best: Chances) -> Message:
    shares = _shares(played.lose_at_least(2), best.lose_at_least(2))
    if rules.scoring == "backgammon":
        return Message("The better choice cuts the gammon risk from {worse} to {better}.", **shares)
    return Message("The better choice cuts the risk of a mars from {worse} to {better}.", **shares)


def _shares(worse: float, better: float) -> dict[str, str]:
    return {"worse": f"{worse:.1%}", "better": f"{better:.1%}"}
