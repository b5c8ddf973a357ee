"""What a reader calls the kinds of decision, the kinds of position and the tutor's ideas."""

from nardi.analysis.position_kinds import PositionKind
from nardi.analysis.tutor.explanation import Idea
from nardi.i18n import Message
from nardi.library.decisions.rows import Topic

_KINDS: dict[str, Message] = {
    "play": Message("Checker play"),
    "double": Message("Doubling"),
    "take": Message("Taking or passing"),
    "name_double": Message("Naming a double"),
}
_POSITION_KINDS: dict[str, Message] = {
    PositionKind.OPENING: Message("Opening"),
    PositionKind.MIDDLE_GAME: Message("Middle game"),
    PositionKind.RACE: Message("Race"),
    PositionKind.BEAROFF: Message("Bearing off"),
    PositionKind.BLITZ: Message("Blitz"),
    PositionKind.PRIME_AGAINST_PRIME: Message("Prime against prime"),
    PositionKind.PRIME: Message("Priming game"),
    PositionKind.BACK_GAME: Message("Back game"),
    PositionKind.ACE_POINT_GAME: Message("Ace- or deuce-point game"),
    PositionKind.HOLDING_GAME: Message("Holding game"),
    PositionKind.MUTUAL_HOLDING_GAME: Message("Mutual holding game"),
    PositionKind.ONE_CHECKER_BACK: Message("One checker back"),
    PositionKind.CONTAINMENT: Message("Containment game"),
    PositionKind.BEAROFF_WITH_CONTACT: Message("Bearing off against contact"),
    PositionKind.SAVING_GAMMON: Message("Race to save the gammon"),
    PositionKind.FIGHT_FOR_POINTS: Message("Fight for points"),
    PositionKind.BLOCK: Message("One side has a block"),
    PositionKind.BLOCK_AGAINST_BLOCK: Message("Block against block"),
    PositionKind.CLEARING_HEAD: Message("Last checkers on the head"),
    PositionKind.COMING_HOME: Message("Coming home"),
    PositionKind.SAVING_MARS: Message("Race to save the mars"),
    PositionKind.FIRST_CHECKER: Message("The first checker"),
    PositionKind.PINNED_MOTHER: Message("A mother is pinned"),
    PositionKind.MUTUAL_PINS: Message("Pins on both sides"),
    PositionKind.DEEP_PIN: Message("A deep pin"),
    PositionKind.OUTER_PIN: Message("A pin outside the home"),
}
_IDEAS: dict[str, Message] = {
    Idea.HIT: Message("Hitting"),
    Idea.TEMPO: Message("Tempo"),
    Idea.BLITZ: Message("Attacking"),
    Idea.SAFETY: Message("Safety"),
    Idea.NEEDLESS_HIT: Message("A needless hit"),
    Idea.UNDER_THE_GUN: Message("Under the gun"),
    Idea.DUPLICATION: Message("Duplication"),
    Idea.PAY_NOW: Message("Paying now"),
    Idea.PAY_LATER: Message("Paying later"),
    Idea.CLEARING: Message("Clearing points"),
    Idea.ANCHOR: Message("Anchors"),
    Idea.SPLIT: Message("Splitting"),
    Idea.RUN: Message("When to run"),
    Idea.STAY_FOR_SHOT: Message("Staying for a shot"),
    Idea.PRIME: Message("Building a prime"),
    Idea.MAKE_POINT: Message("Making points"),
    Idea.KEEP_POINT: Message("Keeping points"),
    Idea.CONTAINMENT: Message("Containing a checker"),
    Idea.SECOND_CHECKER: Message("A second checker"),
    Idea.HEAD: Message("Leaving the head"),
    Idea.LANDING_PLACE: Message("Landing places"),
    Idea.BLOCK_HEAD: Message("Blocking the head"),
    Idea.BLOCK_NUMBERS: Message("Blocking numbers"),
    Idea.BUILD_BLOCK: Message("Building a block"),
    Idea.HOLD_BLOCK: Message("Holding a block"),
    Idea.PASSAGE: Message("A way through"),
    Idea.OUTPOST: Message("Outposts"),
    Idea.MOBILITY: Message("Mobility"),
    Idea.FIRST_CHECKER: Message("The first checker"),
    Idea.MOTHER: Message("The mother"),
    Idea.PIN: Message("Pinning"),
    Idea.DEEP_PIN: Message("A deep pin"),
    Idea.KEEP_PIN: Message("Holding a pin"),
    Idea.SHALLOW_PIN: Message("A pin not worth holding"),
    Idea.ESCAPE: Message("Escaping"),
    Idea.OUT_OF_PLAY: Message("Checkers out of play"),
    Idea.UNSTACK: Message("Unstacking"),
    Idea.BUILDERS: Message("Builders"),
    Idea.SLOT: Message("Slotting"),
    Idea.TIMING: Message("Timing"),
    Idea.WIN_GAMMON: Message("Winning a gammon or mars"),
    Idea.SAVE_GAMMON: Message("Saving a gammon or mars"),
    Idea.BEAR_OFF: Message("Taking checkers off"),
    Idea.BEAR_IN: Message("Bearing in"),
    Idea.WASTAGE: Message("Wasted pips"),
    Idea.TAKE_POINT: Message("The take point"),
    Idea.GAMMON_RISK: Message("The risk of a gammon"),
    Idea.MATCH_SCORE: Message("The match score"),
    Idea.MARKET_LOSERS: Message("Losing the market"),
    Idea.CASH: Message("Cashing"),
    Idea.TOO_EARLY: Message("Doubling too early"),
    Idea.TOO_GOOD: Message("Too good to double"),
}

NAMES: dict[Topic, dict[str, Message]] = {
    "kind": _KINDS,
    "position_kind": _POSITION_KINDS,
    "idea": _IDEAS,
}


def topic_name(topic: Topic, stored: str, language: str) -> str:
    """A restored analysis may hold an idea that this release does not know."""
    name = NAMES[topic].get(stored)
    return name.translate(language) if name else stored.replace("_", " ")
