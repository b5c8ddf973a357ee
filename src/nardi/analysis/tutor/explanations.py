"""Why one choice is better than another, in words made only of what was counted.

A reason is a difference that speaks for the better play. It does not claim to be the whole cause.
"""

from nardi.analysis.tutor.board_reasons import board_reasons, placing
from nardi.analysis.tutor.measures import Measures
from nardi.engine.advice import Chances, CubeAdvice
from nardi.game.moves.play import Play
from nardi.game.rules.options import Rules
from nardi.game.state.moment import Moment
from nardi.i18n import Message

MOST_BOARD_REASONS = 3
NOTABLE_CHANCE = 0.01


def compare_plays(
    moment: Moment,
    played: Play,
    best: Play,
    played_chances: Chances | None = None,
    best_chances: Chances | None = None,
) -> list[Message]:
    """What the better play has that the one made lacks, the weightiest first."""
    if played == best:
        return []
    before, mine, better = (
        Measures(moment.rules, position, moment.colour)
        for position in (moment.position, played.after, best.after)
    )
    weighed = sorted(board_reasons(before, mine, better), key=lambda reason: -reason[0])
    reasons = [message for _, message in weighed[:MOST_BOARD_REASONS]] or [placing(played, best)]
    if played_chances and best_chances:
        reasons += compare_chances(moment.rules, played_chances, best_chances)
    return reasons


def compare_chances(rules: Rules, played: Chances, best: Chances) -> list[Message]:
    """The engine's own estimates, where they differ enough to mention."""

    def differs(mine: float, better: float, sign: int) -> dict[str, str]:
        is_notable = sign * (better - mine) >= NOTABLE_CHANCE
        return {"played": f"{mine:.1%}", "best": f"{better:.1%}"} if is_notable else {}

    is_gammon, reasons = rules.scoring == "backgammon", []
    if figures := differs(played.win, best.win, 1):
        reasons.append(Message("You win {played} of games, and could win {best}.", **figures))
    if rules.scoring in ("flat", "margin"):
        return reasons
    if figures := differs(played.lose_at_least(2), best.lose_at_least(2), -1):
        reasons.append(
            Message("Your risk of a gammon is {played}, and could be {best}.", **figures)
            if is_gammon
            else Message("Your risk of a mars is {played}, and could be {best}.", **figures)
        )
    if figures := differs(played.win_at_least(2), best.win_at_least(2), 1):
        reasons.append(
            Message("You win a gammon {played} of the time, and could {best}.", **figures)
            if is_gammon
            else Message("You win a mars {played} of the time, and could {best}.", **figures)
        )
    return reasons


def explain_cube(moment: Moment, advice: CubeAdvice) -> list[Message]:
    """The figures behind a cube action, from the side of the player who must decide."""
    chances, pips = advice.chances, moment.position.pips
    if moment.doubled:
        chances, pips = chances.swapped(), pips[::-1]
        worth = Message(
            "Taking is worth {take} on average, and passing {drop}.",
            take=f"{-advice.double_take:+.3f}",
            drop=f"{-advice.double_pass:+.3f}",
        )
    else:
        worth = Message(
            "Not doubling is worth {no_double} on average, and doubling {double}.",
            no_double=f"{advice.no_double:+.3f}",
            double=f"{advice.doubled:+.3f}",
        )
    standing = Message(
        "You win {win} of games. You have {mine} pips to go, and the opponent {theirs}.",
        win=f"{chances.win:.1%}",
        mine=pips[0],
        theirs=pips[1],
    )
    return [worth, standing, *_big_results(chances)]


def _big_results(chances: Chances) -> list[Message]:
    win, lose = chances.win_at_least(2), chances.lose_at_least(2)
    if max(win, lose) < NOTABLE_CHANCE:
        return []
    return [
        Message(
            "Games worth double or more: you win {win} and lose {lose}.",
            win=f"{win:.1%}",
            lose=f"{lose:.1%}",
        )
    ]
