"""`nardi race`."""

import click

from nardi.cli.options import json_option
from nardi.cli.output import echo_json
from nardi.cli.positions import PositionArguments, position_options


@click.command("race")
@position_options
@json_option
def command(question: PositionArguments, as_json: bool) -> None:
    """Count a race: the pips, the effective pip count and the Keith count.

    The effective count needs a side that is all home, and the Keith count a position without
    contact. A game with an unusual bear-off, such as one with extra rolls, has only the pips.
    """
    from nardi.analysis.reports.text_report import table
    from nardi.analysis.study.race import count_race, keith_advice

    moment = question.moment()
    counts = count_race(moment)
    if as_json:
        echo_json(counts.to_dict())
        return
    rows = [["", "Mover", "Opponent"], ["Pips", *map(str, counts.pips)]]
    if any(counts.effective_pips):
        effective = ("-" if each is None else f"{each:.1f}" for each in counts.effective_pips)
        rows.append(["Effective pips", *effective])
    if counts.keith:
        rows.append(["Keith count", *map(str, counts.keith)])
        rows.append(["With a seventh added", f"{counts.keith[0] * 8 / 7:.1f}", ""])
    click.echo("\n".join(line.rstrip() for line in table(rows)))
    if advice := keith_advice(counts, moment.rules):
        click.echo(f"\n{advice}")
