"""Throws in rows and columns, among headings, row numbers, names, remarks and totals."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import groupby, pairwise

from nardi.errors import FileError
from nardi.formats.dice_logs.cells import (
    DATE,
    close_up,
    is_text,
    not_a_throw,
    read_cell,
    whole_number,
)
from nardi.formats.dice_logs.columns import (
    Column,
    UnclearColumnsError,
    listed,
    named_columns,
    names_groups,
    throw_columns,
)
from nardi.formats.dice_logs.sheets import Row, Sheet
from nardi.formats.dice_logs.tally import read_tally
from nardi.formats.dice_logs.throws import Rolls, Throws
from nardi.i18n import Message

MAX_HEADING_ROWS = 300
LAST_COLUMN = 999
"""This one also takes in all the cells beyond it, in a long line of throws."""

# `Anna Maria: 6-5`, `2026-05-01: 3`, and the numbering in `12) 6-5` or `12. 4`.
_LEAD = re.compile(r"(?:([^,;:\"]{0,80}[^\d\s:,;\"][^,;:\"]{0,80}): |\d+(?:\) ?|\. )|[-*•] )")
_TOTAL = re.compile(
    r"(grand |sub)?(totals?|sum|all|mean|average|avg|итого?|всего|сумма|среднее|общо|suma)"
    r"( \w+)?:?",
    re.IGNORECASE,
)
_SECTION = re.compile(
    r"(game|match|set|round|session|игра|партия|матч|joc(ul)?|meci(ul)?|partida)"
    r" ?(#|no\.?)? ?\d+[:.,;]*",
    re.IGNORECASE,
)


def read_table(sheet: Sheet, column_names: str | None = None) -> Throws:
    """The throws in a sheet, from the columns named or else from those that plainly hold them.

    The notes say what was taken and what was left out. Raises `FileError`.
    """
    rows = [_labelled(row, sheet.has_separators) for row in sheet.rows]
    totals = [row for row in rows if _is_total(row)]
    rows = [row for row in rows if not _is_total(row)]
    if not column_names and (tally := read_tally(rows)):
        return _tallied(tally)
    headings, body = _split_headings(rows, sheet.has_separators)
    numbered = _numbered_headings(body)
    rows = [row for row in body if row.line not in numbered]
    columns = _columns(rows, headings, sheet.has_separators)
    if column_names:
        chosen = named_columns(columns, column_names)
        kept = (Row(r.line, [r.cell(c.index) for c in chosen]) for r in (*headings[-1:], *body))
        if tally := read_tally(list(kept)):
            return _tallied(tally)
    if _ends_with_sums(rows, columns):
        totals.append(rows.pop())
        columns = _columns(rows, headings, sheet.has_separators)
    chosen = named_columns(columns, column_names) if column_names else throw_columns(columns)
    taken = {column.index: column for column in chosen}
    others = [column for column in columns if column.index not in taken]
    notes = []
    if numbered or len(headings) > 1 or any(read_cell(c) for row in headings for c in row.cells):
        lines = sorted({*numbered, *(row.line for row in headings)})
        notes.append(Message("Lines taken for headings: {lines}.", lines=listed(lines)))
    if totals:
        notes.append(Message("Lines left out as totals: {lines}.", lines=_lines(totals)))
    if others or (len(chosen) > 1 and sheet.has_separators):
        notes.append(Message("Columns read as throws: {columns}.", columns=listed(chosen)))
    if others:
        notes.append(Message("Columns not read as throws: {columns}.", columns=listed(others)))
    throws = _collect(rows, taken, next(filter(names_groups, others), None))
    return replace(throws, notes=(*notes, *throws.notes))


def _tallied(tally: tuple[int, ...]) -> Throws:
    return Throws(tally=tally, notes=(Message("Read as a tally of the faces 1 to 6."),))


def _lines(rows: list[Row]) -> str:
    return listed([row.line for row in rows])


def _labelled(row: Row, has_separators: bool) -> Row:
    first, label = row.cells[0], ""
    if lead := _LEAD.match(first):
        first, label = first[lead.end() :], lead[1] or ""
    if has_separators:
        return Row(row.line, [first, *row.cells[1:]], label)
    return Row(row.line, close_up(first.replace('"', " ")).split() or [""], label)


def _is_total(row: Row) -> bool:
    first = row.label or next(filter(None, row.cells), "")
    return bool(_TOTAL.fullmatch(first)) and sum(map(is_text, row.cells)) < 2


def _ends_with_sums(rows: list[Row], columns: list[Column]) -> bool:
    """A totals row need have no label, and a sum such as 211 would read as three throws."""
    sums = []
    for column in columns:
        numbers = [whole_number(cell) for cell in column.cells]
        if rows[-1].cell(column.index) and all(re.fullmatch("[0-9]{1,9}", n) for n in numbers):
            *above, last = map(int, numbers)
            sums.append(6 < len(above) <= last == sum(above))
    return any(sums)


def _split_headings(rows: list[Row], has_separators: bool) -> tuple[list[Row], list[Row]]:
    """The titles and headings, and the rows below them without any repeats of those."""
    top = rows[:MAX_HEADING_ROWS]
    has_throws = [any(map(read_cell, row.cells)) for row in top]
    if not any(has_throws):
        if len(top) > 2 and DATE.search(top[-1].cells[-1]):
            raise not_a_throw(top[-1].line, top[-1].cells[-1])
        raise FileError(
            Message("no throws found: write each as a number from 1 to 6, or a pair as 6-5")
        )
    words = [[at for at, cell in enumerate(row.cells) if is_text(cell)] for row in top]
    with_throws = [at for at in range(len(top)) if has_throws[at]]
    usual = words[with_throws[len(with_throws) // 2]]
    # A title such as `Dice test 1` has a throw in it, but also words where other rows have none.
    start = next(at for at in with_throws if len(words[at]) <= len(usual))
    below = {cell for row in top[start:] for cell in row.cells[:1]}
    width = len(top[start].cells)
    for at in reversed(range(start)):
        if len(words[at]) >= max(width, 2) and not has_throws[at] and top[at].cells[0] not in below:
            start = at + 1  # Whatever follows a whole row of headings must be throws.
            break
    for at in reversed(range(start)):
        is_slip = has_separators and has_throws[at] and len(top[at].cells) == width
        if words[at] and not is_slip:
            break
        start = at
    repeats = {tuple(row.cells) for row in rows[:start]}
    return rows[:start], [row for row in rows[start:] if tuple(row.cells) not in repeats]


def _numbered_headings(rows: list[Row]) -> set[int]:
    """The lines with `Game 2`, with a game's bare number between pairs, or with column numbers."""
    texts = {row.line: " ".join(filter(None, row.cells)) for row in rows}
    found = {line for line, text in texts.items() if _SECTION.fullmatch(text)}
    alone = {line: int(text) for line, text in texts.items() if re.fullmatch("[0-9]", text)}
    numbers = list(alone.values())
    if len(numbers) > 1 and numbers[0] < 3 and all(b in (a + 1, 1) for a, b in pairwise(numbers)):
        found |= alone.keys()
    if 3 * len(found) > len(rows):
        return set()
    if len(rows) > 2 and Counter(texts.values())[top := texts[rows[0].line]] == 1:
        words = top.split()
        if len(words) > 4 and words == [str(number + 1) for number in range(len(words))]:
            found.add(rows[0].line)
    return found


def _columns(rows: list[Row], headings: list[Row], has_separators: bool) -> list[Column]:
    """The columns that hold anything. In typed lines, headings cannot be told from a title."""
    fitting = [row for row in headings if has_separators and len(row.cells) > 1]
    names = max(reversed(fitting), key=lambda row: len(set(row.cells)), default=Row(0, []))
    cells = defaultdict(list)
    for row in rows:
        for at, cell in enumerate(row.cells):
            if cell:
                cells[min(at, LAST_COLUMN)].append(cell)
    return [Column(at, names.cell(at), cells[at]) for at in sorted(cells)]


def _collect(rows: list[Row], taken: dict[int, Column], groups: Column | None) -> Throws:
    lines = [_read_row(row, taken) for row in rows]
    # A sheet may run across the page, with the game numbers in a row.
    wide = [row for row in rows if len(row.cells) > 20 and len(set(row.cells[1:])) > 1]
    numbering = [row.line for row in wide if Column(0, "", row.cells).is_numbering]
    if 0 < len(numbering) < len(wide):
        raise FileError(
            Message("line {number} holds numbering, not throws: delete it", number=numbering[0])
        )
    is_two_dice = [list(map(len, line)) == [1, 1] for line in lines]
    if 2 * sum(is_two_dice) > len(lines):
        lines = [
            (line[0] + line[1],) if two else line
            for line, two in zip(lines, is_two_dice, strict=True)
        ]
    notes = []
    if (paired := _with_doubles_paired(lines)) != lines:
        lines = paired
        notes.append(Message("Four equal numbers among pairs were read as one double."))
    labels = (row.label or (row.cell(groups.index) if groups else "") for row in rows)
    throws = Throws.grouped(list(zip(labels, map(Throws, lines), strict=True)))
    names = [column.heading for column in taken.values()]
    throws = _without_false_order(replace(throws, groups=throws.groups or _each_die(throws, names)))
    return replace(throws, notes=(*notes, *throws.notes))


def _with_doubles_paired(lines: list[Rolls]) -> list[Rolls]:
    """Among pairs, `3333` is a double written as it is played: two throws, not four."""
    sizes = Counter(len(roll) for line in lines for roll in line)
    if 4 * sizes[2] <= sizes[1]:
        return lines

    def paired(line: Rolls) -> Rolls:
        rolls: list[tuple[int, ...]] = []
        for roll, run in groupby(line):
            times = len(list(run))
            is_doubles = len(roll) == 1 and times % 4 == 0
            rolls += [roll * 2] * (times // 4) if is_doubles else [roll] * times
        return tuple(rolls)

    changed = list(map(paired, lines))
    # Where many single dice remain, the fours are only runs among them.
    singles = sum(len(roll) == 1 for line in changed for roll in line)
    return changed if 2 * singles < sizes[1] else lines


def _read_row(row: Row, taken: dict[int, Column]) -> Rolls:
    rolls: list[tuple[int, ...]] = []
    for at, cell in enumerate(row.cells):
        if cell and (column := taken.get(min(at, LAST_COLUMN))):
            found = read_cell(cell)
            # Among single dice, 55 or 3.5 is a slip or an average.
            if not found or (column.holds_single_dice and sum(map(len, found)) > 1):
                error = not_a_throw(row.line, cell)
                raise UnclearColumnsError(error.message) if len(taken) > 1 else error
            rolls += found
    return tuple(rolls)


def _each_die(throws: Throws, names: list[str]) -> dict[str, Throws]:
    """Two named columns are two dice, unless the writer mostly put the higher or lower first."""
    if len(names) != 2 or len(set(names) - {""}) != 2 or set(map(len, throws.rolls)) != {2}:
        return {}
    higher_first = [first > second for first, second in throws.rolls if first != second]
    if not len(higher_first) / 4 < sum(higher_first) < 3 * len(higher_first) / 4:
        return {}
    return {
        name: Throws(tuple((roll[die],) for roll in throws.rolls)) for die, name in enumerate(names)
    }


def _without_false_order(throws: Throws) -> Throws:
    """Throws that the writer has sorted would fail the tests of runs and repeats."""
    firsts = [roll[0] for roll in throws.rolls]
    pairs = list(zip(firsts[::2], firsts[1::2], strict=False))
    is_sorted = firsts in (sorted(firsts), sorted(firsts, reverse=True))
    is_higher_first = set(map(len, throws.rolls)) == {1} and all(a >= b for a, b in pairs)
    if len(firsts) < 15 or len(set(firsts)) < 3 or not (is_sorted or is_higher_first):
        return throws
    groups = {name: Throws(tally=group.counts) for name, group in throws.groups.items()}
    note = Message("The throws seem to be sorted, so only their faces were counted.")
    return Throws(tally=throws.counts, groups=groups, notes=(note,))
