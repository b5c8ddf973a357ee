"""Why the best play beats the one that was made: the ideas that account for most of the equity."""

from nardi.analysis.lookahead import WAYS, roll_name
from nardi.analysis.study.doubling_window import GammonValues, gammon_values
from nardi.analysis.tutor import events, phrases
from nardi.analysis.tutor.comparison import Candidate, Comparison
from nardi.analysis.tutor.explanation import Explanation, Finding, Idea, KeyReply
from nardi.analysis.tutor.ideas import families
from nardi.analysis.tutor.ideas.safety import weak_board
from nardi.engine.advice import Chances
from nardi.engine.engine import Engine
from nardi.game.dice import Throw
from nardi.game.moves.play import Play
from nardi.game.sides import BAR, point_name
from nardi.game.state.actions import Roll
from nardi.game.state.moment import Moment
from nardi.i18n import Message

SECOND_IDEA = 0.55
"""A second idea is told if it has this share of the first one's weight."""
NOTABLE_CHANCE = 0.005
NOTABLE_SHOTS = 4
KEY_REPLIES = 3
DECISIVE_SHARE = 0.6
"""The key replies are named if this share of the loss comes from them alone."""


def explain_play(plays: Comparison) -> Explanation:
    """Up to two ideas, the replies that matter most, and the chances that differ most."""
    told = _weightiest([finding for find in families(plays) for finding in find(plays)])
    ideas = tuple(finding.idea for finding in told)
    reasons = [sentence for finding in told for sentence in finding.sentences]
    if not told:
        reasons = [_placing(plays.played.play, plays.best.play)]
    elif plays.rules.hitting:
        shots = plays.swing(events.hits)
        reasons += weak_board(plays.best.board) * (shots.best - shots.played >= NOTABLE_SHOTS)
    replies = _key_replies(plays)
    if sum(WAYS[reply.dice] * reply.swing for reply in replies) / 36 >= DECISIVE_SHARE * plays.loss:
        named = [roll_name(reply.dice) for reply in replies]
        reasons.append(
            Message("The replies that make the most difference: {rolls}.", rolls=", ".join(named))
        )
    best = plays.best
    reasons += explain_chances(best.engine, best.moment, plays.played.chances, best.chances).reasons
    points = dict.fromkeys(point for finding in told for point in finding.points)
    return Explanation(tuple(dict.fromkeys(reasons)), ideas, tuple(points), replies)


def explain_chances(engine: Engine, moment: Moment, played: Chances, best: Chances) -> Explanation:
    """The difference in chances that is worth most at this score, if any is worth a mention."""
    rules, values = moment.rules, gammon_values(engine, moment) or GammonValues(0, 0)
    won = best.win_at_least(2) - played.win_at_least(2)
    saved = played.lose_at_least(2) - best.lose_at_least(2)
    gains = {
        phrases.games_won(played, best): best.win - played.win,
        phrases.gammons_won(rules, played, best): values.mover * won,
        phrases.gammons_lost(rules, played, best): values.opponent * saved,
    }
    sentence = max(gains, key=gains.__getitem__)
    return Explanation((sentence,) if gains[sentence] >= NOTABLE_CHANCE else ())


def _weightiest(findings: list[Finding]) -> list[Finding]:
    if not findings:
        return []
    first, *others = sorted(findings, key=lambda finding: -finding.weight)
    seconds = [
        each
        for each in others
        if each.weight >= SECOND_IDEA * first.weight and each.idea is not first.idea
        if not _repeats(each, first)
    ]
    return [first, *seconds[:1]]


def _repeats(second: Finding, first: Finding) -> bool:
    """The hit that one idea asks for is what the other would be describing."""
    return first.idea in (Idea.HIT, Idea.TEMPO, Idea.BLITZ) and second.idea is Idea.CONTAINMENT


def _key_replies(plays: Comparison) -> tuple[KeyReply, ...]:
    swings = plays.swings
    rolls = sorted(swings, key=lambda dice: WAYS[dice] * (plays.loss - swings[dice]))[:KEY_REPLIES]
    return tuple(
        KeyReply(dice, swings[dice], _reply(plays.played, dice), _reply(plays.best, dice))
        for dice in rolls
        if swings[dice] > plays.loss
    )


def _reply(candidate: Candidate, dice: Throw) -> Play | None:
    after = candidate.replies[dice].position.swapped()
    actions = candidate.after.after(Roll(dice)).legal_actions
    return next((each for each in actions if isinstance(each, Play) and each.after == after), None)


def _placing(played: Play, best: Play) -> Message:
    """Where no idea tells the plays apart, the checkers still do."""

    def listed(one: Play, other: Play) -> str:
        points = (p for p in range(BAR, -1, -1) if one.after.mover[p] > other.after.mover[p])
        return ", ".join(map(point_name, points))

    if played.after.mover == best.after.mover:
        return Message("The two plays differ only in what they hit on the way.")
    return Message(
        "The better play has more checkers on {best}, and the other has them on {played}.",
        best=listed(best, played),
        played=listed(played, best),
    )
