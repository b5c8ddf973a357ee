"""`nardi rolls`."""

import click

from nardi.cli.advice import PLIES_NOTE
from nardi.cli.options import json_option
from nardi.cli.output import echo_json, progress
from nardi.cli.positions import PositionArguments, position_options
from nardi.cli.studies import engine_options, moment_before_roll, open_engine


@click.command("rolls")
@position_options
@engine_options
@json_option
def command(
    question: PositionArguments, level: str, plies: int | None, jobs: int | None, as_json: bool
) -> None:
    """Show the best play and the equity of each of the 21 rolls, the best roll first.

    POSITION is start, text such as '24:14 13 / 24:15', a Nardi ID, an XGID or a GNU Backgammon ID.
    Luck is a roll's equity less the average. A double that is on offer is taken first.
    """
    from nardi.analysis.lookahead import roll_name
    from nardi.analysis.study.rolls import rank_rolls
    from nardi.formats.ids.nardi_id import nardi_id

    moment = moment_before_roll(question)
    engine = open_engine(moment.rules, level, plies, jobs)
    with progress("Judging"):
        rolls = rank_rolls(engine, moment)
    average = rolls[0].equity - rolls[0].luck
    if as_json:
        heading = {"id": nardi_id(moment), "level": level, "engine": engine.version}
        echo_json({**heading, "average": round(average, 6), "rolls": [r.to_dict() for r in rolls]})
        return
    click.echo("Roll  Equity    Luck     Win  Play")
    for roll in rolls:
        figures = f"{roll.equity:+7.3f} {roll.luck:+7.3f} {roll.chances.win:7.1%}"
        click.echo(f"{roll_name(roll.dice)}  {figures}  {str(roll.play) or 'cannot move'}")
    click.echo(f"\nAverage: {average:+.3f}. Plies: {engine.plies}. {PLIES_NOTE}")
