"""How commands are asked about positions: one on the command line, or a batch of lines."""

import functools
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nardi.cli.options import Command, rule_option, stacked, variant_option
from nardi.cli.output import echo_json
from nardi.errors import NardiError, PositionError, quoted
from nardi.game.position import MAX_TEXT
from nardi.game.rules.files import load_rules
from nardi.game.rules.options import Rules
from nardi.game.scoring.cube import Cube
from nardi.game.scoring.scores import MAX_MATCH
from nardi.text import read_lines

if TYPE_CHECKING:
    from nardi.game.state.moment import Moment


@dataclass(frozen=True)
class PositionArguments:
    """What the command line says about a position. Whatever it gives overrides an ID."""

    position: str | None
    dice: str | None
    variant: str | None
    settings: dict[str, str]
    match: int | None
    score: str | None
    crawford: bool
    cube: int | None
    owner: str | None
    mover: str | None
    jacoby: bool
    beavers: bool

    def moment(self) -> "Moment":
        """The moment that POSITION and DICE name."""
        if self.position is None:
            raise click.UsageError("give a POSITION, such as start or '24:15 / 24:15'")
        return self.read(self.position, self.dice)

    def read(self, position: str, dice: str | None) -> "Moment":
        from nardi.formats.ids.nardi_id import LOOKS_LIKE as NARDI_ID
        from nardi.formats.ids.reading import read_moment, with_dice

        # A Nardi ID brings its own game, which --rule then changes.
        rules = self._game if NARDI_ID.match(position) else self._rules
        moment = read_moment(position, rules)
        if self.variant and moment.rules.id != rules.id and moment.rules != self._rules:
            raise PositionError(f"that ID is of {moment.rules.id}, but --variant is {rules.id}")
        if changes := self._changes(moment):
            moment = moment.replace(**changes)
        return with_dice(moment, dice) if dice else moment

    def answer_batch(self, batch: str, answer: Callable[["Moment"], dict[str, Any]]) -> None:
        """A line of JSON for each line of a batch. A bad one gets an error, and exit status 2."""
        if self.position is not None:
            raise click.UsageError("give either a POSITION or --batch, not both")
        if self.variant:
            load_rules(self._rules)  # a bad game is one error, not one for each line
        failed = False
        for line in _batch_lines(batch):
            try:
                echo_json(answer(self.read(*_split_line(line))))
            except NardiError as error:
                echo_json({"error": str(error)})
                failed = True
        if failed:
            raise click.exceptions.Exit(2)

    @functools.cached_property
    def _game(self) -> Rules:
        return load_rules(self.variant or "backgammon")

    @functools.cached_property
    def _rules(self) -> Rules:
        return load_rules(self._game, **self.settings)

    def _changes(self, moment: "Moment") -> dict[str, Any]:
        changes: dict[str, Any] = {}
        asked_for = {name: True for name in ("jacoby", "beavers") if getattr(self, name)}
        if options := self.settings | asked_for:
            changes["rules"] = moment.rules.replace(**options)
        if self.match is not None:
            changes["match_length"] = self.match
        if self.score is not None:
            score = _parse_score(self.score)
            changes["score"] = score[::-1] if moment.player else score
            if any(score) and self.match is None and not moment.match_length:
                raise PositionError("--score needs --match N, the length of the match")
        if self.crawford:
            changes["crawford"] = True
        if self.cube or self.owner:
            changes["cube"] = self._cube(moment)
        if self.mover:
            changes["colour"] = int(self.mover == "black")
        return changes

    def _cube(self, moment: "Moment") -> Cube:
        owners = {"mover": moment.player, "opponent": 1 - moment.player, "centre": None}
        owner = owners[self.owner] if self.owner else moment.cube.owner
        # An owned cube has been turned at least once.
        return Cube(self.cube or max(moment.cube.value, 1 if owner is None else 2), owner)


def _parse_score(text: str) -> tuple[float, float]:
    points = r"\s*([0-9]{1,9}(?:\.[05])?)\s*"
    if not (found := re.fullmatch(f"{points}[-–:,]{points}", text)):
        raise PositionError(f"--score is two numbers, the mover's first, not {quoted(text)}")
    return float(found[1]), float(found[2])


def _batch_lines(batch: str) -> Iterator[str]:
    if batch == "-":
        yield from filter(str.strip, read_lines(sys.stdin.buffer, 2 * MAX_TEXT))
        return
    with Path(batch).open("rb") as file:
        yield from filter(str.strip, read_lines(file, 2 * MAX_TEXT))


def _split_line(line: str) -> tuple[str, str | None]:
    """Editors turn tabs into spaces, so dice such as 6-5 may also end a line after a space."""
    cells = [cell.strip(' "') for cell in re.split("[\t;]", line) if cell.strip(' "')] or [line]
    if len(cells) == 1 and (found := re.fullmatch(r'(.*\S)[ ,]+"?([0-9]-[0-9])', cells[0])):
        return found[1].rstrip(',"'), found[2]
    return cells[0], " ".join(cells[1:]) or None


batch_option = click.option(
    "--batch",
    metavar="FILE",
    help="Answer each line, POSITION<tab>DICE or an ID alone, with JSON; - is standard input.",
)

_POSITION_ARGUMENTS = stacked(
    click.argument("position", required=False),
    click.argument("dice", required=False),
    variant_option,
    rule_option,
    click.option("--match", type=click.IntRange(0, MAX_MATCH), metavar="N", help="Match length."),
    click.option("--score", metavar="A-B", help="The score, the mover's first."),
    click.option("--crawford", is_flag=True, help="This is the Crawford game."),
    click.option("--cube", type=click.IntRange(1), metavar="N", help="The cube's value."),
    click.option("--owner", type=click.Choice(["mover", "opponent", "centre"]), help="Its owner."),
    click.option("--mover", type=click.Choice(["white", "black"]), help="White moved first."),
    click.option("--jacoby", is_flag=True, help="Money play with the Jacoby rule."),
    click.option("--beavers", is_flag=True, help="Money play with beavers."),
)


def position_options(command: Command) -> Command:
    """POSITION [DICE], the game, the score and the cube, passed on as `question`."""

    @_POSITION_ARGUMENTS
    @functools.wraps(command)
    def with_position(**given: Any) -> Any:
        question = PositionArguments(
            **{field.name: given.pop(field.name) for field in fields(PositionArguments)}
        )
        return command(question=question, **given)

    return with_position
