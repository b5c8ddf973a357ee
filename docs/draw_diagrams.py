"""Draw the diagrams of rules.md again: python docs/draw_diagrams.py"""

from pathlib import Path

import nardi

FOLDER = Path(__file__).parent / "images" / "rules"
WIDTH = 420


def diagram(variant: str, position: str, dice: str | None = None, play: str = "") -> str:
    """A position with the arrows of a play, which the rules must allow."""
    moment = nardi.read_moment(position, variant, dice)
    return nardi.board_svg(moment, moment.parse_play(play) if play else (), WIDTH)


def forbidden(variant: str, position: str, dice: str, move: tuple[int, int]) -> str:
    """A position with the arrow of a move, which the rules must refuse."""
    moment = nardi.read_moment(position, variant, dice)
    assert moment.why_illegal([move])
    return nardi.board_svg(moment, [move], WIDTH)


def diagrams() -> dict[str, str]:
    black_to_play = nardi.read_moment("24:15 / 24:14 13", "long")
    return {
        "backgammon": diagram("backgammon", "start", "3-1", "8/5 6/5"),
        "hit": diagram(
            "backgammon", "bar 24 13:5 8:3 6:5 / 24:2 13:4 8:3 6:5 4", "4-2", "bar/21* 13/11"
        ),
        "long": diagram("long", "start", "6-5", "24/13"),
        "white-numbers": nardi.board_svg(black_to_play, width=WIDTH, numbering="white"),
        "first-turn": diagram("long", "start", "4-4", "24/16(2)"),
        "block-forbidden": forbidden("long", "24:9 13 11 10 9 8 7 / 24:15", "4-3", (13, 6)),
        "block-allowed": diagram("long", "24:9 13 11 10 9 8 7 / 24:14 16", "4-3", "13/6"),
        "handover": diagram("kush", "24:14 21 / 24:13 21 20", "6-6", "24/18 21/15"),
        "crossed": diagram("crossed", "start"),
        "khachapuri": diagram("khachapuri", "start"),
        "pin": diagram("plakoto", "24:12 20 18 9p / 24:12 16:2 9", "4-2", "24/20 18/16*"),
        "mother": diagram(
            "plakoto", "19:4 15:4 13:3 10:3 7 / 24 22:5 20:4 17:5", "6-2", "15/13 7/1*"
        ),
        "fevga": diagram("fevga", "start", "5-5", "24/9 24/19"),
    }


if __name__ == "__main__":
    for name, svg in diagrams().items():
        (FOLDER / f"{name}.svg").write_text(svg + "\n", encoding="utf-8")
