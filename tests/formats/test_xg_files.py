"""eXtreme Gammon files, made by rearranging the records of a real one."""

import contextlib
import random
import struct
import zlib

import pytest
from support.matches import plays

from nardi.errors import FileError
from nardi.formats.matches import read_match
from nardi.formats.matches.xg.container import HEADER_SIZE, MAGIC, MAX_UNPACKED, RECORD_SIZE
from nardi.game.scoring.cube import Cube
from nardi.game.turn.due import Decision


def packed(stream):
    return MAGIC.ljust(HEADER_SIZE, b"\0") + zlib.compress(stream, 1)


@pytest.fixture(scope="module")
def records(shared):
    data = (shared / "matches" / "three-formats.xg").read_bytes()
    stream = zlib.decompress(data[HEADER_SIZE + struct.unpack_from("<I", data, 20)[0] :])
    return [stream[at : at + RECORD_SIZE] for at in range(0, len(stream), RECORD_SIZE)]


def test_a_file_of_one_position_is_set_up_with_its_cube(records):
    whole = read_match(packed(b"".join(records)))
    position = read_match(packed(b"".join(records[:2] + records[40:42])))
    assert plays(position) == [plays(whole)[19]]
    assert plays(position)[0][1:3] == ((5, 4), Cube(2, 0))


def test_a_position_before_the_roll_leaves_the_cube_decision_due(records):
    moment = read_match(packed(b"".join(records[:2] + records[40:41]))).moment
    assert (moment.due.kind, moment.player, moment.can_double) == (Decision.ROLL, 0, True)


def test_a_file_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(FileError, match="unpacks to more than the limit"):
        read_match(packed(bytes(MAX_UNPACKED + 1)))


def test_a_file_that_is_cut_short_is_refused(records):
    for size in (4, HEADER_SIZE, HEADER_SIZE + 2000):
        with pytest.raises(FileError, match="damaged or cut short"):
            read_match(packed(b"".join(records))[:size])


def test_damaged_records_only_ever_give_our_own_error(records):
    chance, refused = random.Random(1), 300
    for _ in range(300):
        stream = bytearray(b"".join(records[:6]))
        for _ in range(3):
            at = chance.randrange(6) * RECORD_SIZE + chance.randrange(136)
            stream[at] = chance.choice([0, 1, 127, 128, 255, chance.randrange(256)])
        with contextlib.suppress(FileError):
            read_match(packed(bytes(stream)))
            refused -= 1
    assert 0 < refused < 300
