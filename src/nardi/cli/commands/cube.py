"""`nardi cube`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from nardi.cli.advice import cube_table, depth_of
from nardi.cli.options import json_option
from nardi.cli.output import echo_json, progress
from nardi.cli.positions import PositionArguments, position_options
from nardi.cli.studies import engine_options, moment_before_roll, open_engine

if TYPE_CHECKING:
    from nardi.analysis.study.cube import CubeStudy
    from nardi.engine.advice import CubeAdvice

Verdicts = dict[tuple[int, int], "CubeAdvice"]

ROLLS_SHOWN = 8
LEGEND = "N no double, D double, G too good; T take, P pass. 1-away is after the Crawford game."


@click.command("cube")
@position_options
@click.option("--scores", type=int, metavar="N", help="Judge it at every score of a match to N.")
@engine_options
@json_option
def command(
    question: PositionArguments,
    scores: int | None,
    level: str,
    plies: int | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Show the cube action with its take points, doubling window and market losers.

    POSITION is start, text such as '6:5 5:5 / 6:6 5:5', a Nardi ID, an XGID or a GNU Backgammon
    ID. The mover is the player who may double, or has doubled.
    """
    from nardi.analysis.study.cube import moments_by_score, study_cube
    from nardi.formats.ids.nardi_id import nardi_id

    moment = moment_before_roll(question)
    by_score = {} if scores is None else moments_by_score(moment, scores)
    engine = open_engine(moment.rules, level, plies, jobs)
    study = study_cube(engine, moment)
    verdicts: Verdicts = {}
    with progress("Judging", total=len(by_score)) as advance:
        for away, each in by_score.items():
            verdicts[away] = engine.cube(each)
            advance()
    if as_json:
        heading = {"id": nardi_id(moment), "level": level, "engine": engine.version}
        rows = [{"away": away, **advice.to_dict()} for away, advice in verdicts.items()]
        echo_json({**heading, **study.to_dict(), "scores": rows})
        return
    parts = [
        cube_table(moment, study.advice, study.advice.to_dict()),
        "\n".join(_lines(study)),
        _grid(verdicts) if scores else "",
        depth_of(study.advice),
    ]
    click.echo("\n\n".join(filter(None, parts)))


def _lines(study: "CubeStudy") -> Iterator[str]:
    from nardi.analysis.lookahead import roll_name

    if study.take_point and (window := study.window):
        points = {"without gammons": study.take_point, "with these gammons": window.take_point}
        for name, (dead, live) in list(points.items())[: 2 if study.gammon_values else 1]:
            yield f"Opponent's take point {name}: {dead:.1%} with a dead cube, {live:.1%} live."
        dead, live = window.take_point
        yield f"Doubling point: {window.doubling_point:.1%} wins, even on the last roll."
        yield f"Cash point: {1 - dead:.1%} wins with a dead cube, {1 - live:.1%} live."
        if window.too_good_point and round(window.too_good_point, 3) < 1:
            yield f"Playing to the end beats cashing above {window.too_good_point:.1%} wins."
    for name, values in ("now", study.gammon_values), ("doubled", study.gammon_values_doubled):
        if values:
            yield f"Gammon value {name}: mover {values.mover:.2f}, opponent {values.opponent:.2f}."
    if (rolls := study.market_losing_rolls) is not None:
        most = ", ".join(map(roll_name, list(rolls)[:ROLLS_SHOWN]))
        yield f"Market losers: {study.market_losers:,} of 1,296 sequences" + (
            f", most after {most}." if most else "."
        )


def _grid(verdicts: Verdicts) -> str:
    from nardi.analysis.reports.text_report import table

    if not verdicts:
        return "The mover cannot turn this cube at any score of that match."
    movers, opponents = (sorted({away[side] for away in verdicts}) for side in (0, 1))
    rows = [["Mover \\ opponent", *(f"{away}-away" for away in opponents)]]
    rows += (
        [f"{mover}-away", *(_code(verdicts[mover, opponent]) for opponent in opponents)]
        for mover in movers
    )
    return "\n".join([*table(rows), LEGEND])


def _code(advice: "CubeAdvice") -> str:
    action = "D" if advice.double else "G" if advice.too_good else "N"
    return f"{action}/{'T' if advice.take else 'P'}"
