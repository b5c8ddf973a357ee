"""Jellyfish .mat text, in the dialects of the sites, eXtreme Gammon and GNU Backgammon."""

import re
from dataclasses import dataclass, field

from nardi.errors import FileError, quoted
from nardi.formats.matches.scoresheet import CUBE_WORDS, ROLL, raccoon, read_event, split_entries
from nardi.formats.matches.transcript import (
    DEFAULT_NAMES,
    MAX_LINE,
    NOTES,
    Board,
    Edit,
    Entry,
    Move,
    Transcript,
    Wins,
    WrittenGame,
    at_line,
    errors_at,
    iso_date,
)
from nardi.formats.matches.variations import SWITCHES, VARIATIONS, variant_starting
from nardi.game.dice import parse_dice
from nardi.game.rules.files import built_in
from nardi.game.rules.options import Rules
from nardi.game.state.actions import Beaver
from nardi.i18n import Message

RIGHT_COLUMN = 16
"""An entry that begins this far into its line is the second player's."""
MAX_ENTRIES_ON_A_LINE = 4
METADATA = {"site": "Site", "event": "Event", "round": "Round", "date": "EventDate"}
GALAXY_MONEY = "Galaxy heads a money game as a 16 point match, so this is read as money play."

LENGTH = re.compile(r"^[ \t]*(\d{1,4})[ \t]+points?[ \t]+match\b", re.IGNORECASE | re.MULTILINE)
_HEADER = re.compile(r'[;#]?\s*\[([^"\]]{1,40}?)\s+["“](.*)["”]\s*\]')
_GAME = re.compile(r"game\s+\d+", re.IGNORECASE)
_SCORES = re.compile(r"(.*?): ?(\d{1,9}) (.*): ?(\d{1,9})")
_NUMBER = re.compile(r"(?<![\d(/])(\d{1,4})\)")
_STARTS = re.compile(rf"{ROLL}|\b(?:{CUBE_WORDS}|accepts?|wins?|loss?es|resigns?)\b", re.IGNORECASE)
# The board after an illegal play ends a list of fields: 26 counts, then the next roll.
_DUMP = re.compile(r"illegal play ?\([^()]*?;((?:-?\d\d?;){26})\d;\d;?\s*\)", re.IGNORECASE)
_DUMPED_MOVE = re.compile(r"(\d\d) ?: ?board ((?:-?\d\d?;){26})")
_GIVES_UP = ("los", "resign")


@dataclass
class _Game:
    place: Message
    names: tuple[str, str] | None = None
    score: tuple[int, int] | None = None
    lines: list[tuple[Message, str]] = field(default_factory=list)


def looks_like_mat(text: str) -> bool:
    return bool(LENGTH.search(text))


def read_mat(text: str) -> Transcript:
    headers: dict[str, str] = {}
    games: list[_Game] = []
    length = None
    for number, line in enumerate(text.split("\n"), 1):
        place, words = at_line(number), " ".join(line.split())
        if header := _HEADER.fullmatch(words[:MAX_LINE]):
            headers[header[1].lower()] = header[2].strip()
        elif words and (games and not games[-1].names) and (found := _scores(words)):
            games[-1].names = found[1].strip(), found[3].strip()
            games[-1].score = int(found[2]), int(found[4])
        elif not words or words.startswith((";", "#", "```")):
            continue
        elif found := LENGTH.match(words):
            if games:
                raise FileError(f"{place}: a second match begins: keep one match in a file")
            length = int(found[1])
        elif _GAME.fullmatch(words):
            games.append(_Game(place))
        elif games:
            _check_line(place, words, games[-1])
            games[-1].lines.append((place, line))
    if length is None or not games:
        raise FileError(Message('there is no line such as "7 point match" followed by "Game 1"'))
    return _transcript(headers, length, games)


def _scores(words: str) -> re.Match[str] | None:
    return _SCORES.fullmatch(words) if len(words) <= MAX_LINE else None


def _check_line(place: Message, words: str, game: _Game) -> None:
    if len(words) > MAX_LINE:
        raise FileError(f"{place} is longer than {MAX_LINE} characters")
    if not game.names:
        raise FileError(f"{place}: expected the players and their scores, not {quoted(words)}")


def _transcript(headers: dict[str, str], length: int, games: list[_Game]) -> Transcript:
    metadata = {
        key: headers[tag.lower()] for key, tag in METADATA.items() if tag.lower() in headers
    }
    if "date" in metadata:
        metadata["date"] = iso_date(metadata["date"])
    if "galaxy" in metadata.get("site", "").lower() and length == 16 and len(games) == 1:
        length, metadata[NOTES] = 0, GALAXY_MONEY
    # The `Player 1` header may name either column, so only the score line is believed.
    names = games[0].names or DEFAULT_NAMES
    columns = _Columns([line for game in games for _, line in game.lines])
    written = [WrittenGame(g.place, g.score, None, _entries(g, columns)) for g in games]
    for game in written:
        if variant := _variant_set_up(game):
            headers["variation"], game.entries = variant, game.entries[1:]
    return Transcript(_rules(headers), length, names, written, metadata)


def _variant_set_up(game: WrittenGame) -> str | None:
    """DailyGammon begins each game of nackgammon with a made-up illegal play."""
    match game.entries:
        case [Entry(event=Move(play=Board(counts))), *_]:
            return variant_starting(counts)
    return None


def _rules(headers: dict[str, str]) -> Rules:
    variation = headers.get("variation", "backgammon").lower()
    known = {name.lower(): variant for variant, name in VARIATIONS.items()}
    if variation not in known and variation not in VARIATIONS:
        raise FileError(f"the variation {quoted(variation)} is not one that Nardi knows")
    switches = {
        key: headers[tag.lower()] for key, tag in SWITCHES.items() if tag.lower() in headers
    }
    return built_in(known.get(variation, variation)).replace(**switches)


def _split(line: str) -> list[tuple[int, str]]:
    """The entries of a line, whose move number one site repeats in the middle."""
    line = _DUMP.sub(r"board \1", line)
    return list(split_entries(_NUMBER.sub(lambda found: " " * len(found[0]), line), _STARTS))


class _Columns:
    """Whose an entry is that stands alone on its line. Text copied from a page may not say."""

    def __init__(self, lines: list[str]) -> None:
        pairs = [(line, _split(line)) for line in lines[:100]]
        pairs = [(line, entries) for line, entries in pairs if len(entries) == 2]
        self.are_kept = not pairs or any("   " in line or "\t" in line for line, _ in pairs)
        self.tab_separates = not any("\t" in line[: entries[0][0]] for line, entries in pairs)

    def owner(self, line: str, column: int) -> int | None:
        indent = line[:column]
        if len(indent.expandtabs()) >= RIGHT_COLUMN or ("\t" in indent and self.tab_separates):
            return 1
        return 0 if self.are_kept else None


def _entries(game: _Game, columns: _Columns) -> list[Entry]:
    entries: list[Entry] = []
    last_number = 0
    for place, line in game.lines:
        with errors_at(place):
            last_number = _checked_number(line, last_number)
            found = _split(line)
            if len(found) > MAX_ENTRIES_ON_A_LINE:
                raise FileError("several moves have run together on one line")
            for index, (column, text) in enumerate(found):
                if not text.lower().startswith(_GIVES_UP):  # the line that follows has the result
                    owner = min(index, 1) if len(found) > 1 else columns.owner(line, column)
                    entries.append(_entry(place, owner, text, entries))
    # Whoever has a first line to themselves, with more to follow, is in the second column.
    if len(entries) > 1 and entries[0].place != entries[1].place and entries[0].player is None:
        entries[0] = entries[0]._replace(player=1)
    return entries


def _checked_number(line: str, last: int) -> int:
    found = _NUMBER.match(line.lstrip())
    if found and int(found[1]) > last + 1:
        raise FileError(Message("move {number} is missing", number=last + 1))
    return int(found[1]) if found else last


def _dumped_move(text: str) -> Move | None:
    if not (found := _DUMPED_MOVE.fullmatch(text)):
        return None
    return Move(parse_dice(found[1]), Board(tuple(map(int, found[2].split(";")[:-1]))))


def _entry(place: Message, owner: int | None, text: str, earlier: list[Entry]) -> Entry:
    event = _dumped_move(text) or read_event(text)
    if isinstance(event, Beaver) and earlier and isinstance(earlier[-1].event, Beaver | Edit):
        event = Edit(raccoon)
    # After the first line the rules know whose turn it is, and sites do misplace an entry.
    names_a_player = isinstance(event, Wins) or (isinstance(event, Move) and len(earlier) < 2)
    return Entry(place, owner if names_a_player else None, event)
