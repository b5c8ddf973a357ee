"""What `hint` and `rollout` share: their options, and the engine's advice as plain tables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nardi.cli.options import stacked
from nardi.errors import DiceError, PositionError
from nardi.game.rules.options import Rules
from nardi.game.scoring.result import Ending
from nardi.game.turn.due import Decision

if TYPE_CHECKING:
    from nardi.engine.advice import CubeAdvice
    from nardi.game.state.moment import Moment

Figures = Mapping[str, Any]

PLIES_NOTE = "Plies are counted as GNU Backgammon does: 0 is no look-ahead."
GAMES_NOTE = "A play with games has the figures of a short rollout of that many."
NO_PLAY = "The dice cannot be played."

advice_options = stacked(
    click.option(
        "--play", "plays", metavar="PLAY", multiple=True, help="Price this play too. Repeatable."
    ),
    click.option("--cubeless", is_flag=True, help="Judge for money, as if there were no cube."),
    click.option(
        "--weights",
        type=click.Path(dir_okay=False, path_type=Path),
        metavar="FILE",
        help="Use this network.",
    ),
)


def decision_in(moment: "Moment", plays: Sequence[str]) -> "Moment":
    """The moment as a question for the engine: a play, a named double or the cube."""
    if moment.is_over:
        raise PositionError("the game is over in that position")
    if plays and moment.turn.dice == ():
        raise DiceError("--play needs dice to play: give them after the position, such as 6-5")
    if moment.due.kind in (Decision.OPENING_ROLL, Decision.RESIGNATION):
        return replace(moment, opening=False, resignation=None)
    return moment


def ranking_table(rules: Rules, entries: Sequence[Figures], places: Sequence[int]) -> str:
    """Some entries of a list of plays or doubles, as `to_dict` gives them, the best first."""
    rolled = "stderr" in entries[0]
    header = ["", "Play", "Equity", *["±"] * rolled, "Loss", *_chances(rules, entries[0])]
    rows = [[*header, "Games" if rolled else "Plies"]]
    if not rolled and "games" in entries[0]:  # a short rollout followed the search
        rows[0].append("Games")
    for place in places:
        entry = entries[place]
        name = entry["play"] if "play" in entry else "{die}-{die}".format(**entry)
        loss = f"{entries[0]['equity'] - entry['equity']:.3f}" if place else ""
        error = [f"{entry['stderr']:.3f}"] if rolled else []
        effort = f"{entry['games']:,}" if rolled else str(entry["plies"])
        chances = _chances(rules, entry).values()
        rows.append(
            [f"{place + 1}.", name, f"{entry['equity']:+.3f}", *error, loss, *chances, effort]
        )
        if len(rows[-1]) < len(rows[0]):
            rows[-1].append(str(entry.get("games", "")))
    return _table(rows, text_column=1)


def depth_of(advice: "CubeAdvice") -> str:
    games = f", then short rollouts of {advice.games} games" if advice.games else ""
    return f"Plies: {advice.plies}{games}. {PLIES_NOTE}"


def seen_by(moment: "Moment") -> dict[str, str]:
    """Whose the chances and equities of a cube decision are, for JSON."""
    return {"seen_by": "doubler" if moment.doubled else "mover"}


def cube_table(moment: "Moment", advice: "CubeAdvice", figures: Figures) -> str:
    """The chances, then each cube action's equity and the verdict."""
    from nardi.game.state.stakes import why_no_double

    chances = _chances(moment.rules, figures)
    parts = [_table([list(chances), list(chances.values())], text_column=None)]
    if moment.doubled:
        parts.insert(0, "The chances and equities are the doubler's.")
    actions = {
        "no_double": "No double",
        "double_take": "Double, take",
        "double_beaver": "Double, beaver",
        "double_pass": "Double, pass",
    }
    rows = []
    for key, name in actions.items() if advice.available else [("no_double", "Equity")]:
        if figures[key] is not None:
            error = figures.get(f"{key}_stderr")
            rows.append([name, f"{figures[key]:+.3f}", "" if error is None else f"± {error:.3f}"])
    parts.append(_table(rows, text_column=0))
    if advice.available:
        parts.append(f"{advice.verdict}.")
    elif moment.rules.cube != "none" and not moment.can_double and not moment.doubled:
        parts.append(str(why_no_double(moment) or "A double would gain nothing at this score."))
    return "\n\n".join(parts)


def _chances(rules: Rules, entry: Figures) -> dict[str, str]:
    """Percentages by heading. A larger result counts in each smaller one too."""
    chances, shown = entry["chances"], {}
    sizes = range(2, 2 if rules.scoring == "margin" else rules.max_points + 1)
    for side in ("win", "lose"):
        shown[side.title()] = chances[side]
        for points in sizes:
            name = Ending.of(rules, points).value.replace("backgammon", "bg").replace("_", " ")
            shown[f"{side[0].upper()} {name}"] = chances[f"{side}_at_least"][points - 1]
    if rules.can_be_drawn:
        shown["Draw"] = chances["draw"]
    return {heading: f"{chance:.1%}" for heading, chance in shown.items()}


def _table(rows: Sequence[Sequence[str]], text_column: int | None) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if column == text_column else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )
