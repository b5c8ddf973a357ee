"""`nardi rollout`."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from nardi.cli.advice import (
    NO_PLAY,
    PLIES_NOTE,
    advice_options,
    cube_table,
    decision_in,
    ranking_table,
    seen_by,
)
from nardi.cli.options import jobs_options, json_option, seed_option
from nardi.cli.output import echo_json, notice, progress
from nardi.cli.positions import PositionArguments, position_options
from nardi.engine.levels import MAX_PLIES
from nardi.errors import DiceError
from nardi.game.turn.due import Decision


@click.command("rollout")
@position_options
@click.option("--games", type=int, metavar="N", help="Games for each choice.  [default: 1296]")
@click.option(
    "--plies",
    type=click.IntRange(0, MAX_PLIES),
    metavar="N",
    help="The look-ahead inside the games.  [default: 0, none]",
)
@click.option("--truncate", type=int, metavar="N", help="Evaluate each game after N rolls.")
@click.option("--stderr", type=float, metavar="X", help="Stop at this standard error.")
@click.option("--stop-early", is_flag=True, help="Drop a play once it is clearly behind.")
@advice_options
@seed_option
@jobs_options
@json_option
def command(
    question: PositionArguments,
    plays: Sequence[str],
    cubeless: bool,
    weights: Path | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    **chosen: Any,
) -> None:
    """Price the best plays of a roll or, without dice, the cube, by playing on many times.

    POSITION is start, text such as '24:14 13 / 24:15', any text with an ID in it (Nardi ID, XGID,
    GNU Backgammon ID or OGID), a position file (.xgp, .sgf), or - for standard input.
    With --play, those plays are rolled out beside the engine's choice.
    """
    from nardi.engine.engine import Engine
    from nardi.engine.rollout import Rollout, candidates, rollout_cube, rollout_plays
    from nardi.formats.ids.nardi_id import nardi_id
    from nardi.parallel import open_executor

    settings = Rollout(**{key: value for key, value in chosen.items() if value is not None})
    asked = question.moment()
    moment = decision_in(asked, plays)
    if moment.due.kind is Decision.NAME_DOUBLE:
        raise DiceError("a double must be named: give it after the position, such as 6-6")
    engine = Engine(moment.rules, weights=weights, cubeless=cubeless)
    if engine.notice:
        notice(engine.notice)
    figures: dict[str, Any] = {"id": nardi_id(asked), "engine": engine.version, **asdict(settings)}
    figures["target_stderr"] = figures.pop("stderr")
    # Look-ahead inside the games spends much of its time in Python, where threads take turns.
    workers = open_executor(jobs, scheduler, processes=settings.plies > 0)
    with workers as pool, progress("Rolling out", total=1) as advance:
        if moment.due.kind is Decision.PLAY:
            rivals = candidates(engine, moment, plays)
            rolled = rollout_plays(engine, moment, rivals, settings, pool, advance)
            entries = figures["plays"] = [play.to_dict() for play in rolled]
            table = ranking_table(moment.rules, entries, range(len(entries))) if rolled else NO_PLAY
        else:
            cube = rollout_cube(engine, moment, settings, pool, advance)
            figures["cube"] = cube.to_dict() | seen_by(moment)
            table = cube_table(moment, cube.advice, figures["cube"])
    if as_json:
        echo_json(figures)
    else:
        summary = f"± is one standard error. Seed: {settings.seed}. Plies: {settings.plies}."
        click.echo(f"{table}\n\n{summary}\n{PLIES_NOTE}")
