"""Jellyfish .mat and .gam text, in the dialects of the sites, eXtreme Gammon and GNU Backgammon."""

import re
from dataclasses import dataclass, field

from nardi.errors import FileError, quoted
from nardi.formats.cube_limit import with_cube_limit
from nardi.formats.ids.board_letters import read_letters
from nardi.formats.matches.free_moves import on_roll
from nardi.formats.matches.scoresheet import (
    CUBE_WORDS,
    ROLL,
    raccoon,
    read_event,
    split_entries,
    without_spreadsheet_marks,
)
from nardi.formats.matches.transcript import (
    DEFAULT_NAMES,
    MAX_LINE,
    RATINGS,
    Board,
    Edit,
    Entry,
    Event,
    Move,
    Transcript,
    UnknownPlay,
    Wins,
    WrittenGame,
    add_note,
    at_line,
    errors_at,
    iso_date,
    seated,
    second_match,
)
from nardi.formats.matches.variations import SWITCHES, variant_starting, variation_rules
from nardi.game.dice import parse_dice
from nardi.game.rules.options import Rules
from nardi.game.scoring.cube import Cube
from nardi.game.state.actions import Beaver
from nardi.game.state.moment import Moment
from nardi.i18n import Message

RIGHT_COLUMN = 16
"""An entry that begins this far into its line is the second player's."""
MAX_ENTRIES_ON_A_LINE = 4
METADATA = {"site": "Site", "event": "Event", "round": "Round", "date": "EventDate"}
GALAXY_MONEY = "Galaxy heads a money game as a 16 point match, so this is read as money play."

GAM_MONEY = "A .gam file does not say what match it is from, so this is read as money play."

_LENGTH = re.compile(
    r"^[ \t]*+(?:(\d{1,4})[ \t-]++points?[ \t]++match\b"
    r"|(?:money (?:game|play|session)|unlimited (?:game|match))[ \t]*+$)",
    re.IGNORECASE | re.MULTILINE,
)
# A .gam file is one game without headings: a line of two names, then the first move.
_GAM = re.compile(
    r"\A(?:[ \t]*+(?:[;#`].*+)?\n)*+(?P<names>.{3,200}+)\n(?:[ \t]*+(?:;.*+)?\n)*+"
    r"[ \t]*+1\)[ \t]++\d\d ?:[ \t]*+\w++/"
)
_RATED = re.compile(r"(.*\S), ?(\d{1,4}(?:[.,]\d{1,2})?)(?:/\d+)?")
_SETS = re.compile(r"; ?set\b", re.IGNORECASE)
_SET_POS = re.compile(r"; ?set ?pos ?= ?([-a-p]{26}) ?/ ?([-+]?\d{1,2})", re.IGNORECASE)
_NO_ROLL = re.compile(r"00 ?:[ ?]*")
_UNKNOWN_PLAY = re.compile(r"(\d\d) ?: ?(?:\?+|illegal (?:play|move)\.?)", re.IGNORECASE)
_UNUSED_DIE = re.compile(r" (?:0/0|off/off)(?:\(\d\))?(?!\S)", re.IGNORECASE)
_UNKNOWN_RULE = re.compile(r"auto.*doubl|raccoon|murphy|otter|egyptian|holland")
# A `Game` header is usually a number or a title, but some sites put the variation there.
_OTHER_GAME = re.compile(
    r"(?i)^(?:(?:nack|hyper|long)\W?gammon|plakoto|fevga|acey|tapa\b|(?:long )?nard[eiy])"
)
_HEADER = re.compile(r'[;#]?\s*\[([^"\]]{1,40}?)\s+["“](.*)["”]\s*\]')
_TYPED_HEADER = re.compile(
    r"""[;#] ?(?:\[|(?=[a-z ]+[:=]))(variation|cube ?limit)[ :=]+['"]?([\w ()-]{1,40})['"]?\]?""",
    re.IGNORECASE,
)
_GAME = re.compile(r"game\s+\d+:?", re.IGNORECASE)
_SCORES = re.compile(r"(.*?): ?(\d{1,9}) (.*): ?(\d{1,9})")
_NUMBER = re.compile(r"(?<![\d(/])(\d{1,4})\)")
_STARTS = re.compile(
    rf"{ROLL}|\b(?:{CUBE_WORDS}|accepts?|wins?|loss?es|resign(?:s|ed)?)\b", re.IGNORECASE
)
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
    return bool(_LENGTH.search(text) or _GAM.match(text))


def read_mat(text: str) -> Transcript:
    headers: dict[str, str] = {}
    metadata: dict[str, str] = {}
    games: list[_Game] = []
    early: list[tuple[Message, str]] = []  # positions that are set before the first game
    length, names_line = None, 0
    if not _LENGTH.search(text) and (gam := _GAM.match(text)):
        length, names_line = 0, text.count("\n", 0, gam.start("names")) + 1
        add_note(metadata, GAM_MONEY)
    for number, line in enumerate(text.split("\n"), 1):
        line = without_spreadsheet_marks(line)
        place, words = at_line(number), " ".join(line.split())
        if number == names_line:
            games.append(_gam_game(place, line))
        elif header := _HEADER.fullmatch(words[:MAX_LINE]) or _TYPED_HEADER.fullmatch(words):
            headers[header[1].lower()] = header[2].strip()
        elif re.match(r"(?i); ?set ?pos ?=", words):
            (games[-1].lines if games else early).append((place, words))
        elif words and (games and not games[-1].names) and (found := _scores(words)):
            games[-1].names = found[1].strip(), found[3].strip()
            games[-1].score = int(found[2]), int(found[4])
        elif _SETS.match(words) and "=" in words:
            add_note(metadata, f"{place}: {quoted(words)} is not understood, and is left out.")
        elif not words or words.startswith((";", "#", "```")):
            continue
        elif found := _LENGTH.match(words):
            if games:
                raise second_match(place)
            length = int(found[1] or 0)
        elif _GAME.fullmatch(words):
            games.append(_Game(place))
        elif games:
            _check_line(place, words, games[-1])
            games[-1].lines.append((place, line))
    if length is None or not games:
        raise FileError(Message('there is no line such as "7 point match" followed by "Game 1"'))
    games[0].lines[:0] = early
    return _transcript(headers, length, games, metadata)


def _gam_game(place: Message, line: str) -> _Game:
    words = " ".join(line.split())
    if found := _scores(words):
        return _Game(place, (found[1].strip(), found[3].strip()), (int(found[2]), int(found[4])))
    for names in (re.split(r"\s{2,}|\t", line.strip()), words.split()):
        if len(names) == 2:
            return _Game(place, (names[0], names[1]))
    raise FileError(f"{place}: expected two names with a gap between them, not {quoted(words)}")


def _scores(words: str) -> re.Match[str] | None:
    return _SCORES.fullmatch(words) if len(words) <= MAX_LINE else None


def _check_line(place: Message, words: str, game: _Game) -> None:
    if len(words) > MAX_LINE:
        raise FileError(f"{place} is longer than {MAX_LINE} characters")
    if not game.names:
        raise FileError(f"{place}: expected the players and their scores, not {quoted(words)}")


def _transcript(
    headers: dict[str, str], length: int, games: list[_Game], metadata: dict[str, str]
) -> Transcript:
    metadata |= {
        key: headers[tag.lower()] for key, tag in METADATA.items() if tag.lower() in headers
    }
    if "date" in metadata:
        metadata["date"] = iso_date(metadata["date"])
    if "galaxy" in metadata.get("site", "").lower() and length == 16 and len(games) == 1:
        length = 0
        add_note(metadata, GALAXY_MONEY)
    # The `Player 1` header may name either column, so only the score line is believed.
    names = games[0].names or DEFAULT_NAMES
    for name, key in zip(names, RATINGS, strict=True):
        if rated := _RATED.fullmatch(name):
            metadata[key] = rated[2]
    players = _without_ratings(names)
    columns = _Columns([line for game in games for _, line in game.lines])
    written = [WrittenGame(g.place, g.score, None, _entries(g, columns)) for g in games]
    for game in written:
        if variant := _variant_set_up(game):
            headers["variation"], game.entries = variant, game.entries[1:]
    written = [
        seated(game, _without_ratings(source.names or names), players, metadata)
        for game, source in zip(written, games, strict=True)
    ]
    return Transcript(_rules(headers, length, metadata), length, players, written, metadata)


def _without_ratings(names: tuple[str, str]) -> tuple[str, str]:
    left, right = (rated[1] if (rated := _RATED.fullmatch(name)) else name for name in names)
    return left, right


def _variant_set_up(game: WrittenGame) -> str | None:
    """DailyGammon begins each game of nackgammon with a made-up illegal play."""
    match game.entries:
        case [Entry(event=Move(play=Board(counts))), *_]:
            return variant_starting(counts)
    return None


def _rules(headers: dict[str, str], length: int, metadata: dict[str, str]) -> Rules:
    """The rules that the headers give. Those that we cannot follow are noted in `metadata`."""
    switches = {
        key: headers[tag.lower()] for key, tag in SWITCHES.items() if headers.get(tag.lower())
    }
    named = headers.get("variation") or headers.get("variant", "")
    game = headers.get("game") or headers.get("gametype") or headers.get("game type", "")
    rules = variation_rules(named or (game if _OTHER_GAME.search(game) else ""))
    rules = rules.replace(**switches)
    for tag, value in headers.items():
        is_limit = tag.replace(" ", "") == "cubelimit"
        if value.lower() in ("", "0", "off", "no", "none", "false"):
            continue
        if is_limit and re.fullmatch("[0-9]{1,9}", value):
            rules, note = with_cube_limit(rules, int(value), length)
            add_note(metadata, note)
        elif is_limit or _UNKNOWN_RULE.search(tag):
            add_note(metadata, f"The header {quoted(f'{tag} {value}')} is not followed.")
    return rules


def _set_position(line: str) -> Edit:
    """`; Set Pos=BOARD/CUBE`. Capitals and a negative cube are the left player's."""
    if not (found := _SET_POS.fullmatch(line)):
        raise FileError("Set Pos is damaged: expected 26 letters and dashes, a slash and the cube")
    code = int(found[2])
    cube = Cube(2 ** abs(code), int(code > 0) if code else None)

    def change(moment: Moment) -> Moment:
        position = read_letters(found[1], moment.rules)
        position = position.swapped() if moment.player else position
        if (position, cube) == (moment.position, moment.cube):
            return moment
        return on_roll(moment, moment.player).replace(position=position, cube=cube)

    return Edit(change)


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
    first = 0  # where the entries since the start, or since the last Set Pos, begin
    last_number: int | None = 0
    for place, line in game.lines:
        with errors_at(place):
            if line.startswith(";"):
                entries.append(Entry(place, None, _set_position(line)))
                first, last_number = len(entries), None
                continue
            last_number = _checked_number(line, last_number)
            found = _split(line)
            if len(found) > MAX_ENTRIES_ON_A_LINE:
                raise FileError("several moves have run together on one line")
            for index, (column, text) in enumerate(found):
                # These only say that somebody gave up. The line that follows has the result.
                if text.lower().startswith(_GIVES_UP) or _NO_ROLL.fullmatch(text):
                    continue
                owner = min(index, 1) if len(found) > 1 else columns.owner(line, column)
                event = _event(text, entries[-1].event if len(entries) > first else None)
                # After the first line the rules know whose turn it is, and sites misplace entries.
                begins = len(entries) < first + (2 if isinstance(event, Move | UnknownPlay) else 1)
                entries.append(
                    Entry(place, owner if begins or isinstance(event, Wins) else None, event)
                )
                # Whoever has a first line to themselves, with more to follow, is on the right.
                opener = entries[first]
                if len(entries) == first + 2 and opener.place != place and opener.player is None:
                    entries[first] = opener._replace(player=1)
    return entries


def _checked_number(line: str, last: int | None) -> int | None:
    found = _NUMBER.match(line.lstrip())
    if found and last is not None and int(found[1]) > last + 1:
        raise FileError(Message("move {number} is missing", number=last + 1))
    return int(found[1]) if found else last


def _dumped_move(text: str) -> Move | None:
    if not (found := _DUMPED_MOVE.fullmatch(text)):
        return None
    return Move(parse_dice(found[1]), Board(tuple(map(int, found[2].split(";")[:-1]))))


def _event(text: str, previous: Event | None) -> Event:
    if found := _UNKNOWN_PLAY.fullmatch(text):
        return UnknownPlay(parse_dice(found[1]))
    event = _dumped_move(text) or read_event(_UNUSED_DIE.sub("", text))
    is_raccoon = isinstance(event, Beaver) and isinstance(previous, Beaver | Edit)
    return Edit(raccoon) if is_raccoon else event
