"""What `cube`, `rolls` and `race` share: the position before the roll, and the engine."""

from typing import TYPE_CHECKING

import click

from nardi.cli.advice import decision_in
from nardi.cli.options import stacked
from nardi.cli.output import notice
from nardi.cli.positions import PositionArguments
from nardi.engine.levels import LEVELS, MAX_PLIES
from nardi.game.turn.due import Decision

if TYPE_CHECKING:
    from nardi.engine.engine import Engine
    from nardi.game.rules.options import Rules
    from nardi.game.state.moment import Moment

engine_options = stacked(
    click.option(
        "--level",
        type=click.Choice([name for name, level in LEVELS.items() if not level.handicap]),
        default="master",
        show_default=True,
    ),
    click.option(
        "--plies",
        type=click.IntRange(0, MAX_PLIES),
        metavar="N",
        help="Look exactly this many rolls ahead; 0 is none.",
    ),
    click.option(
        "--jobs",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="How many cores to use.  [default: all]",
    ),
)


def moment_before_roll(question: PositionArguments) -> "Moment":
    """The position that was asked about. Dice that come with it are set aside, with a notice."""
    from nardi.analysis.study.arguments import without_dice

    moment = decision_in(question.moment(), ())
    if moment.due.kind not in (Decision.ROLL, Decision.TAKE):
        notice("The dice are set aside: this is the position before the roll.")
    return without_dice(moment)


def open_engine(
    rules: "Rules", level: str, plies: int | None = None, jobs: int | None = 1
) -> "Engine":
    """An engine, whose notice about a borrowed network is printed."""
    from nardi.engine.engine import Engine

    engine = Engine(rules, level, plies, jobs=jobs)
    if engine.notice:
        notice(engine.notice)
    return engine
