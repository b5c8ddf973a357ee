"""`nardi convert`."""

import os
from pathlib import Path

import click

from nardi.cli.commands.analyse import variant_override
from nardi.cli.options import rule_option
from nardi.cli.output import notice
from nardi.errors import FileError
from nardi.game.rules.files import load_rules
from nardi.text import one_line

PICTURES = (".svg", ".png")


@click.command("convert")
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--dice", metavar="6-5", help="For a picture: show this roll.")
@click.option("--play", metavar="PLAY", help="For a picture: draw this play as arrows.")
@variant_override
@rule_option
def command(
    source: str,
    target: Path,
    dice: str | None,
    play: str | None,
    variant: str | None,
    settings: dict[str, str],
) -> None:
    """Convert a match to the format of OUT's extension: .mat, .txt, .sgf or .nardi.

    With .svg or .png, draw a position instead. IN is then position text, any kind of ID, or a
    match file, whose last position is drawn.
    """
    if _is_file(source) and target.exists() and target.samefile(source):
        raise FileError("IN and OUT are the same file")
    if target.suffix.lower() in PICTURES:
        content = _picture(source, target.suffix.lower(), dice, play, variant, settings)
    elif dice or play:
        raise click.UsageError("--dice and --play are for pictures: end OUT in .svg or .png")
    else:
        content = _match(source, target, variant, settings)
    target.write_bytes(content)


def _is_file(source: str) -> bool:
    return os.path.isfile(source)  # noqa: PTH113  (Path fails on an ID too long to be a name)


def _match(source: str, target: Path, variant: str | None, settings: dict[str, str]) -> bytes:
    from nardi.formats.matches import read_match, write_match
    from nardi.formats.matches.transcript import NOTES

    match = read_match(source, variant=variant, options=settings)
    text = write_match(match, target.suffix or target.name)
    for note in match.metadata.get(NOTES, "").splitlines():
        notice(one_line(note))
    return text.encode(errors="replace")


def _picture(
    source: str,
    suffix: str,
    dice: str | None,
    play: str | None,
    variant: str | None,
    settings: dict[str, str],
) -> bytes:
    from nardi.drawing import board_png, board_svg
    from nardi.formats.ids.reading import read_moment, with_dice
    from nardi.formats.matches import READABLE, read_match

    if _is_file(source) or source.lower().endswith(READABLE):
        moment = read_match(source, variant=variant, options=settings).game.moment
    else:
        moment = read_moment(source, load_rules(variant or "backgammon", **settings))
    moment = with_dice(moment, dice) if dice else moment
    arrows = moment.parse_play(play) if play else ()
    return board_png(moment, arrows) if suffix == ".png" else board_svg(moment, arrows).encode()
