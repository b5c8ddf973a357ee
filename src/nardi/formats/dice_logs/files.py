"""Reading throws from any file that has them: a list, a spreadsheet, a tally, a log or matches."""

import os
from collections.abc import Iterator
from dataclasses import replace

from nardi.errors import FileError, NardiError
from nardi.formats import matches
from nardi.formats.archives import is_archive
from nardi.formats.dice_logs.columns import UnclearColumnsError
from nardi.formats.dice_logs.log import is_log, read_log
from nardi.formats.dice_logs.sheets import is_workbook, read_sheet
from nardi.formats.dice_logs.table import read_table
from nardi.formats.dice_logs.throws import Throws
from nardi.formats.matches.sources import iter_match_files, source_name
from nardi.formats.matches.transcript import DEFAULT_NAMES
from nardi.game.match import Match
from nardi.game.state.actions import Roll
from nardi.i18n import Message
from nardi.text import Source, read_bytes


def read_throws(
    source: Source,
    name: str = "",
    columns: str | None = None,
    encoding: str | None = None,
    columns_option: Message | str = "--columns",
) -> Throws:
    """The throws in a file or its bytes, or in a folder or zip file of matches.

    `columns` names those of a table that hold throws, such as `Red,White` or `2,3`, and
    `columns_option` is what errors call it. Raises `FileError` with the name, line and cause.
    """
    path = source_name(source)
    is_collection = os.path.isdir(path) or path.lower().endswith(".zip")  # noqa: PTH112
    data = None if is_collection else read_bytes(source, matches.MAX_BYTES)
    try:
        throws = None if data is None else _read_unless_matches(data, columns, encoding)
    except UnclearColumnsError as error:
        advice = Message(
            "{cause}. Name the columns to read with {option}, by heading or number, such as 2,3",
            cause=error.message,
            option=columns_option,
        )
        raise matches.named_error(source, name, FileError(advice)) from None
    except NardiError as error:
        raise matches.named_error(source, name, error) from None
    if throws is None:
        throws = _read_matches(source if data is None else data, name or path, encoding)
    if not throws.total:
        raise matches.named_error(source, name, FileError(Message("no throws found")))
    return throws


def _read_unless_matches(data: bytes, columns: str | None, encoding: str | None) -> Throws | None:
    if not is_workbook(data) and (is_archive(data) or matches.is_match(data, encoding)):
        return None
    sheet = read_sheet(data, encoding)
    throws = read_log(sheet) if is_log(sheet) else read_table(sheet, columns)
    return replace(throws, notes=(*sheet.notes, *throws.notes))


def _read_matches(source: Source, name: str, encoding: str | None) -> Throws:
    """Every roll, with a group for each player. A match counted twice would look like a bias."""
    parts: list[tuple[str, Throws]] = []
    seen, notes = set(), []
    for file in iter_match_files(source, name):
        rolls = list(_rolls_by_player(matches.read_match_file(file, encoding=encoding)))
        whole = Throws.join(part for _, part in rolls)
        key = hash(tuple(tuple(sorted(roll)) for roll in whole.rolls))
        if key in seen and whole.rolls:
            notes.append(Message("{name} repeats another match, and was left out.", name=file.name))
        else:
            parts += rolls
        seen.add(key)
    return replace(Throws.grouped(parts), notes=tuple(notes))


def _rolls_by_player(match: Match) -> Iterator[tuple[str, Throws]]:
    first, second = match.players
    names = match.players if first and second and first != second else DEFAULT_NAMES
    for moment, action in match.history():
        if isinstance(action, Roll) and action.dice and moment.opening:
            # Files leave out tied opening throws, so these must not count against doubles.
            yield from zip(names, map(Throws.counted, action.dice), strict=True)
        elif isinstance(action, Roll) and action.dice:
            yield names[moment.player], Throws((action.dice,))
