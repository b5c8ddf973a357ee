import functools
import itertools
import sys
import tempfile
from collections import Counter
from pathlib import Path

import click

from walker import browsers
from walker.checks import WalkError
from walker.plan import plan_for
from walker.server import serve
from walker.walk import Walk


@click.command()
@click.option("--games", default=20, show_default=True, help="Open tables until so many are over.")
@click.option("--seed", default=0, show_default=True, help="Of the first table; the rest count on.")
@click.option("--browser", type=click.Choice(["chromium", "firefox"]), default="chromium")
@click.option("--play-out", default=0.3, show_default=True, help="Share meant to be played out.")
@click.option("--evidence", type=Path, default="build/walker", show_default=True)
def main(games, seed, browser, play_out, evidence):
    """Play seeded tables in a real browser, and check the pages at every step.

    A seed fixes the settings and the walker's choices. The fair dice also depend on the tables
    before, so a failure also saves the table's log, beside its screenshots.
    """
    total, failures = Counter(), 0
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(folder) as server,
        getattr(browsers, browser)(seed) as new_window,
    ):
        window_for = functools.cache(lambda _number, touch: new_window(touch))
        for number in itertools.count(seed):
            plan = plan_for(number, play_out)
            walk = Walk(plan, server, window_for)
            try:
                tally = walk.run(evidence)
            except WalkError as error:
                failures += 1
                click.echo(f"FAILED {error}")
            else:
                kind = "money" if plan.length == 0 else "single" if plan.length == 1 else "match"
                mix = (plan.variant, plan.opponent, f"{plan.dice} dice", kind)
                total += tally + Counter({f"games of {each}": tally["games"] for each in mix})
                total["tables"] += 1
                click.echo(
                    f"seed {number}: {', '.join(mix)}: {tally['games']} games, "
                    f"{tally['games ended by play']} played out, {tally['presses']} presses"
                )
            if total["games"] + failures >= games:
                break
    for name, count in sorted(total.items()):
        click.echo(f"{count:7} {name}")
    click.echo(f"{failures:7} tables failed")
    sys.exit(failures > 0)


main()
