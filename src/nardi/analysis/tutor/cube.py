"""Why a cube action is right, from the side of the player who decides."""

from dataclasses import replace

from nardi.analysis.lookahead import WAYS, market_losers
from nardi.analysis.study.doubling_window import TakePoint, doubling_window
from nardi.analysis.tutor.explanation import Explanation, Idea
from nardi.engine.advice import CubeAdvice
from nardi.engine.engine import Engine
from nardi.game.rules.options import Rules
from nardi.game.state.moment import Moment
from nardi.i18n import Message

NOTABLE_SHIFT = 0.03
"""A take point that gammons or the score move by this much is worth a word."""
NOTABLE_GAMMONS = 0.02
FEW_MARKET_LOSERS = 324
HIGH_DOUBLING_POINT = 0.58

Reasons = tuple[list[Idea], list[Message]]


def explain_cube(engine: Engine, moment: Moment, advice: CubeAdvice) -> Explanation:
    """The verdict and its causes: for the taker if a double is on offer, else for the doubler."""
    if moment.doubled:
        ideas, reasons = _answer(engine, moment, advice)
        worth = Message(
            "Taking is worth {take} on average, and passing {drop}.",
            take=f"{-advice.double_take:+.3f}",
            drop=f"{-advice.double_pass:+.3f}",
        )
    else:
        ideas, reasons = _double(engine, moment, advice)
        worth = Message(
            "Not doubling is worth {no_double} on average, and doubling {double}.",
            no_double=f"{advice.no_double:+.3f}",
            double=f"{advice.doubled:+.3f}",
        )
    return Explanation((*reasons, worth), tuple(ideas))


def _answer(engine: Engine, moment: Moment, advice: CubeAdvice) -> Reasons:
    win = f"{advice.chances.lose:.1%}"
    if advice.beaver:
        verdict = Message("This is a beaver: the taker wins {win} of games.", win=win)
        return [Idea.TAKE_POINT], [verdict]
    if advice.take:
        verdict = Message("This is a take: the taker wins {win} of games.", win=win)
    else:
        verdict = Message("This is a pass: the taker wins {win} of games.", win=win)
    plain = doubling_window(engine, moment).take_point
    full = doubling_window(engine, moment, advice.chances).take_point
    for_money = doubling_window(engine, _for_money(moment)).take_point
    ideas = [Idea.TAKE_POINT]
    # The score and the gammons are causes only where they push towards the verdict.
    towards = -1 if advice.take else 1
    if towards * (_middle(plain) - _middle(for_money)) >= NOTABLE_SHIFT:
        ideas.insert(0, Idea.MATCH_SCORE)
    if not advice.take and _middle(full) - _middle(plain) >= NOTABLE_SHIFT:
        ideas.insert(0, Idea.GAMMON_RISK)
    return ideas, [verdict, *_take_point(engine, moment, advice)]


def _double(engine: Engine, moment: Moment, advice: CubeAdvice) -> Reasons:
    chances, win = advice.chances, f"{advice.chances.win:.1%}"
    if not moment.can_double:
        return [Idea.MATCH_SCORE], [Message("At this score a double can gain nothing.")]
    if advice.too_good:
        share = f"{chances.win_at_least(2):.1%}"
        verdict = Message(
            "Too good to double: {share} of games are won for double or more, and playing on for "
            "that is worth more than cashing.",
            share=share,
        )
        return [Idea.TOO_GOOD], [verdict]
    window = doubling_window(engine, moment, chances)
    if advice.double and not advice.take:
        verdict = Message(
            "Double, pass: the doubler wins {win} of games, and should cash rather than give the "
            "opponent a free roll.",
            win=win,
        )
        return [Idea.CASH], [verdict, *_take_point(engine, moment, advice)]
    if advice.double and not window.doubling_point:
        verdict = Message("Double: at this score any loss loses the match, so it risks nothing.")
        return [Idea.MATCH_SCORE], [verdict]
    losers = sum(WAYS[dice] * count for dice, count in market_losers(engine, moment).items())
    market = Message(
        "Market losers: after {losers} of the 1,296 sequences of a roll and a reply, a later "
        "double would be passed.",
        losers=losers,
    )
    score = Message(
        "At this score and with these gammons, the doubling window opens at {opens} wins.",
        opens=f"{window.doubling_point:.0%}",
    )
    shift = (
        window.doubling_point - doubling_window(engine, _for_money(moment), chances).doubling_point
    )
    is_for_score = (-shift if advice.double else shift) >= 2 * NOTABLE_SHIFT
    by_score: Reasons = ([Idea.MATCH_SCORE], [score]) if is_for_score else ([], [])
    if advice.double:
        verdict = Message(
            "Double, take: the doubler wins {win} of games, and waiting may lose the market.",
            win=win,
        )
        return [Idea.MARKET_LOSERS, *by_score[0]], [verdict, market, *by_score[1]]
    verdict = Message(
        "Too early to double: {win} wins are not enough to give the opponent the cube.",
        win=win,
    )
    few = [market] if losers <= FEW_MARKET_LOSERS else []
    return [*by_score[0], Idea.TOO_EARLY], [verdict, *by_score[1], *few]


def _take_point(engine: Engine, moment: Moment, advice: CubeAdvice) -> list[Message]:
    plain = doubling_window(engine, moment).take_point
    full = doubling_window(engine, moment, advice.chances).take_point
    takers = advice.chances.swapped()
    # The engine's search sees more than these formulas, so they may point the other way.
    if takers.win < full.live if advice.take else takers.win > full.dead:
        return []
    needs = Message(
        "Counting only single games, the taker needs {needs} at this score and cube.",
        needs=take_range(plain),
    )
    if abs(_middle(full) - _middle(plain)) < NOTABLE_GAMMONS:
        reasons = [
            Message("The taker needs {needs} at this score and cube.", needs=take_range(full))
        ]
    else:
        reasons = [needs, _gammons(moment.rules, advice, full)]
    if full.live < takers.win < full.dead:
        reasons.append(Message("The lower figure holds only if a redouble can be timed perfectly."))
    return reasons


def _gammons(rules: Rules, advice: CubeAdvice, take_point: TakePoint) -> Message:
    fields = {
        "lost": f"{advice.chances.win_at_least(2):.1%}",
        "won": f"{advice.chances.lose_at_least(2):.1%}",
        "needs": take_range(take_point),
    }
    if rules.scoring == "backgammon":
        return Message(
            "The taker loses {lost} gammons and wins {won}, which makes it {needs}.", **fields
        )
    return Message(
        "The taker loses double or more in {lost} of games and wins it in {won}, which makes it "
        "{needs}.",
        **fields,
    )


def take_range(take_point: TakePoint) -> str:
    """From a fully live cube to a dead one."""
    return "–".join(dict.fromkeys(f"{each:.0%}" for each in sorted(take_point)))


def _middle(take_point: TakePoint) -> float:
    return sum(take_point) / 2


def _for_money(moment: Moment) -> Moment:
    return replace(moment, match_length=0, score=(0, 0), crawford=False)
