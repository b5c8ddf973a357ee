"""What the records of an .xg or .xgp file mean."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import partial

from nardi.errors import FileError
from nardi.formats.cube_limit import with_cube_limit
from nardi.formats.matches.free_moves import on_roll, signed_position
from nardi.formats.matches.scoresheet import raccoon
from nardi.formats.matches.transcript import (
    COMMENT,
    Comment,
    Edit,
    Entry,
    Event,
    Move,
    Transcript,
    Wins,
    WrittenGame,
    add_note,
    errors_at,
)
from nardi.formats.matches.variations import variant_starting, variation_rules
from nardi.formats.matches.xg.container import (
    Record,
    joined_surrogates,
    read_comments,
    read_records,
)
from nardi.game.dice import parse_dice
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.scoring.cube import Cube
from nardi.game.state.actions import Beaver, Double, Pass, Take
from nardi.game.state.moment import Moment
from nardi.i18n import Message

MONEY_LENGTH = 99999
FIRST_DAY = date(1899, 12, 30)
MAX_AUTOMATIC_DOUBLES = 6

_VARIATIONS = {1: "nackgammon", 2: "hypergammon", 3: "longgammon"}
_ANSWERS: dict[int, Event] = {0: Pass(), 1: Take(), 2: Beaver()}
_RACCOON = 2
# The versions of the format that brought these fields.
_CUBE_LIMIT_SINCE, _AUTO_DOUBLES_SINCE = 8, 26

Events = Iterator[tuple[int | None, Event]]


def read_xg(data: bytes) -> Transcript:
    (kind, header), *records = read_records(data)
    if kind != "header_match" or not records or records[0][0] != "header_game":
        raise FileError(Message("this eXtreme Gammon file holds no game"))
    length = 0 if header["match_length"] == MONEY_LENGTH else header["match_length"]
    rules, metadata = _rules(header, length, records[0][1]["board"]), _metadata(header)
    if header["version"] >= _CUBE_LIMIT_SINCE and 0 <= header["cube_limit_code"] < 64:
        rules, note = with_cube_limit(rules, 2 ** header["cube_limit_code"], length)
        add_note(metadata, note)
    comments = dict(enumerate(read_comments(data)))
    if not comments and any(record.get("comment", -1) >= 0 for _, record in records):
        add_note(metadata, "The file's comments could not be read.")
    if texts := [
        text for key in ("comment", "last_comment") if (text := comments.get(header[key]))
    ]:
        metadata[COMMENT] = "\n".join(texts)
    games: list[WrittenGame] = []
    for number, (kind, record) in enumerate(records, 2):
        with errors_at(place := Message("record {number}", number=number)):
            if kind == "header_game":
                game = _Game(record, rules, comments, header["version"] >= _AUTO_DOUBLES_SINCE)
                games.append(WrittenGame(place, game.score, record["is_crawford"]))
            games[-1].entries += (Entry(place, *event) for event in game.events(kind, record))
    players = joined_surrogates(header["player1"]), joined_surrogates(header["player2"])
    return Transcript(rules, length, players, games, metadata)


def _rules(header: Record, length: int, board: Sequence[int]) -> Rules:
    if code := header["variation"]:
        rules = variation_rules(_VARIATIONS.get(code, str(code)))
    else:
        rules = variation_rules(variant_starting(board) or "backgammon")
    if length:
        return rules.replace(crawford=header["crawford"])
    most = header["auto_double_max"]
    most = most if 0 < most < MAX_AUTOMATIC_DOUBLES else MAX_AUTOMATIC_DOUBLES
    return rules.replace(
        jacoby=header["jacoby"],
        beavers=header["beaver"],
        automatic_doubles=most if header["auto_double"] else 0,
    )


def _metadata(header: Record) -> dict[str, str]:
    metadata = {"site": header["location"], "event": header["event"]}
    if 1 < header["date"] < 100_000:
        metadata["date"] = (FIRST_DAY + timedelta(int(header["date"]))).isoformat()
    return {key: joined_surrogates(value) for key, value in metadata.items() if value}


def _player(sign: int) -> int:
    return 0 if sign > 0 else 1


class _Game:
    """The records of one game. Their cube starts at 1, even after automatic doubles."""

    def __init__(
        self, header: Record, rules: Rules, comments: dict[int, str], counts_doubles: bool
    ) -> None:
        self.header, self.rules, self.comments = header, rules, comments
        self.counts_doubles = counts_doubles
        self.score: tuple[int, int] = header["score1"], header["score2"]

    def events(self, kind: str, record: Record) -> Events:
        if kind == "cube":
            yield from self._cube_events(record)
        elif kind == "move" and all(record["dice"]):
            player = _player(record["actifp"])
            yield None, self._board_and_cube(record, "pos_before", player, record["cube_a"])
            # Unlike every other board, the one after a play is seen from the mover's side.
            after = record["pos_after"]
            play = signed_position(after, self.rules) if any(after) else None
            yield player, Move(parse_dice(record["dice"]), play)
        elif kind == "footer_game" and record["winner"] and record["points"] > 0:
            winner, points = _player(record["winner"]), record["points"]
            if self._automatic_doubles(record):
                gained = (record["score1"], record["score2"])[winner] - self.score[winner]
                points = max(points, gained)
            yield winner, Wins(points)
        number = self.header["last_comment"] if kind == "footer_game" else record.get("comment", -1)
        if text := self.comments.get(number):
            yield None, Comment(text)

    def _cube_events(self, record: Record) -> Events:
        player = _player(record["actif"])
        yield None, self._board_and_cube(record, "board", player, record["cube_b"])
        if record["doubled"] != 1:
            return
        yield player, Double()
        if answer := _ANSWERS.get(record["take"]):
            yield 1 - player, answer
        # A beaver or a raccoon that is passed ends the game, and the footer gives the points.
        if answer == Beaver() and record["beaver_answer"] == _RACCOON:
            yield player, Edit(raccoon)

    def _automatic_doubles(self, record: Record) -> int:
        count: int = max(self.header["auto_doubles"], record.get("auto_doubles", 0), 0)
        return count if self.counts_doubles else 0

    def _board_and_cube(self, record: Record, board: str, player: int, cube_code: int) -> Edit:
        position = signed_position(record[board], self.rules)
        value = 2 ** min(abs(cube_code) + self._automatic_doubles(record), 64)
        cube = Cube(value, _player(cube_code) if cube_code else None)
        return Edit(partial(_set_up, position.swapped() if player else position, player, cube))


def _set_up(position: Position, player: int, cube: Cube, moment: Moment) -> Moment:
    """Each record has its own board and cube, which differ from ours only after a set-up."""
    if moment.is_over:
        return moment
    if position == moment.position and (moment.opening or moment.player == player):
        return moment if cube == moment.cube else moment.replace(cube=cube)
    return on_roll(moment, player).replace(position=position, cube=cube)
