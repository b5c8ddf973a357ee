"""eXtreme Gammon's files.

Chance hardly ever makes a sound zlib stream. So the first byte of an input says whether the rest
is the archive itself, or the records and comments that are packed into one here.
"""

import struct

from fuzz.matches import read_and_write
from tests.support import xg_files as xg

# The parts of a record that hold what is read. The rest is analysis.
_SPANS = ((8, 136), (292, 304), (552, 620), (2524, 2544))
_SIZE = sum(end - start for start, end in _SPANS)
_RAW, _PACKED = b"\0", b"\1"
_COMMENTS = b"|comments|"


def _fields(*records: bytes) -> bytes:
    return _PACKED + b"".join(record[start:end] for record in records for start, end in _SPANS)


def _record(fields: bytes) -> bytes:
    record, at = bytearray(2560), 0
    for start, end in _SPANS:
        record[start:end] = fields.ljust(_SIZE, b"\0")[at : (at := at + end - start)]
    return bytes(record)


_RACCOON = xg.cube(xg.AFTER_31, -1, doubled=1, take=2, beaver=2, comment=1)
_RTF = rb"{\rtf1\ansi\ansicpg1251{\fonttbl{\f0\fcharset204 Arial;}}\uc1 \'e4 \u1076? a\par}"
SEEDS = [
    _fields(xg.match_header(comment=0), xg.game_header(), xg.OPENING, _RACCOON)
    + _COMMENTS
    + b"Final\r\n"
    + _RTF,
    _fields(
        xg.match_header(automatic=2),
        xg.game_header(automatic=1),
        xg.OPENING,
        xg.game_footer((2, 0), 1, 1),
        xg.game_header(),
    ),
    _fields(xg.match_header(7), xg.game_header(), xg.cube(xg.AFTER_31, -1, 1, 0, code=-1)),
    _RAW
    + xg.xg_file(xg.match_header(comment=0), xg.game_header(), xg.OPENING, comments=["a"])[8232:],
]


def read(data: bytes) -> None:
    if data.startswith(_RAW):
        read_and_write(struct.pack("8232s", b"RGMH") + data[1:])
        return
    fields, _, comments = data[1:].partition(_COMMENTS)
    records = (_record(fields[at : at + _SIZE]) for at in range(0, len(fields), _SIZE))
    read_and_write(xg.xg_file(*records, comments=[comments.decode("latin-1")]))
