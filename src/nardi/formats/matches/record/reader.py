"""Reading our own match record, written or typed (docs/reference/match-files.md)."""

import json
import re
from collections.abc import Iterator

from nardi.errors import FileError, quoted
from nardi.formats.matches.record.lines import read_line, unquoted
from nardi.formats.matches.scoresheet import without_spreadsheet_marks
from nardi.formats.matches.transcript import (
    COMMENT,
    DEFAULT_NAMES,
    DETAILS,
    NOTES,
    Comment,
    Entry,
    Event,
    Transcript,
    WrittenGame,
    at_line,
    errors_at,
)
from nardi.game.rules.files import built_in, variant_ids
from nardi.game.rules.options import FIRST_RELEASE_OPTIONS, Rules, suggest
from nardi.game.state.moment import Numbering
from nardi.i18n import Message

VERSION = 1
LETTERS = "AB"

LOOKS_LIKE = re.compile(r'^[ \t"]*+(nardi record\b|variant ?[:=])', re.IGNORECASE | re.MULTILINE)
_TITLE = re.compile(r"nardi record(?: v?(\d{1,9}))?", re.IGNORECASE)
_KEYS = (
    "variant",
    "rules",
    "rotation",
    "player a",
    "player b",
    "length",
    "numbering",
    "note",
    "data",
    *DETAILS,
)
_OTHER_KEYS = {"rule": "rules", "player 1": "player a", "player 2": "player b", "match": "length"}
_HEADER = re.compile(r"([^\W\d][\w ]{0,20}?) ?[:=]\s*(.*)")
_GAME = re.compile(r"game \d+:?(?: \(?([\d.]{1,12}) ?[-–:] ?([\d.]{1,12})\)?)?", re.IGNORECASE)
_NAMED_GAME = re.compile(rf"{_GAME.pattern}(?::? (.+))?", re.IGNORECASE)
_NUMBER = re.compile(r"\d{1,4}[.)] ?")


def read_record(text: str) -> Transcript:
    lines = [(at_line(number), _tidy(line)) for number, line in enumerate(text.split("\n"), 1)]
    lines = [(place, line) for place, line in lines if line and not line.startswith("```")]
    header = _Header()
    for index, (place, line) in enumerate(lines):
        with errors_at(place):
            is_heading = header.read(line)
        if not is_heading:
            return header.transcript(lines[index:])
    return header.transcript([])


def _comment(text: str) -> str:
    """What follows a `#`. One space after it is no part of the comment."""
    return text.removeprefix(" ")


def _tidy(line: str) -> str:
    line = line.strip()
    return line if line.startswith("#") else without_spreadsheet_marks(line)


class _Header:
    def __init__(self) -> None:
        self.variant, self.length = "backgammon", 0
        self.options: dict[str, str] = {}
        self.rotation: list[tuple[str, dict[str, str]]] = []
        self.names = list(DEFAULT_NAMES)
        self.metadata: dict[str, str] = {}
        self.notes: list[str] = []
        self.comments: list[str] = []
        self.white_numbers = False

    def read(self, line: str) -> bool:
        """Take in a line of the header. False once the games begin."""
        if line.startswith("#"):
            self.comments.append(_comment(line[1:]))
            return True
        if title := _TITLE.fullmatch(" ".join(line.split())):
            if int(title[1] or VERSION) != VERSION:
                raise FileError(f"this record is of version {title[1]}: it needs a newer release")
            return True
        found = _HEADER.fullmatch(line)
        if not found or re.match(r"(?i)game \d", line):
            return False
        key = " ".join(found[1].lower().split())
        # A player may be called Note or Site. Then only a roll makes the line theirs.
        is_heading = key in _KEYS and not re.match(r"[1-6][-–]?[1-6]:? ", found[2])
        if self._player_of(line)[0] is not None and not is_heading:
            return False
        self._set(_OTHER_KEYS.get(key, key), found[2])
        return True

    def _set(self, key: str, value: str) -> None:
        match key:
            case "variant":
                self.variant = unquoted(value)
            case "rules":
                (self.rotation[-1][1] if self.rotation else self.options).update(_options(value))
            case "rotation":
                self.rotation.append((unquoted(value), {}))
            case "player a" | "player b":
                self.names[key == "player b"] = unquoted(value)
            case "length":
                self.length = _length(value)
            case "numbering":
                if value.lower() not in ("own", "white"):
                    raise FileError(f"the numbering is own or white, not {quoted(value)}")
                self.white_numbers = value.lower() == "white"
            case "note":
                self.notes.append(unquoted(value))
            case "data":
                self.metadata |= _data(value)
            case _ if key in DETAILS:
                self.metadata[key] = unquoted(value)
            case _:
                raise FileError(f"unknown heading {quoted(key)}: {suggest(key, _KEYS)}")

    def _rules(self) -> Rules:
        if not self.rotation:
            return _game(self.variant, self.options)
        games = [_game(variant, options) for variant, options in self.rotation]
        mixed = Rules(id=self.variant, name=self.variant).replace(rotation=games)
        return mixed.replace(**self.options)

    def transcript(self, lines: list[tuple[Message, str]]) -> Transcript:
        rules = self._rules()
        games: list[WrittenGame] = []
        for place, line in lines:
            with errors_at(place):
                words, has_comment, comment = f" {line}".partition(" #")
                words = " ".join(words.split())
                heading = (_NAMED_GAME if rules.rotation else _GAME).fullmatch(words)
                if heading or not games:
                    games.append(WrittenGame(place, _score(heading)))
                if heading and rules.rotation:
                    games[-1].name = unquoted(heading[3] or "")
                if words and not heading:
                    games[-1].entries += (Entry(place, *e) for e in self._events(words))
                if has_comment:
                    games[-1].entries.append(Entry(place, None, Comment(_comment(comment))))
        metadata = self.metadata | ({NOTES: "\n".join(self.notes)} if self.notes else {})
        if comment := "\n".join(self.comments).strip():
            metadata.setdefault(COMMENT, comment)
        players = self.names[0], self.names[1]
        numbering: Numbering = "white" if self.white_numbers else "own"
        return Transcript(rules, self.length, players, games, metadata, numbering, True)

    def _player_of(self, line: str) -> tuple[int | None, str]:
        """Whose line it is, by letter or by name, and the rest of it."""
        names = sorted(zip(self.names, (0, 1), strict=True), key=lambda pair: -len(pair[0]))
        named = [pair for pair in names if pair[0] not in DEFAULT_NAMES and pair[0][:1].isalpha()]
        if re.match(r"(?i)(player [ab12]|variant|rules?|length) ?[:=]", line):
            return None, line
        for word, player in (*zip("ABАБВ", (0, 1, 0, 1, 1), strict=True), *named):
            if line.lower().startswith((f"{word.lower()} ", f"{word.lower()}:")):
                return player, line[len(word) :].lstrip(": ")
        return None, line

    def _events(self, line: str) -> Iterator[tuple[int | None, Event]]:
        number = _NUMBER.match(line)
        return read_line(*self._player_of(line[number.end() :] if number else line))


def _game(variant: str, options: dict[str, str]) -> Rules:
    """Rules that are spelt out owe nothing to a built-in game, whose id may be newer than they."""
    is_known = variant in variant_ids()
    if options.keys() >= set(FIRST_RELEASE_OPTIONS) or ("start" in options and not is_known):
        base = Rules(id=variant, name=built_in(variant).name if is_known else Rules.name)
    else:
        base = built_in(variant.lower())
    return base.replace(**options)


def _score(heading: re.Match[str] | None) -> tuple[float, float] | None:
    try:
        return (float(heading[1]), float(heading[2])) if heading and heading[1] else None
    except ValueError:
        raise FileError("a score is written like (2-1) or (2.5-0.5)") from None


def _length(value: str) -> int:
    found = re.fullmatch(r"([0-9]{1,4})(?: points?)?|money", value.lower())
    if not found:
        raise FileError(f"the length is a number of points or money, not {quoted(value)}")
    return int(found[1] or 0)


def _options(value: str) -> dict[str, str]:
    options = {}
    for key, text in re.findall(r'([\w-]{1,40}) ?= ?("(?:[^"\\]|\\.)*"|[^,;]*)', value[:2000]):
        options[key.lower().replace("-", "_")] = unquoted(text.strip())
    if not options:
        raise FileError(f"rules are written like first_turn=doubles, not {quoted(value)}")
    return options


def _data(value: str) -> dict[str, str]:
    try:
        data = json.loads(value)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or not all(isinstance(item, str) for item in data.values()):
        raise FileError("the data line is damaged")
    return data
