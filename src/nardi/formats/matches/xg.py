"""eXtreme Gammon's .xg matches and .xgp positions, whose records `gvformat` unpacks."""

import struct
import zlib
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import partial
from typing import Any

from gvformat import xg as gvformat

from nardi.errors import FileError
from nardi.formats.matches.free_moves import on_roll, signed_position
from nardi.formats.matches.transcript import (
    Edit,
    Entry,
    Event,
    Move,
    Transcript,
    Wins,
    WrittenGame,
    errors_at,
)
from nardi.formats.matches.variations import variant_starting
from nardi.game.dice import parse_dice
from nardi.game.position import Position
from nardi.game.rules.files import built_in
from nardi.game.rules.options import Rules
from nardi.game.scoring.cube import Cube
from nardi.game.state.actions import Beaver, Double, Pass, Take
from nardi.game.state.moment import Moment
from nardi.i18n import Message

MAGIC = b"RGMH"
MAX_UNPACKED = 50_000_000
HEADER_SIZE, THUMBNAIL_SIZE_AT, RECORD_SIZE = 8232, 20, 2560
MONEY_LENGTH = 99999
FIRST_DAY = date(1899, 12, 30)

# The library leaves out the boards of these two kinds of record.
_BOARD_AT = {"header_game": 21, "cube": 36}
_ANSWERS: dict[int, Event] = {0: Pass(), 1: Take(), 2: Beaver()}

Record = dict[str, Any]


def read_xg(data: bytes) -> Transcript:
    (kind, header), *records = _records(data)
    if kind != "header_match" or not records or records[0][0] != "header_game":
        raise FileError(Message("this eXtreme Gammon file holds no game"))
    rules = _rules(header, records[0][1]["board"])
    games: list[WrittenGame] = []
    for number, (kind, record) in enumerate(records, 2):
        with errors_at(place := Message("record {number}", number=number)):
            if kind == "header_game":
                score = record["score1"], record["score2"]
                games.append(WrittenGame(place, score, record["is_crawford"]))
            games[-1].entries += (Entry(place, *event) for event in _events(kind, record, rules))
    length = 0 if header["match_length"] == MONEY_LENGTH else header["match_length"]
    players = _text(header["player1"]), _text(header["player2"])
    return Transcript(rules, length, players, games, _metadata(header))


def _records(data: bytes) -> list[tuple[str, Record]]:
    """The stream is unpacked here first, since the library would unpack any amount."""
    damaged = FileError(Message("this eXtreme Gammon file is damaged or cut short"))
    try:
        start = HEADER_SIZE + struct.unpack_from("<I", data, THUMBNAIL_SIZE_AT)[0]
        unpacker = zlib.decompressobj()
        stream = unpacker.decompress(data[start:], MAX_UNPACKED + 1)
        if len(stream) > MAX_UNPACKED:
            raise FileError(f"it unpacks to more than the limit of {MAX_UNPACKED:,} bytes")
        records: list[tuple[str, Record]] = gvformat.read_xg(data) if unpacker.eof else []
    except (struct.error, zlib.error, IndexError):
        raise damaged from None
    if not records or len(records) != len(stream) // RECORD_SIZE:
        raise damaged
    for index, (kind, record) in enumerate(records):
        if kind in _BOARD_AT:
            record["board"] = struct.unpack_from(
                "26b", stream, index * RECORD_SIZE + _BOARD_AT[kind]
            )
    return records


def _rules(header: Record, board: Sequence[int]) -> Rules:
    rules = built_in(variant_starting(board) or "backgammon")
    if header["match_length"] in (0, MONEY_LENGTH):
        return rules.replace(jacoby=header["jacoby"], beavers=header["beaver"])
    return rules.replace(crawford=header["crawford"])


def _text(text: str) -> str:
    """The library gives UTF-16 code units one by one, so an emoji comes in two halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _metadata(header: Record) -> dict[str, str]:
    metadata = {"site": _text(header["location"]), "event": _text(header["event"])}
    if 1 < header["date"] < 100_000:
        metadata["date"] = (FIRST_DAY + timedelta(int(header["date"]))).isoformat()
    return {key: value for key, value in metadata.items() if value}


def _player(sign: int) -> int:
    return 0 if sign > 0 else 1


def _events(kind: str, record: Record, rules: Rules) -> Iterator[tuple[int | None, Event]]:
    if kind == "cube":
        player = _player(record["actif"])
        yield None, _board_and_cube(record["board"], player, record["cube_b"], rules)
        if record["doubled"] == 1:
            yield player, Double()
            if record["take"] in _ANSWERS:
                yield 1 - player, _ANSWERS[record["take"]]
    elif kind == "move" and all(record["dice"]):
        player = _player(record["actifp"])
        yield None, _board_and_cube(record["pos_before"], player, record["cube_a"], rules)
        # Unlike every other board, the one after a play is seen from the mover's side.
        after = record["pos_after"]
        play = signed_position(after, rules) if any(after) else None
        yield player, Move(parse_dice(record["dice"]), play)
    elif kind == "footer_game" and record["winner"] and record["points"] > 0:
        yield _player(record["winner"]), Wins(record["points"])


def _board_and_cube(board: Sequence[int], player: int, cube_code: int, rules: Rules) -> Edit:
    position = signed_position(board, rules)
    cube = Cube(2 ** min(abs(cube_code), 64), _player(cube_code)) if cube_code else Cube()
    return Edit(
        partial(_set_board_and_cube, position.swapped() if player else position, player, cube)
    )


def _set_board_and_cube(position: Position, player: int, cube: Cube, moment: Moment) -> Moment:
    """Each record has its own board and cube, which differ from ours only after a set-up."""
    is_on_turn = moment.opening or moment.player == player
    if moment.is_over or (is_on_turn and (position, cube) == (moment.position, moment.cube)):
        return moment
    return on_roll(moment, player).replace(position=position, cube=cube)
