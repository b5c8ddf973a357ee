"""Plays that are better for the size of the result. A mars counts as a gammon."""

from collections.abc import Iterator

from nardi.analysis.tutor.comparison import Comparison
from nardi.analysis.tutor.explanation import Finding, Idea
from nardi.analysis.tutor.phrases import coming_home, gammons_lost, gammons_won
from nardi.game.sides import BAR, HOME, OFF, rearmost
from nardi.i18n import Message

NOTABLE_CHANCE = 0.01
SAME_CHANCE = 0.002
STRAGGLERS = 2


def find(plays: Comparison) -> Iterator[Finding]:
    played, best, values = plays.played.chances, plays.best.chances, plays.gammon_values
    won = best.win_at_least(2) - played.win_at_least(2)
    saved = played.lose_at_least(2) - best.lose_at_least(2)
    gained, spared = 2 * values.mover * won, 2 * values.opponent * saved
    is_for_size = best.win - played.win < SAME_CHANCE
    # This says what is gained but not how, so it weighs less than an idea that shows the cause.
    lead = Message(
        "The size of the result decides here, since {best} wins hardly more often than {played}, "
        "if at all.",
        **plays.plays,
    )
    if is_for_size and won >= NOTABLE_CHANCE and gained > max(spared, 0):
        yield Finding(Idea.WIN_GAMMON, gained / 4, (lead, gammons_won(plays.rules, played, best)))
    yield from _saving_the_backgammon(plays)
    if saved < NOTABLE_CHANCE or spared < max(gained, plays.loss / 2):
        return
    risk = gammons_lost(plays.rules, played, best)
    if run := _running_home(plays):
        yield Finding(Idea.SAVE_GAMMON, 1.5 * spared, (risk, run))
    elif is_for_size:
        yield Finding(Idea.SAVE_GAMMON, spared / 4, (lead, risk))


def _saving_the_backgammon(plays: Comparison) -> Iterator[Finding]:
    played, best = plays.played, plays.best
    saved = played.chances.lose_at_least(3) - best.chances.lose_at_least(3)
    left, best_left = (sum(each.board.mine[BAR - HOME :]) for each in (played, best))
    if plays.rules.scoring == "backgammon" and saved >= NOTABLE_CHANCE and left > best_left == 0:
        sentence = Message(
            "Save the backgammon: {best} takes the last checker out of the opposing home board, "
            "and {played} does not.",
            **plays.plays,
        )
        yield Finding(Idea.SAVE_GAMMON, min(saved, plays.loss), (sentence,))


def _running_home(plays: Comparison) -> Message | None:
    """How the better play is nearer to its first checker off, once the opponent is nearly home."""
    played, best = plays.played.board, plays.best.board
    if best.mine[OFF] > played.mine[OFF] == 0:
        return Message("{best} bears off the first checker.", best=plays.plays["best"])
    if plays.rules.holders > 1 and best.has_contact:
        is_hurry = rearmost(best.position.opponent) <= HOME and played.blots == best.blots
    else:
        is_hurry = sum(best.position.opponent[2 * HOME + 1 :]) <= STRAGGLERS
    return coming_home(plays) if is_hurry else None
