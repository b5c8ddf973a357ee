"""`nardi hint`."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nardi.cli.advice import (
    GAMES_NOTE,
    NO_PLAY,
    PLIES_NOTE,
    advice_options,
    cube_table,
    decision_in,
    depth_of,
    ranking_table,
    seen_by,
)
from nardi.cli.options import json_option, seed_option
from nardi.cli.output import echo_json, notice
from nardi.cli.positions import PositionArguments, batch_option, position_options
from nardi.engine.levels import LEVELS, MAX_PLIES
from nardi.game.rules.options import Rules
from nardi.game.turn.due import Decision

if TYPE_CHECKING:
    from nardi.engine.engine import Engine
    from nardi.game.state.moment import Moment

Answer = tuple[dict[str, Any], Callable[[], str]]
"""The figures, and how to make their table."""


@click.command("hint")
@position_options
@click.option("--level", type=click.Choice(list(LEVELS)), default="master", show_default=True)
@click.option(
    "--plies",
    type=click.IntRange(0, MAX_PLIES),
    metavar="N",
    help="Look exactly this many rolls ahead; 0 is none.",
)
@advice_options
@click.option(
    "--top",
    type=click.IntRange(1),
    default=6,
    metavar="N",
    help="Plays in the table.  [default: 6]",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="How many cores to use.  [default: all]",
)
@seed_option
@batch_option
@json_option
def command(
    question: PositionArguments,
    level: str,
    plies: int | None,
    plays: Sequence[str],
    cubeless: bool,
    weights: Path | None,
    top: int,
    jobs: int | None,
    seed: int | None,
    batch: str | None,
    as_json: bool,
) -> None:
    """Rank the plays of a roll or, without dice, judge the cube.

    POSITION is start, text such as '24:14 13 / 24:15', any text with an ID in it (Nardi ID, XGID,
    GNU Backgammon ID or OGID), a position file (.xgp, .sgf), or - for standard input.
    Equities are the mover's, with a single game at the present cube worth 1.
    """
    from nardi.engine.engine import Engine
    from nardi.formats.ids.nardi_id import nardi_id

    @cache
    def engine_for(rules: Rules) -> Engine:
        engine = Engine(rules, level, plies, weights, seed, cubeless, jobs)
        if engine.notice:
            notice(engine.notice)
        return engine

    def answer(asked: "Moment") -> Answer:
        moment = decision_in(asked, plays)
        engine = engine_for(moment.rules)
        figures, table = _advise(engine, moment, plays, top)
        return {"id": nardi_id(asked), "level": level, "engine": engine.version, **figures}, table

    if batch:
        question.answer_batch(batch, lambda moment: answer(moment)[0])
        return
    figures, table = answer(question.moment())
    if as_json:
        echo_json(figures)
    else:
        click.echo(table())


def _advise(engine: "Engine", moment: "Moment", plays: Sequence[str], top: int) -> Answer:
    if moment.due.kind is Decision.NAME_DOUBLE:
        doubles = [double.to_dict() for double in engine.rank_doubles(moment)]
        return {"doubles": doubles}, lambda: _ranking(moment, doubles, range(len(doubles)))
    if moment.due.kind is Decision.PLAY:
        wanted = [moment.parse_play(text) for text in plays]
        ranked = engine.rank(moment, wanted)
        entries = [entry.to_dict() for entry in ranked]
        shown = [place for place, entry in enumerate(ranked) if place < top or entry.play in wanted]
        return {"plays": entries}, lambda: _ranking(moment, entries, shown)
    advice = engine.cube(moment)
    cube = advice.to_dict() | seen_by(moment)
    footer = depth_of(advice)
    if (chance := engine.match_chance(moment, advice.equity)) is not None:
        cube["match_chance"] = round(chance, 6)
        whose = "The doubler's chance" if moment.doubled else "Chance"
        footer = f"{whose} of winning the match: {chance:.1%}.\n{footer}"
    return {"cube": cube}, lambda: f"{cube_table(moment, advice, cube)}\n\n{footer}"


def _ranking(moment: "Moment", entries: list[dict[str, Any]], shown: Sequence[int]) -> str:
    if not entries:
        return NO_PLAY
    footer = f"{PLIES_NOTE}\n{GAMES_NOTE}" if "games" in entries[0] else PLIES_NOTE
    return f"{ranking_table(moment.rules, entries, shown)}\n\n{footer}"
