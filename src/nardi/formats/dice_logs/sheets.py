"""Rows of cells, from a workbook, a CSV file or typed lines."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from nardi.errors import FileError
from nardi.formats.archives import is_archive, open_archive
from nardi.i18n import Message
from nardi.text import decode, read_bytes, without_invisibles

MAX_TEXT_BYTES = 2_000_000
MAX_WORKBOOK_BYTES = 10_000_000
MAX_WORKBOOK_COLUMNS = 100
MAX_ROWS = 200_000

_DASHES = str.maketrans(dict.fromkeys("‐‒–—−", "-"))
_COMMENT = re.compile(r"\s*+(```|//|\"?sep=|#\s+[^\W\d][^,;\t|]*+$|#[^\W\d][^,;\t|!?/]*$)")


class Row(NamedTuple):
    line: int
    cells: list[str]
    label: str = ""
    """What stands before a colon, as in `Anna: 6-5`."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Sheet(NamedTuple):
    rows: list[Row]
    """Those that hold anything. Comments and ruled lines are left out."""
    has_separators: bool
    """If not, each row is one cell: a line as it was typed."""
    first_line: str
    notes: tuple[Message, ...] = ()


def is_workbook(data: bytes) -> bool:
    if not is_archive(data):
        return False
    with open_archive(data) as archive:
        return any(member.filename.startswith("xl/") for member in archive.members)


def read_sheet(data: bytes, encoding: str | None = None) -> Sheet:
    """The rows of a text file, or of a workbook's longest sheet. Raises `FileError`."""
    if is_workbook(data):
        return _read_workbook(data)
    decoded = decode(read_bytes(data, MAX_TEXT_BYTES), encoding)
    text = _plain(decoded.text)
    lines = ["" if _COMMENT.match(line) else line for line in text.split("\n")]
    separator = _separator([line for line in lines[:1000] if line.strip()])
    typed = (Row(number, [line]) for number, line in enumerate(lines, 1))
    rows = _filled(_csv_rows(lines, separator) if separator else typed)
    notes = (decoded.note,) if decoded.note else ()
    return Sheet(rows, bool(separator), text.lstrip().partition("\n")[0], notes)


def _filled(rows: Iterator[Row]) -> list[Row]:
    filled = []
    for row in rows:
        if row.line > MAX_ROWS:
            raise FileError(f"the file is longer than the limit of {MAX_ROWS:,} lines")
        cells = [" ".join(cell.split()) for cell in row.cells]
        while cells and not cells[-1]:
            cells.pop()
        if any(cell.strip("-=:+ ") for cell in cells):
            filled.append(Row(row.line, cells))
    return filled


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_DASHES)


def _separator(lines: list[str]) -> str | None:
    for mark in "\t;,|":
        if 2 * sum(mark in line and "||" not in line for line in lines) > len(lines):
            return mark
    return None


def _csv_rows(lines: list[str], separator: str) -> Iterator[Row]:
    ended = (line.rstrip() + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise FileError(
            f"line {line}: a quotation mark is misplaced or never closed, or a cell is too long"
        ) from None


def _read_workbook(data: bytes) -> Sheet:
    import openpyxl

    with open_archive(data) as archive:
        if sum(member.file_size for member in archive.members) > MAX_WORKBOOK_BYTES:
            raise FileError(
                f"the workbook unpacks to more than the limit of {MAX_WORKBOOK_BYTES:,} bytes"
            )
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {sheet.title: _filled(_workbook_rows(sheet)) for sheet in book.worksheets}
        title, rows = max(sheets.items(), key=lambda sheet: len(sheet[1]))
    except FileError:
        raise
    except Exception:  # A damaged archive can fail anywhere in zipfile, XML or openpyxl.
        raise FileError("not a readable .xlsx workbook: save it as CSV") from None
    note = Message("Only the longest sheet was read: {title}.", title=title)
    notes = (note,) if sum(map(bool, sheets.values())) > 1 else ()
    return Sheet(rows, True, rows[0].cell(0) if rows else "", notes)


def _workbook_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs state a wrong size, which would cut the sheet short.
    rows: Iterable[tuple[Any, ...]] = sheet.iter_rows()
    for line, cells in enumerate(rows, 1):
        if any(cell.value is not None for cell in cells[MAX_WORKBOOK_COLUMNS:]):
            raise FileError(
                f"line {line} has more than the limit of {MAX_WORKBOOK_COLUMNS} columns: "
                "save the sheet as CSV"
            )
        yield Row(line, [_cell_text(cell) for cell in cells[:MAX_WORKBOOK_COLUMNS]])


def _cell_text(cell: Any) -> str:
    """A spreadsheet takes `6-5` for a day of this year, and shows that date without its year."""
    if isinstance(date := cell.value, datetime):
        is_roll = "y" not in cell.number_format.lower() and date.month <= 6 and date.day <= 6
        return f"{date.month}-{date.day}" if is_roll else date.date().isoformat()
    return "" if cell.value is None else _plain(without_invisibles(str(cell.value)))
