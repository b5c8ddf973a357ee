"""Bearing in and bearing off without waste."""

from collections.abc import Iterator

from nardi.analysis.study.race import effective_pips
from nardi.analysis.tutor.comparison import Comparison
from nardi.analysis.tutor.explanation import Finding, Idea
from nardi.analysis.tutor.phrases import coming_home
from nardi.game.sides import OFF
from nardi.i18n import Message

NOTABLE_PIPS = 0.02
NEARLY_HOME = 30
WITH_CONTACT = 0.3
"""How much of its weight in a race an idea keeps while the sides can still meet."""


def find(plays: Comparison) -> Iterator[Finding]:
    played, best = plays.played.board, plays.best.board
    is_race = not (played.has_contact or best.has_contact)
    is_safe = plays.rules.holders == 1
    is_nearly_home = is_safe and best.pips_to_come_home <= NEARLY_HOME
    scale = 1 if is_race else WITH_CONTACT
    if best.mine[OFF] > played.mine[OFF]:
        sentence = Message(
            "Take checkers off: {best} leaves {best_off} off the board, against {off} after "
            "{played}.",
            **plays.plays,
            off=played.mine[OFF],
            best_off=best.mine[OFF],
        )
        yield Finding(Idea.BEAR_OFF, 0.1 * scale, (sentence,))
    elif (is_race or is_nearly_home) and (homeward := coming_home(plays)):
        lead = Message("Waste no pips on the way home.")
        yield Finding(Idea.BEAR_IN, 0.08 * scale, (lead, homeward))
    elif is_race:
        pips, best_pips = (effective_pips(plays.rules, each.mine) for each in (played, best))
        if pips and best_pips and pips - best_pips >= NOTABLE_PIPS:
            sentence = Message(
                "Gaps and stacks waste pips: the effective pip count is {pips} after {played}, "
                "and {best_pips} after {best}.",
                **plays.plays,
                pips=f"{pips:.2f}",
                best_pips=f"{best_pips:.2f}",
            )
            yield Finding(Idea.WASTAGE, 0.06, (sentence,))
