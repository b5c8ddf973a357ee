"""`nardi play`: a game or match in the terminal."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nardi.cli.options import json_option, rules_options, seed_option
from nardi.cli.output import echo_json, notice
from nardi.engine.levels import LEVELS
from nardi.game.rules.options import Rules
from nardi.game.scoring.scores import MAX_MATCH

if TYPE_CHECKING:
    from nardi.game.match import Match
    from nardi.game.state.moment import Numbering

MIXED_LENGTH = 5


@click.command("play")
@rules_options
@click.option(
    "--level",
    type=click.Choice(list(LEVELS)),
    default="advanced",
    show_default=True,
    help="How well the computer plays.",
)
@click.option(
    "--match",
    "length",
    type=click.IntRange(0, MAX_MATCH),
    metavar="N",
    help="Play a match to N points, or with 0 a money session.  "
    f"[default: one game, or a mixed match to {MIXED_LENGTH}]",
)
@click.option("--two-players", is_flag=True, help="Two people play at this keyboard.")
@click.option("--position", metavar="POSITION", help="Play on from here, as its mover.")
@click.option(
    "--numbering",
    type=click.Choice(["own", "white"]),
    default="own",
    help="Number the points from your side, or always from White's.",
)
@click.option("--mirrored", is_flag=True, help="Have your home on the left.")
@click.option(
    "--pause",
    type=click.FloatRange(0, 10),
    default=0.6,
    show_default=True,
    metavar="SECONDS",
    help="On a terminal, wait so long after each play that you did not type.",
)
@click.option("--weights", type=click.Path(path_type=Path), help="A network from `nardi train`.")
@click.option(
    "--save",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Keep the record in this .nardi, .mat or .sgf file.",
)
@seed_option
@json_option
def command(
    rules: Rules,
    level: str,
    length: int | None,
    two_players: bool,
    position: str | None,
    numbering: "Numbering",
    mirrored: bool,
    pause: float,
    weights: Path | None,
    save: Path | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Play a game or match in the terminal. Type help at the prompt."""
    from nardi.cli.terminal.game import TerminalGame
    from nardi.cli.terminal.narration import Narrator
    from nardi.engine.engine import Engine

    if save and save.exists():
        raise click.UsageError(f"{save} exists already: choose another name for --save")
    players = ("Player 1", "Player 2") if two_players else ("You", "Computer")
    match = _new_match(rules, length, players, seed, position)
    hint_engine = Engine(match.rules, "master", weights=weights)
    if hint_engine.notice:
        notice(hint_engine.notice)
    opponent = None if two_players else Engine(match.rules, level, weights=weights, seed=seed)
    narrator = Narrator(match, numbering, mirrored, two_players, to_stderr=as_json)
    one_game = length is None and match.length == 0 and not match.rules.rotation
    pause = pause if sys.stdin.isatty() else 0
    TerminalGame(match, narrator, hint_engine, opponent, one_game, pause, save).run()
    if as_json:
        echo_json(_summary(match))


def _new_match(
    rules: Rules,
    length: int | None,
    players: tuple[str, str],
    seed: int | None,
    position: str | None,
) -> "Match":
    from nardi.formats.ids.reading import read_moment
    from nardi.game.match import Match
    from nardi.game.state.moment import SetUp

    if length is None and rules.rotation and position in (None, "start"):
        length = MIXED_LENGTH
    if position is None:
        return Match(rules, length or 0, players, seed)
    moment = read_moment(position, rules)
    if moment.is_over:
        raise click.UsageError("the game is over in that position")
    moment = moment.with_players_swapped() if moment.player else moment
    moment = moment if length is None else moment.replace(match_length=length)
    match = Match(moment.match_rules, moment.match_length, players, seed)
    match.apply(SetUp(moment))
    return match


def _summary(match: "Match") -> dict[str, Any]:
    unfinished = {"winner": None, "points": 0}
    results = (game.result.to_dict() if game.result else unfinished for game in match.games)
    return {
        "players": [{"name": name} for name in match.players],
        "score": match.score,
        "games": [
            {**result, "variant": game.rules.id} if match.rules.rotation else result
            for result, game in zip(results, match.games, strict=True)
        ],
    }
