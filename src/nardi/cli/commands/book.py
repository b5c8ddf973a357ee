"""`nardi book`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from nardi.cli.options import json_option, rules_options
from nardi.cli.output import echo_json
from nardi.errors import NardiError
from nardi.game.dice import Throw, format_dice, parse_dice
from nardi.game.rules.options import Rules

if TYPE_CHECKING:
    from nardi.analysis.study.book import BookPlay, OpeningBook
    from nardi.game.moves.play import Play
    from nardi.game.state.moment import Moment


@click.command("book")
@click.argument("first", required=False)
@click.argument("reply", required=False)
@click.option("--play", metavar="PLAY", help="How FIRST was played.  [default: the book's best]")
@rules_options
@json_option
def command(
    first: str | None, reply: str | None, play: str | None, rules: Rules, as_json: bool
) -> None:
    """Show the opening book of backgammon or long nardi, from our own rollouts.

    Alone, it lists the first rolls. With FIRST, a roll such as 6-5, it lists the replies to that
    roll's best play, and with REPLY only the plays of that reply.
    """
    from nardi.analysis.lookahead import roll_name
    from nardi.analysis.study.book import opening_book
    from nardi.formats.ids.nardi_id import nardi_id

    if play and not first:
        raise NardiError("--play needs the first roll, as in: nardi book 3-1 --play '8/5 6/5'")
    book = opening_book(rules)
    opened, moment = _opened(book, first, play) if first else (None, book.start)
    rolls = book.rolls(moment)
    if reply:
        rolls = {_throw(reply): rolls[_throw(reply)]}
    if as_json:
        heading = {"variant": rules.id, "engine": book.engine, "method": book.method}
        listed = [
            {"dice": roll_name(dice), "plays": [each.to_dict() for each in plays]}
            for dice, plays in rolls.items()
        ]
        after = {"id": nardi_id(moment), "first_play": opened and str(opened)}
        echo_json({**heading, **after, "rolls": listed})
        return
    if first:
        click.echo(f"Replies to {roll_name(_throw(first))} {opened}\n")
    width = max(len(str(each.play)) for plays in rolls.values() for each in plays)
    click.echo(f"Roll  {'Play':{width + 2}}  Equity      ±   Loss    Win  Games")
    for dice, plays in rolls.items():
        click.echo("\n".join(_rows(roll_name(dice), plays, width)))
    click.echo(
        "\n= marks plays that are tied: within two standard errors of the best. ± is one.\n"
        f"For money, by rollouts cut after {book.method['truncate']} rolls, with {book.engine}."
    )


def _opened(book: "OpeningBook", first: str, text: str | None) -> tuple["Play", "Moment"]:
    """The first play, and the moment after it."""
    from nardi.game.state.actions import Roll

    rolled = book.start.after(Roll(_throw(first)))
    if not (plays := book.plays(rolled)):
        raise NardiError(f"a game of {book.rules.id} cannot begin with {format_dice(rolled.dice)}")
    play = rolled.parse_play(text) if text else plays[0].play
    if not book.has(rolled.after(play)):
        known = " or ".join(str(each.play) for each in plays if book.has(rolled.after(each.play)))
        raise NardiError(f"the book has replies only to {known}: try nardi hint for the others")
    return play, rolled.after(play)


def _rows(dice: str, plays: Sequence["BookPlay"], width: int) -> Iterator[str]:
    for rank, each in enumerate(plays):
        roll, loss = "" if rank else dice, plays[0].equity - each.equity
        yield (
            f"{roll:4}  {'=' if each.tied else ' '} {each.play!s:{width}}  {each.equity:+.3f}"
            f"  {each.stderr:.3f}  {f'{loss:.3f}' if rank else '':5}  {each.chances.win:5.1%}"
            f"  {each.games:5,}"
        )


def _throw(text: str) -> Throw:
    dice = parse_dice(text)
    return max(dice), min(dice)
