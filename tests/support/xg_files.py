"""Small eXtreme Gammon files, built from the published layout of the format."""

import struct
import zlib

START = [0, -2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0]
AFTER_31 = [0, -2, 0, 0, 0, 2, 4, 0, 2, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0]
MONEY = 99999


def record(kind, *fields):
    data = bytearray(2560)
    data[8] = kind
    for offset, layout, *values in fields:
        struct.pack_into(f"<{layout}", data, offset, *values)
    return bytes(data)


def match_header(length=MONEY, variation=0, automatic=0, cube_limit=10, comment=-1):
    return record(
        0,
        (9, "41p41p", b"Eve", b"Max"),
        (92, "ii????", length, variation, True, False, True, bool(automatic)),
        (552, "i", 30),
        (576, "ii", comment, -1),
        (612, "ii", cube_limit, automatic),
    )


def game_header(board=START, automatic=0, comment=-1):
    return record(1, (21, "26b", *board), (56, "iii", comment, -1, automatic))


def cube(board, player, doubled=0, take=-1, beaver=-1, code=0, comment=-1):
    answers = (12, "6i", player, doubled, take, beaver, -1, code)
    return record(2, answers, (36, "26b", *board), (292, "i", comment))


def move(board, after, player, dice, code=0, comment=-1):
    boards = (9, "52b", *board, *after)
    return record(3, boards, (64, "i", player), (100, "3i", *dice, code), (2524, "i", comment))


def game_footer(score, winner, points):
    return record(4, (12, "ii", *score), (24, "ii", winner, points))


def xg_file(*records, comments=()):
    files = {b"temp.xg": b"".join(records), b"temp.xgc": "\r\n".join(comments).encode()}
    archive = listing = b""
    for name, content in files.items():
        packed = zlib.compress(content)
        listing += struct.pack("<256p256x3I8x", name, len(content), len(packed), len(archive))
        archive += packed
    listing = zlib.compress(listing)
    trailer = struct.pack("<6I12x", 0, len(files), 1, len(listing), len(archive), 1)
    return b"RGMH".ljust(8232, b"\0") + archive + listing + trailer


OPENING = move(START, AFTER_31, 1, (3, 1))
