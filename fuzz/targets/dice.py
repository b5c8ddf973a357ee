"""Recorded throws: lists, CSV files, tallies, logs and workbooks.

An input that begins with `<` is the XML of a sheet, and is packed into a workbook. Damage to the
zip file itself would only ever fail its checksum. One that begins with `@` gives the columns on
its first line.
"""

import io
import zipfile
from datetime import datetime

import openpyxl

from nardi.analysis.dice.fairness import judge_throws
from nardi.formats.dice_logs.files import read_throws

SHEET = "xl/worksheets/sheet1.xml"
ROLLS = ["65", "31", "42", "11", "53", "64", "26", "41", "33", "52", "16", "45", "23"]


def _blank_workbook() -> dict[str, bytes]:
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [(1, datetime(2026, 6, 5)), (1, 31), (2, 4.2)]:
        book.active.append(row)
    book.active["B1"].number_format = "d-mmm"
    book.save(file)
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _table(heading: str, row: str, last: str = "") -> str:
    rows = (row.format(*roll, n=n, game=1 + n // 5) for n, roll in enumerate(ROLLS, 1))
    return "\n".join([heading, *rows, last])


WORKBOOK = _blank_workbook()
TEXTS = [
    "Dice test 1\n6-5 3x1 4.4\n2) 2:1\n- ⚀⚅ 35142\n",
    "Anna: 6-5 3-1\nBoris: 2-2\n# comment\n",
    _table("sep=;\nJoc;Zar 1;Zar 2;Suma", "{game};{0};{1};7", "Total;40;40"),
    _table("Date,Player,Roll,Remark", '2026-05-01,Анна,{0}-{1},"a\nb"'),
    _table("Die\tResult", "{game}\t{0}.0", "\t46"),
    _table("@Red,3\nSpiel,Red,White", "{game},{0},{1}"),
    "roll\n5-Jun\n06.май\n06:05:00\n",
    "face,count\n1,18\n2,15\n3,9\n4,16\n5,22\n6,1.200\n",
    "ones |||\ntwos ||\n3s: 4\nface 4 = 9\n5 - 8\nsixes 0\n",
    "1,2,3,4,5,6\n18,15,9,16,22,20\n",
    "1x18 2x15 3x9 4x16 5x22 6x20",
    "18 15 9 16 22 20",
    '# Nardi dice log 1\nsession,throws\n"May","6-5 3 1x20 2x20"\n"\'=June","4-4 6x30"\n',
]
SEEDS = [*(text.encode() for text in TEXTS), TEXTS[1].encode("utf-16"), WORKBOOK[SHEET]]


def read(data: bytes) -> None:
    columns = None
    if data.startswith(b"@"):
        first, _, data = data[1:].partition(b"\n")
        columns = first.decode(errors="replace")
    if data.startswith(b"<"):
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name, content in (WORKBOOK | {SHEET: data}).items():
                archive.writestr(name, content)
        data = file.getvalue()
    throws = read_throws(data, columns=columns)
    assert throws.total > 0
    assert 0 <= judge_throws(throws, sequential=True).p_value <= 1
