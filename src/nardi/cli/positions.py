"""How commands are asked about positions: one on the command line, or a batch of lines."""

import functools
import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nardi.cli.options import Command, encoding_option, rule_option, stacked, variant_option
from nardi.cli.output import echo_json, notice
from nardi.errors import NardiError, PositionError, RulesError, quoted
from nardi.game.position import MAX_TEXT
from nardi.game.rules.files import load_rules
from nardi.game.rules.options import Rules, suggest
from nardi.game.scoring.cube import Cube
from nardi.game.scoring.scores import MAX_MATCH
from nardi.text import DEFAULT_LIMIT, one_line, read_bytes, read_lines

if TYPE_CHECKING:
    from nardi.formats.ids.other_programs import Reading
    from nardi.game.state.moment import Moment


@dataclass(frozen=True)
class PositionArguments:
    """What the command line says about a position. Whatever it gives overrides an ID."""

    position: str | None
    dice: str | None
    variant: str | None
    game: str | None
    settings: dict[str, str]
    match: int | None
    score: str | None
    crawford: bool
    cube: int | None
    owner: str | None
    mover: str | None
    jacoby: bool
    beavers: bool
    encoding: str | None

    def moment(self) -> "Moment":
        """The moment that POSITION and DICE name."""
        if self.position is None:
            raise click.UsageError("give a POSITION, such as start or '24:15 / 24:15'")
        return self._settled(
            read_argument(self.position, self._rules_of_text, self.encoding), self.dice
        )

    def read(self, position: str, dice: str | None) -> "Moment":
        """The moment that a line of a batch names. It is never taken for a file's name."""
        from nardi.formats.ids.reading import read_pasted

        return self._settled(read_pasted(position, self._rules_of_text), dice)

    def _settled(self, reading: "Reading", dice: str | None) -> "Moment":
        from nardi.formats.ids.reading import to_decide

        moment = self._in_variant(reading.moment)
        if changes := self._changes(moment):
            moment = moment.replace(**changes)
        moment = to_decide(moment, dice or None, None if "cube" in changes else reading.needs_dice)
        for note in reading.notes:
            notice(one_line(str(note)))
        return moment

    def _in_variant(self, moment: "Moment") -> "Moment":
        """The moment, as a game of the mixed match if --variant is one. An ID must agree."""
        rules = self._rules
        if not self.variant or (not self.game and _is_same(moment.match_rules, rules)):
            return moment
        for place in range(len(rules.games)) if self._place is None else [self._place]:
            if _is_same(moment.rules, game := rules.games[place]):
                return (
                    moment.replace(rules=game, mixed=rules, place=place)
                    if rules.rotation
                    else moment
                )
        asked = f"--game is {self.game}" if self.game else f"--variant is {rules.id}"
        raise PositionError(f"that ID is of {moment.rules.id}, but {asked}")

    def answer_batch(self, batch: str, answer: Callable[["Moment"], dict[str, Any]]) -> None:
        """A line of JSON for each line of a batch. A bad one gets an error, and exit status 2."""
        if self.position is not None:
            raise click.UsageError("give either a POSITION or --batch, not both")
        if self.variant or self.game:
            load_rules(self._rules_of_text)  # a bad game is one error, not one for each line
        failed = False
        for line in _batch_lines(batch, self.encoding):
            try:
                echo_json(answer(self.read(*_split_line(line))))
            except NardiError as error:
                echo_json({"error": str(error)})
                failed = True
        if failed:
            raise click.exceptions.Exit(2)

    @functools.cached_property
    def _rules(self) -> Rules:
        """The game of position text. An ID may bring another, to which --rule applies instead."""
        if "rotation" in self.settings:
            raise RulesError("for a position, give the rotation in a rule file: --variant FILE")
        game = load_rules(self.variant or "backgammon")
        try:
            return game.replace(**self.settings)
        except RulesError:
            if self.variant:
                raise
            return game

    @property
    def _rules_of_text(self) -> Rules:
        return self._rules if self._place is None else self._rules.rotation[self._place]

    @functools.cached_property
    def _place(self) -> int | None:
        """Where the game that --game names stands in the rotation."""
        if self.game is None:
            return None
        ids = [game.id for game in self._rules.rotation]
        if not ids:
            raise RulesError("--game needs a mixed match, such as --variant tavli")
        for place, name in enumerate(ids):
            if self.game.lower() in (name.lower(), str(place + 1)):
                return place
        raise RulesError(
            f"{self._rules.id} has no game {quoted(self.game)}: {suggest(self.game, ids)}"
        )

    def _changes(self, moment: "Moment") -> dict[str, Any]:
        changes: dict[str, Any] = {}
        asked_for = {name: True for name in ("jacoby", "beavers") if getattr(self, name)}
        if options := self.settings | asked_for:
            rules = moment.match_rules.replace(**options)
            changes |= {"rules": rules.games[moment.place], "mixed": moment.mixed and rules}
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


def _is_same(one: Rules, other: Rules) -> bool:
    return one.id == other.id or one == other


def names_a_file(argument: str) -> bool:
    """Whether an argument is a file or a folder, or is plainly meant as one that is missing."""
    is_named_like_one = re.fullmatch(r"(?:[A-Za-z]:)?[^:=\n]*\.[A-Za-z]{2,5}", argument)
    # Path fails on an ID too long to be a name.
    return argument != "start" and (os.path.exists(argument) or bool(is_named_like_one))  # noqa: PTH110


def read_argument(argument: str, rules: Rules, encoding: str | None) -> "Reading":
    """The position in pasted text, in a file, or for `-` on standard input."""
    from nardi.formats.ids.reading import read_pasted

    if argument != "-" and not names_a_file(argument):
        return read_pasted(argument, rules)

    from nardi.formats.matches.sources import MatchFile, only_file
    from nardi.formats.position_files import read_position

    if argument == "-":
        data = read_bytes(sys.stdin.buffer.read(DEFAULT_LIMIT + 1))
        return read_position(MatchFile("standard input", data), rules, encoding)
    return read_position(only_file(argument), rules, encoding)


def _parse_score(text: str) -> tuple[float, float]:
    points = r"\s*([0-9]{1,9}(?:\.[05])?)\s*"
    if not (found := re.fullmatch(f"{points}[-–:,]{points}", text)):
        raise PositionError(f"--score is two numbers, the mover's first, not {quoted(text)}")
    return float(found[1]), float(found[2])


def _batch_lines(batch: str, encoding: str | None) -> Iterator[str]:
    if batch == "-":
        yield from filter(str.strip, read_lines(sys.stdin.buffer, MAX_TEXT + 1, encoding))
        return
    with Path(batch).open("rb") as file:
        yield from filter(str.strip, read_lines(file, MAX_TEXT + 1, encoding))


def _split_line(line: str) -> tuple[str, str | None]:
    """Editors turn tabs into spaces, so dice such as 6-5 may also end a line after a space."""
    if len(line) > MAX_TEXT:
        raise PositionError(f"a line of a batch is at most {MAX_TEXT} characters long")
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
    click.option("--game", metavar="ID|N", help="Which game of a mixed match this is."),
    rule_option,
    click.option("--match", type=click.IntRange(0, MAX_MATCH), metavar="N", help="Match length."),
    click.option("--score", metavar="A-B", help="The score, the mover's first."),
    click.option("--crawford", is_flag=True, help="This is the Crawford game."),
    click.option("--cube", type=click.IntRange(1), metavar="N", help="The cube's value."),
    click.option("--owner", type=click.Choice(["mover", "opponent", "centre"]), help="Its owner."),
    click.option("--mover", type=click.Choice(["white", "black"]), help="White moved first."),
    click.option("--jacoby", is_flag=True, help="Money play with the Jacoby rule."),
    click.option("--beavers", is_flag=True, help="Money play with beavers."),
    encoding_option,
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
