"""`nardi met`."""

import click

from nardi.cli.options import json_option, rules_options
from nardi.cli.output import echo_json
from nardi.cli.studies import open_engine
from nardi.game.rules.options import Rules


@click.command("met")
@click.argument("length", type=int, default=9)
@rules_options
@json_option
def command(length: int, rules: Rules, as_json: bool) -> None:
    """Show the match equity table of a game, up to LENGTH points (9 unless given).

    Each figure is the chance of winning the match, in percent, for the player who needs the
    points at the left against an opponent who needs those at the top.
    """
    from nardi.analysis.reports.text_report import table
    from nardi.analysis.study.match_equities import equity_rows, post_crawford_row

    engine, needs = open_engine(rules, "expert"), range(1, length + 1)
    rows, later = equity_rows(engine, length), post_crawford_row(engine, length)
    if as_json:
        echo_json({"variant": rules.id, "table": rows, "post_crawford": later})
        return
    named = [(f"{mine}-away", row) for mine, row in zip(needs, rows, strict=True)]
    named += [("1-away, after Crawford", later)] if later else []
    cells = [[name, *(f"{100 * chance:.1f}" for chance in row)] for name, row in named]
    click.echo("\n".join(table([["", *map(str, needs)], *cells])))
