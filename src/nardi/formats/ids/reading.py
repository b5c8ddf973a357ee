"""Reading a moment from anything that names one: `start`, position text, or any kind of ID."""

import re

from nardi.errors import PositionError, quoted
from nardi.formats.ids.gnubg_id import LOOKS_LIKE as GNUBG_ID, gnubg_id, read_gnubg_id
from nardi.formats.ids.nardi_id import LOOKS_LIKE as NARDI_ID, nardi_id, read_nardi_id
from nardi.formats.ids.xgid import LOOKS_LIKE as XGID, fits_backgammon_ids, read_xgid, xgid
from nardi.game.dice import Throw, parse_dice
from nardi.game.position import MAX_TEXT, Position
from nardi.game.rules.files import Variant, load_rules
from nardi.game.rules.options import Rules
from nardi.game.state.actions import NameDouble, Roll
from nardi.game.state.moment import Moment
from nardi.game.turn.due import Decision
from nardi.i18n import Message
from nardi.text import without_invisibles

__all__ = ["fits_backgammon_ids", "gnubg_id", "nardi_id", "read_moment", "with_dice", "xgid"]


def read_moment(text: str, rules: Variant | None = None, dice: Throw | str | None = None) -> Moment:
    """The moment named by `start`, position text, a Nardi ID, an XGID or a GNU Backgammon ID.

    A Nardi ID brings its own rules. The other IDs are backgammon's, unless `rules` is a game of
    that family. `dice` take the place of any in the ID. Raises `PositionError`, or `DiceError`.
    """
    if not isinstance(text, str):
        raise PositionError(f"a position or ID is text, not {type(text).__name__}")
    if len(text) > MAX_TEXT:
        raise PositionError(
            Message("a position or ID is at most {limit} characters long", limit=MAX_TEXT)
        )
    tidy = " ".join(without_invisibles(text).split()).strip("\"'“”«»`")
    moment = _read(tidy, load_rules(rules or "backgammon"))
    return moment if dice is None else with_dice(moment, dice)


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


def _read(text: str, rules: Rules) -> Moment:
    if text.lower() == "start":
        return Moment.from_position(rules, Position.start(rules))
    if NARDI_ID.match(text):
        return read_nardi_id(text)
    backgammon = rules if fits_backgammon_ids(rules) else load_rules("backgammon")
    if XGID.match(text):
        return read_xgid(text, backgammon)
    if found := GNUBG_ID.fullmatch(text):
        return read_gnubg_id(found, backgammon)
    if "/" in text and not re.match(r"[A-Za-z0-9+/]{10}", text):
        return Moment.from_position(rules, text)
    raise PositionError(
        Message(
            "cannot read {text}: expected start, MOVER / OPPONENT, a Nardi ID, an XGID, "
            "or a GNU Backgammon ID (14 characters, then optionally a colon and 12 more)",
            text=quoted(text),
        )
    )
