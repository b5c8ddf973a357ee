"""Rows of cells from a spreadsheet or from typed lines, and text that is safe to put in one."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from nardi.errors import FileError
from nardi.text import read_text

MAX_COLUMNS = 100
MAX_ROWS = 200_000

_WORKBOOK = b"PK\x03\x04"
_DASHES = str.maketrans(dict.fromkeys("‐‒–—−", "-"))
_NOT_A_ROW = re.compile(r"\s*+(```|//|sep=|#\s+[^\W\d][^,;\t|]*+$|#[^\W\d][^,;\t|!?/]*$)")
# `Anna Maria: 6-5`, `2026-05-01: 3`, and the numbering in `12) 6-5` or `12. 4`.
_LEAD = re.compile(r"\s*+(?:([^,;\t:\"]{0,80}[^\d\s:,;\"][^,;\t:\"]{0,80}):\s+|\d+(?:\)\s*|\.\s+))")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def as_text(cell: str) -> str:
    """A cell that a spreadsheet will show, not run as a formula."""
    return "'" + cell if cell.lstrip()[:1] in ("=", "+", "-", "@") else cell


def is_workbook(data: bytes) -> bool:
    return data.startswith(_WORKBOOK)


def read_rows(data: bytes, limit: int) -> list[Row]:
    """The rows that hold anything: of CSV, of plain lines, or of a workbook's longest sheet."""
    if is_workbook(data):
        return _workbook_rows(data, limit)
    return _filled(_text_rows(read_text(data, limit)))


def _filled(rows: Iterator[Row]) -> list[Row]:
    filled = []
    for line, cells in rows:
        if line > MAX_ROWS:
            raise FileError(f"the file is longer than the limit of {MAX_ROWS:,} lines")
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if any(cell.strip("-=:+") for cell in cells):  # else it is empty, or a ruled line
            filled.append(Row(line, cells))
    return filled


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_DASHES)


def _text_rows(text: str) -> Iterator[Row]:
    lines = _plain(text).split("\n")
    numbered = [(n, line) for n, line in enumerate(lines, 1) if not _NOT_A_ROW.match(line)]
    separator = _separator([line for _, line in numbered[:1000] if line.strip()])
    for number, line in _rejoined(numbered, separator) if separator else numbered:
        lead = _LEAD.match(line)
        label = [lead[1]] if lead and lead[1] else []
        yield Row(number, label + _split(line[lead.end() :] if lead else line, separator))


def _rejoined(lines: list[tuple[int, str]], separator: str) -> Iterator[tuple[int, str]]:
    """A cell in quotes may go on over several lines."""
    remaining = iter(lines)
    for number, line in remaining:
        parts = [line]
        if line.count('"') % 2 and (line.startswith('"') or f'{separator}"' in line):
            for _, more in remaining:
                parts.append(more)
                if more.count('"') % 2:
                    break
            else:
                raise FileError(f"line {number}: a quotation mark is never closed")
        yield number, " ".join(parts)


def _separator(lines: list[str]) -> str | None:
    for mark in "\t;,|":
        if 2 * sum(mark in line and "||" not in line for line in lines) > len(lines):
            return mark
    return None


def _split(line: str, separator: str | None) -> list[str]:
    if separator is None or len(line) > csv.field_size_limit():
        line = re.sub(r"(?<=\d) ([-/]) (?=\d)", r"\1", " ".join(line.split()))
        return line.replace('"', " ").split()
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _workbook_rows(data: bytes, limit: int) -> list[Row]:
    import openpyxl

    try:
        if sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist()) > limit:
            raise FileError(f"the workbook unpacks to more than the limit of {limit:,} bytes")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = (
            sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True) for sheet in book.worksheets
        )
        return max((_filled(_sheet_rows(sheet)) for sheet in sheets), key=len)
    except FileError:
        raise
    except Exception:  # A damaged archive can fail anywhere in zipfile, XML or openpyxl.
        raise FileError("not a readable .xlsx workbook: save it as CSV") from None


def _sheet_rows(rows: Iterable[Iterable[object]]) -> Iterator[Row]:
    return (Row(line, list(map(_cell_text, values))) for line, values in enumerate(rows, 1))


def _cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    return "" if value is None else _plain(str(value))
