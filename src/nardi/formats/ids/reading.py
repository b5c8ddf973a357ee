"""Reading a moment from anything that names one: `start`, position text, or any kind of ID."""

import re
from itertools import islice

from nardi.arguments import expect
from nardi.errors import PositionError, quoted
from nardi.formats.ids.gnubg_id import read_gnubg_id
from nardi.formats.ids.nardi_id import read_nardi_id
from nardi.formats.ids.ogid import read_ogid
from nardi.formats.ids.other_programs import Reading, fits_backgammon_ids
from nardi.formats.ids.pasted import Found, find_ids
from nardi.formats.ids.xgid import read_xgid
from nardi.game.dice import Throw, parse_dice
from nardi.game.position import MAX_TEXT, Position
from nardi.game.rules.files import Variant, load_rules
from nardi.game.rules.options import Rules
from nardi.game.state.actions import NameDouble, Roll
from nardi.game.state.moment import Moment
from nardi.game.turn.due import Decision
from nardi.i18n import Message
from nardi.text import without_invisibles

MAX_PASTED = 100_000
_MOST_IDS = 200
_OTHER_READERS = {"xgid": read_xgid, "gnubg": read_gnubg_id, "ogid": read_ogid}


def read_moment(text: str, rules: Variant | None = None, dice: Throw | str | None = None) -> Moment:
    """The moment named by `start`, by position text, or by an ID anywhere in the text.

    The ID is a Nardi ID, an XGID, a GNU Backgammon ID or an OGID. A Nardi ID brings its own rules.
    The others are backgammon's, unless `rules` is a game of that family. `dice` take the place of
    any in the ID. Raises `PositionError`, also for text with several positions, or `DiceError`.
    Of a mixed match, `start` is the first game, and position text raises `RulesError`.
    """
    reading = read_pasted(text, load_rules(rules or "backgammon"))
    return to_decide(reading.moment, dice, reading.needs_dice)


def read_pasted(text: str, rules: Rules) -> Reading:
    """As `read_moment`, with what the user should be told about the reading."""
    expect(text, str, "a position or ID", "text", PositionError)
    if len(text) > MAX_PASTED:
        raise PositionError(
            Message("a position or ID is at most {limit} characters long", limit=MAX_PASTED)
        )
    tidy = " ".join(without_invisibles(text).split()).strip("\"'“”«»` ")
    if tidy.lower() == "start":
        return Reading(Moment.from_position(rules, Position.start(rules.games[0])))
    if reading := _read_ids(tidy, rules):
        return reading
    is_short = len(tidy) <= MAX_TEXT
    if is_short and "/" in tidy and not re.search(r"^[A-Za-z0-9+/]{10}|[^\W\d]{5}", tidy):
        rules.expect_one_game()
        return Reading(Moment.from_position(rules, tidy))
    raise PositionError(
        Message(
            "cannot read {text}: expected start, MOVER / OPPONENT, a Nardi ID, an XGID, an OGID, "
            "or a GNU Backgammon ID (14 characters, then optionally a colon and 12 more)",
            text=quoted(tidy),
        )
    )


def to_decide(moment: Moment, dice: Throw | str | None, needs_dice: Message | None) -> Moment:
    """The moment of a `Reading` with any dice that the user gave."""
    if dice is not None:
        return with_dice(moment, dice)
    if needs_dice:
        raise PositionError(needs_dice)
    return moment


def with_dice(moment: Moment, dice: Throw | str) -> Moment:
    """The moment in which the mover has these dice to play, in place of any others."""
    throw = parse_dice(dice)
    kind = moment.due.kind
    if kind is Decision.PLAY and (*moment.dice[:2],) == (max(throw), min(throw)):
        return moment
    if kind is Decision.NAME_DOUBLE and throw[0] == throw[1]:
        return moment.after(NameDouble(throw[0]))
    if kind in (Decision.OPENING_ROLL, Decision.PLAY):
        before = Moment.from_position(
            moment.rules, moment.position, colour=moment.colour, rolls=moment.turn.rolls
        )
        moment = moment.replace(turn=before.turn, opening=False, result=before.result)
    return moment.after(Roll(throw))


def _read_ids(text: str, rules: Rules) -> Reading | None:
    """Programs often print one position as several kinds of ID. The fullest kind is taken."""
    readings: list[tuple[Found, Reading]] = []
    for found in dict.fromkeys(islice(find_ids(text), _MOST_IDS)):
        try:
            readings.append((found, _read_id(found, rules)))
        except PositionError:
            if found.is_certain:
                raise
    if not readings:
        return None
    first, reading = readings[0]
    for found, other in readings[1:]:
        is_same_board = other.moment.position == reading.moment.position
        if not is_same_board or (found.kind == first.kind and other != reading):
            raise PositionError(Message("the text holds several positions: give one at a time"))
    return reading


def _read_id(found: Found, rules: Rules) -> Reading:
    if found.kind == "nardi":
        return Reading(read_nardi_id(found.text))
    backgammon = rules if fits_backgammon_ids(rules) else load_rules("backgammon")
    return _OTHER_READERS[found.kind](found.text, backgammon)
