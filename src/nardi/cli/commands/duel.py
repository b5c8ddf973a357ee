"""`nardi duel`: measure two players against each other."""

import secrets
from typing import Any

import click

from nardi.cli.options import jobs_options, json_option, rules_options, seed_option
from nardi.cli.output import echo_json, notice, progress
from nardi.game.rules.options import Rules


@click.command("duel")
@click.argument("a")
@click.argument("b")
@click.option(
    "--games", default=1000, show_default=True, metavar="N", help="Rounded up to whole pairs."
)
@click.option("--luck", is_flag=True, help="Subtract each roll's luck, for a narrower interval.")
@rules_options
@seed_option
@jobs_options
@json_option
def command(
    a: str,
    b: str,
    games: int,
    luck: bool,
    rules: Rules,
    seed: int | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Play A against B without the cube, in pairs of games with the same dice.

    Of a mixed match, each pair is of the next game.

    \b
    A player is one of:
      beginner, casual, advanced, expert, master
      random, heuristic (for games without hitting)
      a weights file, played with no look-ahead
      gnubg:N      GNU Backgammon at N plies; 0 is no look-ahead
      cmd:COMMAND  a program that reads POSITION<tab>6-5 lines, and
                   answers each with the position after its play
    """
    from nardi.arena.duel import duels_of, run_duels
    from nardi.engine.evaluation.evaluator import Evaluator
    from nardi.engine.levels import LEVELS
    from nardi.parallel import open_executor

    seed = secrets.randbits(32) if seed is None else seed
    duels = duels_of(rules, a, b, games, seed, luck)
    for duel in duels:
        if {a.lower(), b.lower()} & LEVELS.keys() and (borrowed := Evaluator(duel.rules).notice):
            notice(borrowed)
    with (
        open_executor(jobs, scheduler, processes=duels[0].needs_processes) as pool,
        progress("Playing", sum(duel.games for duel in duels)) as advance,
    ):
        figures = run_duels(duels, pool, advance).to_dict()
    if as_json:
        echo_json({**figures, "a": a, "b": b, "variant": rules.id, "seed": seed, "luck": luck})
        return
    click.echo(f"{a} against {b}, {rules.id}, seed {seed}")
    click.echo(_report(figures, luck))


def _report(figures: dict[str, Any], luck: bool) -> str:
    lines = [f"Points a game: {_interval(figures['raw_ppg'], figures['raw_ci95'])}"]
    if luck:
        lines.append(f"Less the luck: {_interval(figures['ppg'], figures['ci95'])}")
    drawn = f", drawn {figures['draws']:,}" if figures["draws"] else ""
    lines.append(
        f"Games: {figures['games']:,} (won {figures['wins']:,}, lost {figures['losses']:,}{drawn}),"
        f" {figures['games_per_second']:,.1f} a second"
    )
    return "\n".join(lines)


def _interval(mean: float, half: float | None) -> str:
    return f"{mean:+.3f}" + ("" if half is None else f" ± {half:.3f} (95%)")
