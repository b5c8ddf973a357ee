"""Pasted positions and IDs, and after a tab, a play in notation."""

import re
import zlib

from nardi import gnubg_id, nardi_id, ogid, read_moment, xgid

SEEDS = [
    b"What about XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10 ?\t8/5 6/5",
    b"aa----E-C---eE---c-e----B-:1:-1:-1:66:3:1:0:7:3\tno play",
    b"XGID=-b----E-C---eE---c-e----B-:0:0:-1:B:0:0:3:0:1",
    b"GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n Match ID   : cIkFAAAAAAAE\t24-23, 13->10",
    b"cIkFAAAAAAAE%3A4HPwATDgc/ABMA\t24/21/20",
    b"(11jjjjjhhhccccc:ooddddd88866666:W1N:33:W:R:0:4:7L:0:15)\t8/5(2) 6/3x2",
    b"bar 6:2 / 3 5:2 6:2",
    b"N1_crossed-kush_7G1adbb4A1f2C1D1_w1_play5555-handed_1_0-0-0_c5ae",
    b"N1_matador_start-1L5C18_block-check-step_scoring-amateur_cube-arithmetic_1K5CA4l5c6_w0_"
    b"name-matador_3o_7-2h-0h_c8ea",
    b"N1_backgammon_1B4e1c3Ee3C1E4b1_w0_roll-resignm1_1_5-4-2c_0000",
    b"N1_long_1O11o12_w0_roll-wono2-forfeit_1_0-0-0_0000",
]


def read(data: bytes) -> None:
    text, _, play = data.decode(errors="replace").partition("\t")
    # A Nardi ID gets the right check digits, or its fields would never be reached.
    if found := re.fullmatch(r"(N1_.*)_[0-9a-f]{4}", text):
        text = f"{found[1]}_{zlib.crc32(found[1].encode()) & 0xFFFF:04x}"
    moment = read_moment(text)
    assert nardi_id(read_moment(nardi_id(moment))) == nardi_id(moment)
    if play:
        moment.after(moment.parse_play(play))
    if moment.rules.hitting:
        for write in (xgid, gnubg_id, ogid):
            write(moment)
