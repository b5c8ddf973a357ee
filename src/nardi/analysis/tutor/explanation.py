"""What the tutor answers: named ideas, their sentences, and what a page can point at."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, NamedTuple

from nardi.game.dice import Throw
from nardi.game.moves.notation import Renumber
from nardi.game.moves.play import Play
from nardi.i18n import Message

POINT_FIELDS = ("best", "played", "point", "points", "other_point")
"""The fields of a sentence that hold plays or points, in the numbering of the player who moved."""

_POINT = re.compile(r"(?<![(\d])\d+")


class Idea(StrEnum):
    """The name of a reason that the tutor gives. The names are stored, so they never change."""

    # Games in which checkers are hit
    HIT = auto()
    TEMPO = auto()
    BLITZ = auto()
    SAFETY = auto()
    NEEDLESS_HIT = auto()
    UNDER_THE_GUN = auto()
    DUPLICATION = auto()
    PAY_NOW = auto()
    PAY_LATER = auto()
    CLEARING = auto()
    ANCHOR = auto()
    SPLIT = auto()
    RUN = auto()
    STAY_FOR_SHOT = auto()
    PRIME = auto()
    MAKE_POINT = auto()
    KEEP_POINT = auto()
    CONTAINMENT = auto()
    SECOND_CHECKER = auto()
    # Long nardi and its relatives
    HEAD = auto()
    LANDING_PLACE = auto()
    BLOCK_HEAD = auto()
    BLOCK_NUMBERS = auto()
    BUILD_BLOCK = auto()
    HOLD_BLOCK = auto()
    PASSAGE = auto()
    OUTPOST = auto()
    MOBILITY = auto()
    FIRST_CHECKER = auto()
    # Games in which checkers are pinned
    MOTHER = auto()
    PIN = auto()
    DEEP_PIN = auto()
    KEEP_PIN = auto()
    SHALLOW_PIN = auto()
    # Any game with contact
    ESCAPE = auto()
    OUT_OF_PLAY = auto()
    UNSTACK = auto()
    BUILDERS = auto()
    SLOT = auto()
    TIMING = auto()
    WIN_GAMMON = auto()
    SAVE_GAMMON = auto()
    BEAR_OFF = auto()
    BEAR_IN = auto()
    WASTAGE = auto()
    # The cube
    TAKE_POINT = auto()
    GAMMON_RISK = auto()
    MATCH_SCORE = auto()
    MARKET_LOSERS = auto()
    CASH = auto()
    TOO_EARLY = auto()
    TOO_GOOD = auto()


class Finding(NamedTuple):
    """An idea that is true of two plays and speaks for the better one."""

    idea: Idea
    weight: float
    """A rough estimate of the equity that it accounts for. Only the heaviest are told."""
    sentences: tuple[Message, ...]
    points: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class KeyReply:
    """A roll of the opponent's that separates the play made from the best one."""

    dice: Throw
    swing: float
    """How much more equity the best play keeps against this roll."""
    to_played: Play | None
    """How the roll is played, in the opponent's numbering; None if it takes several plays."""
    to_best: Play | None

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        plays = {"to_played": self.to_played, "to_best": self.to_best}
        return {
            "dice": list(self.dice),
            "swing": round(self.swing, 6),
            **{
                name: play and {"text": str(play), "action": play.to_dict()}
                for name, play in plays.items()
            },
        }


class Explanation(NamedTuple):
    reasons: tuple[Message, ...] = ()
    ideas: tuple[Idea, ...] = ()
    key_points: tuple[int, ...] = ()
    key_replies: tuple[KeyReply, ...] = ()


def renumbered(sentence: Message, renumber: Renumber) -> Message:
    """One of the tutor's sentences, with its plays and points in another numbering."""

    def point(found: re.Match[str]) -> str:
        return str(renumber(int(found[0])))

    params = {
        name: _POINT.sub(point, str(value)) if name in POINT_FIELDS else value
        for name, value in sentence.params.items()
    }
    return Message(sentence.template, **params)
