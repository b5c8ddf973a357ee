"""`nardi convert`."""

import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

import click

from nardi.atomic import atomic_write
from nardi.cli.commands.analyse import variant_override
from nardi.cli.options import encoding_option, json_option, rule_option
from nardi.cli.output import echo_json, notice
from nardi.cli.positions import names_a_file, read_argument
from nardi.errors import FileError, NardiError, PositionError
from nardi.game.rules.files import load_rules
from nardi.text import one_line

if TYPE_CHECKING:
    from nardi.formats.matches.sources import MatchFile
    from nardi.game.match import Match
    from nardi.game.state.moment import Moment

PICTURES = (".svg", ".png")
ID_KINDS = {
    "nardi_id": "Nardi ID",
    "xgid": "XGID",
    "gnubg_id": "GNU Backgammon ID",
    "ogid": "OGID",
    "position": "Position text",
}
_ID_WORDS = {kind: kind for kind in ID_KINDS} | {
    "nardi": "nardi_id",
    "gnubg": "gnubg_id",
    "gnubgid": "gnubg_id",
    "text": "position",
}


@click.command("convert")
@click.argument("source", metavar="IN")
@click.argument("target", metavar="[OUT]", required=False)
@click.option(
    "--to", metavar="KIND", help="An ID: nardi, xgid, gnubg, ogid or text. For many matches: mat…"
)
@click.option("--dice", metavar="6-5", help="For a position: give it this roll.")
@click.option("--play", metavar="PLAY", help="For a picture: draw this play as arrows.")
@variant_override
@rule_option
@encoding_option
@json_option
def command(
    source: str,
    target: str | None,
    to: str | None,
    dice: str | None,
    play: str | None,
    variant: str | None,
    settings: dict[str, str],
    encoding: str | None,
    as_json: bool,
) -> None:
    """Convert a match or a position.

    IN is a match file, a folder or zip file of them, a position file, position text, or any text
    with an ID in it. OUT says what to make:

    \b
      x.mat x.txt x.sgf x.nardi   a match file; for a position, a file of that one position
      x.svg x.png                 a picture of the position, or of a match's last
      nardi xgid gnubg ogid text  that ID, printed; without OUT, every ID that fits
      a folder or x.zip           each match, in the format that --to names
    """
    from nardi.formats.matches import WRITERS

    reader = _Input(source, variant, settings, encoding, dice)
    suffix = Path(target or "").suffix.lower()
    if play and suffix not in PICTURES:
        raise click.UsageError("--play is for pictures: end OUT in .svg or .png")
    if target is None or (not to and _id_word(target) in _ID_WORDS):
        _print_ids(reader.moment(), target or to, as_json)
        return
    path = Path(target)
    if names_a_file(source) and path.exists() and path.samefile(source):
        raise FileError("IN and OUT are the same file")
    if to:
        extension = "." + to.lower().lstrip(".")
        if suffix not in (*WRITERS, *PICTURES) or path.is_dir():
            _convert_each(reader, path, extension)
            return
        if suffix != extension:
            raise click.UsageError(f"OUT ends in {suffix}, but --to says {to}: leave out --to")
    if suffix in PICTURES:
        content = _picture(reader.moment(), suffix, play)
    elif suffix == ".zip" or path.is_dir():
        raise click.UsageError("say what format the matches should have, such as --to sgf")
    elif not suffix and path.name.lower().lstrip(".") not in (kind[1:] for kind in WRITERS):
        raise click.UsageError(
            f"OUT is a file that ends in {', '.join((*WRITERS, *PICTURES))}, "
            "or one of the words nardi, xgid, gnubg, ogid and text"
        )
    else:
        content = _written(reader.match(), suffix or path.name)
    with atomic_write(path) as file:
        file.write(content)


@dataclass(frozen=True)
class _Input:
    source: str
    variant: str | None
    settings: dict[str, str]
    encoding: str | None
    dice: str | None

    def match(self) -> "Match":
        """The match, or a match that begins at the position."""
        from nardi.game.match import Match
        from nardi.game.state.moment import SetUp

        read = self._read()
        if isinstance(read, Match):
            if self.dice:
                raise click.UsageError("--dice is for a position or a picture, not for a match")
            return read
        match = Match(read.match_rules, read.match_length)
        match.apply(SetUp(read))
        return match

    def moment(self) -> "Moment":
        """The position, or the last one of a match."""
        from nardi.formats.ids.reading import with_dice
        from nardi.formats.position_files import only_position
        from nardi.game.match import Match

        read = self._read()
        if not isinstance(read, Match):
            return read
        if not (moment := only_position(read)):
            notice("This is a match, so its last position is taken.")
            moment = read.game.moment
        return with_dice(moment, self.dice) if self.dice else moment

    def read_file(self, file: "MatchFile", prefix: str = "") -> "Match":
        from nardi.formats.matches import read_match_file
        from nardi.formats.matches.transcript import NOTES

        match = read_match_file(file, self.variant, self.settings, self.encoding)
        for note in match.metadata.get(NOTES, "").splitlines():
            notice(one_line(prefix + note))
        return match

    def _read(self) -> "Match | Moment":
        from nardi.formats.ids.reading import with_dice
        from nardi.formats.matches.sources import only_file
        from nardi.formats.position_files import holds_pasted_text, read_position

        rules = load_rules(self.variant or "backgammon", **self.settings)
        if not names_a_file(self.source):
            reading = read_argument(self.source, rules, self.encoding)
        elif holds_pasted_text(file := only_file(self.source), self.encoding):
            reading = read_position(file, rules, self.encoding)
        else:
            return self.read_file(file)
        for note in reading.notes:
            notice(one_line(str(note)))
        return with_dice(reading.moment, self.dice) if self.dice else reading.moment


def _id_word(text: str) -> str:
    return text.lower().replace("-", "_")


def _print_ids(moment: "Moment", word: str | None, as_json: bool) -> None:
    from nardi.formats.ids.gnubg_id import gnubg_id
    from nardi.formats.ids.nardi_id import nardi_id
    from nardi.formats.ids.ogid import ogid
    from nardi.formats.ids.xgid import xgid

    if word and _id_word(word) not in _ID_WORDS:
        raise click.UsageError("without OUT, --to is nardi, xgid, gnubg, ogid or text")
    writers: list[Callable[[Moment], str]] = [
        nardi_id,
        xgid,
        gnubg_id,
        ogid,
        lambda m: str(m.position),
    ]
    ids = {}
    for kind, write in zip(ID_KINDS, writers, strict=True):
        try:
            if not word or _ID_WORDS[_id_word(word)] == kind:
                ids[kind] = write(moment)
        except PositionError:
            if word:
                raise
    if as_json:
        echo_json(ids)
        return
    for kind, text in ids.items():
        click.echo(text if word else f"{ID_KINDS[kind]:19}{text}")


def _picture(moment: "Moment", suffix: str, play: str | None) -> bytes:
    from nardi.drawing import board_png, board_svg

    arrows = moment.parse_play(play) if play else ()
    return board_png(moment, arrows) if suffix == ".png" else board_svg(moment, arrows).encode()


def _written(match: "Match", extension: str, prefix: str = "") -> bytes:
    from nardi.formats.matches import write_match
    from nardi.formats.matches.transcript import COMMENT

    text = write_match(match, extension)
    has_comments = COMMENT in match.metadata or any(game.comments for game in match.games)
    if has_comments and extension.endswith(("mat", "txt")):
        notice(f"{prefix}The comments are left out: .sgf and .nardi keep them.")
    return text.encode(errors="replace")


def _convert_each(reader: _Input, target: Path, extension: str) -> None:
    """A damaged match is reported, the rest go on, and the exit status is 2."""
    from nardi.formats.matches import WRITERS
    from nardi.formats.matches.sources import iter_match_files, named_error

    if extension not in WRITERS:
        raise click.UsageError(f"with a folder or a zip file as OUT, --to is {', '.join(WRITERS)}")
    failed = False
    with (_zip_writer if target.suffix.lower() == ".zip" else _folder_writer)(target) as write:
        for file in iter_match_files(reader.source):
            try:
                match = reader.read_file(file, prefix := f"{one_line(file.name)}: ")
                try:
                    content = _written(match, extension, prefix)
                except NardiError as error:
                    raise named_error(file.data, file.name, error) from None
            except NardiError as error:
                notice(f"nardi: {one_line(str(error))}")
                failed = True
            else:
                write(PurePosixPath(file.name.replace("\\", "/")).stem, extension, content)
    if failed:
        raise click.exceptions.Exit(2)


Write = Callable[[str, str, bytes], None]
"""Takes a file's name without its extension, the extension, and the content."""


@contextmanager
def _folder_writer(folder: Path) -> Iterator[Write]:
    """No file is replaced, since the folder may hold the very matches that are being read."""
    numbers: dict[str, int] = {}

    def write(stem: str, extension: str, content: bytes) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        name = _free_name(stem, extension, numbers, lambda name: (folder / name).exists())
        with atomic_write(folder / name) as file:
            file.write(content)

    yield write


@contextmanager
def _zip_writer(path: Path) -> Iterator[Write]:
    numbers: dict[str, int] = {}
    with atomic_write(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:

        def write(stem: str, extension: str, content: bytes) -> None:
            name = _free_name(stem, extension, numbers, archive.NameToInfo.__contains__)
            archive.writestr(name, content)

        yield write
        if not numbers:
            raise click.exceptions.Exit(2)


def _free_name(
    stem: str, extension: str, numbers: dict[str, int], is_taken: Callable[[str], bool]
) -> str:
    """`final.sgf`, or else `final-2.sgf` and so on. `numbers` remembers how far each stem got."""
    stem = one_line(stem).replace(":", " ")[:100]
    while True:
        number = numbers[stem] = numbers.get(stem, 0) + 1
        name = f"{stem}{extension}" if number == 1 else f"{stem}-{number}{extension}"
        if not is_taken(name):
            return name
