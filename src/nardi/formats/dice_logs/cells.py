"""The ways in which people, and their spreadsheets, write throws in one cell."""

import re
from functools import lru_cache

from nardi.errors import FileError, quoted
from nardi.formats.dice_logs.throws import Rolls
from nardi.i18n import Message

DATE = re.compile(r"\d[-./]\d{1,2}[-./]\d|\d,? (?:19|20)\d\d$|\d[- ][^\W\d]{3,9}[- ]\d")

_MONTHS = ("jan|ian|янв|яну", "feb|фев", "mar|мар", "apr|апр", "ma[yi]|ма[йя]", "jun|iun|июн|юни")
_PAIR = re.compile(r"0?([1-6])[-:/+&.x×х*]0?([1-6])(?::00)?|([1-6])([1-6])")
_WHOLE_NUMBER = re.compile(r"[0-9]{1,7}[.,]0+|[0-9](\.[0-9]+)?e\+?0?[0-9]")
_MISSING = re.compile(r"nan|n/?a|-?inf(inity)?|null|none|#.*[!?a]")
_DIE_SYMBOLS = str.maketrans({"⚀": "1 ", "⚁": "2 ", "⚂": "3 ", "⚃": "4 ", "⚄": "5 ", "⚅": "6 "})


@lru_cache(4096)
def read_cell(cell: str) -> Rolls:
    """The throws in `4`, `6-5`, `65`, `6.5`, `3 1 4` or `35142`. Anything else gives none."""
    text = _undo_date(whole_number(cell)).translate(_DIE_SYMBOLS)
    rolls: list[tuple[int, ...]] = []
    for word in re.findall(r"[^\s,;()\[\]']+", close_up(text)):
        if pair := _PAIR.fullmatch(word):
            rolls.append(tuple(int(die) for die in pair.groups() if die))
        elif re.fullmatch("[1-6]+", word):
            rolls += ((int(die),) for die in word)
        else:
            return ()
    return tuple(rolls)


def is_text(cell: str) -> bool:
    """Whether a cell is a name, a remark, a date or a time, and so was never meant as a throw."""
    found = re.search(rf"[^\W\d]|{DATE.pattern}|\d:\d\d:\d|\d\d:\d\d|:$", whole_number(cell))
    return bool(found) and not read_cell(cell) and not _MISSING.fullmatch(cell.lower())


def whole_number(cell: str) -> str:
    """The cell in lower case, with `4` for the `4.0` or `4.00E+00` that a spreadsheet writes."""
    text = cell.lower()
    return f"{float(text.replace(',', '.')):.7g}" if _WHOLE_NUMBER.fullmatch(text) else text


def close_up(text: str) -> str:
    """`6-5` for `6 - 5`."""
    return re.sub(r"(?<=\d) ([-:/x×]) (?=\d)", r"\1", text)


def not_a_throw(line: int, cell: str) -> FileError:
    if DATE.search(cell):
        return FileError(
            Message(
                "line {number}: {text} is a date, not a throw: in a spreadsheet, write 6-5 as 65",
                number=line,
                text=quoted(cell),
            )
        )
    return FileError(
        Message(
            "line {number}: {text} is not a throw: write a number from 1 to 6, or a pair as 6-5",
            number=line,
            text=quoted(cell),
        )
    )


def _undo_date(text: str) -> str:
    """A spreadsheet takes `6-5` for a date, and saves it as `5-Jun` or `06.май`."""
    for number, month in enumerate(_MONTHS, 1):
        if date := re.fullmatch(rf"0?([1-6])[-. ](?:{month})|(?:{month})[-. ]0?([1-6])", text):
            return f"{date[1] or date[2]}-{number}"
    return text
