"""Files of one position: an .xgp, a one-position .sgf or record, or text that holds an ID."""

import re

from nardi.errors import FileError, NardiError
from nardi.formats.ids.other_programs import Reading
from nardi.formats.ids.pasted import find_ids
from nardi.formats.ids.reading import MAX_PASTED, read_pasted
from nardi.formats.matches import is_match, read_match_file
from nardi.formats.matches.sources import MatchFile, named_error
from nardi.formats.matches.transcript import NOTES
from nardi.game.match import Match
from nardi.game.moves.play import Play
from nardi.game.rules.options import Rules
from nardi.game.state.actions import Double, IllegalPlay
from nardi.game.state.moment import Moment
from nardi.game.turn.due import Decision
from nardi.i18n import Message
from nardi.text import decode

_POSITION_TEXT = re.compile(r"[-\d:, barp]+/[-\d:, barp]+", re.IGNORECASE)


def read_position(file: MatchFile, rules: Rules, encoding: str | None = None) -> Reading:
    """The position in a file. `rules` are for text that does not name its game.

    Raises `FileError`, also for a whole match.
    """
    is_text = holds_pasted_text(file, encoding)
    match = None if is_text else read_match_file(file, encoding=encoding)
    try:
        if match is None:
            return read_pasted(decode(file.data, encoding).text, rules)
        if not (moment := only_position(match)):
            raise FileError(Message("this is a match, not one position: analyse it instead"))
    except NardiError as error:
        raise named_error(file.data, file.name, error) from None
    notes = match.metadata.get(NOTES, "").splitlines()
    return Reading(moment, tuple(Message("{cause}", cause=note) for note in notes))


def holds_pasted_text(file: MatchFile, encoding: str | None = None) -> bool:
    """Whether a file is no match, but text with an ID in it or a line of position text."""
    try:
        if file.error or is_match(file.data, encoding):
            return False
        text = " ".join(decode(file.data, encoding).text.split())
    except FileError:
        return False
    # GNU Backgammon's text export of a whole match has IDs too, and is better named as that.
    is_export = text.count("Position ID") > 1 and text.startswith("The score")
    has_id = any(find_ids(text[:MAX_PASTED]))
    return (has_id and not is_export) or bool(_POSITION_TEXT.fullmatch(text))


def only_position(match: Match) -> Moment | None:
    """The one position of a match that holds no more, without what was then done in it."""
    plays = [moment for moment, action in match.history() if isinstance(action, Play | IllegalPlay)]
    doubles = [moment for moment, action in match.history() if isinstance(action, Double)]
    last = match.game.moment
    is_waiting = last.due.kind in (Decision.PLAY, Decision.TAKE)
    if len(match.games) > 1 or len(plays) + is_waiting > 1 or len(doubles) > 1:
        return None
    return last if is_waiting else [*doubles, *plays, last][0]
