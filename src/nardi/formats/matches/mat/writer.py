"""Jellyfish .mat text, in the plain dialect that GNU Backgammon and eXtreme Gammon import."""

from collections.abc import Iterator

from nardi.formats.ids.board_letters import write_letters
from nardi.formats.matches.mat.reader import METADATA
from nardi.formats.matches.variations import SWITCHES, VARIATIONS
from nardi.formats.matches.writing import Turn, cannot_hold, plain_names, turns, variation
from nardi.game.game import Game
from nardi.game.match import Match
from nardi.game.state.actions import Beaver, Double, Pass, Take
from nardi.game.state.moment import Moment, SetUp
from nardi.text import one_line

COLUMN = 32


def write_mat(match: Match) -> str:
    names = plain_names(match)
    lines = [*_headers(match, names), "", f" {match.length} point match"]
    for number, game in enumerate(match.games, 1):
        left, right = (f"{name} : {n}" for name, n in zip(names, game.moment.score, strict=True))
        lines += ["", f" Game {number}", f" {left:<{COLUMN + 3}} {right}", *_game_lines(game)]
    return "".join(f"{line}\n" for line in lines)


def _headers(match: Match, names: list[str]) -> Iterator[str]:
    values = {tag: match.metadata[key] for key, tag in METADATA.items() if key in match.metadata}
    if "EventDate" in values:
        values["EventDate"] = values["EventDate"].replace("-", ".")
    values |= {
        "Player 1": names[0],
        "Player 2": names[1],
        "Variation": VARIATIONS[variation(match)],
    }
    values |= {tag: "On" if getattr(match.rules, key) else "Off" for key, tag in SWITCHES.items()}
    if match.rules.cube == "none":
        values["CubeLimit"] = "1"
    for tag, value in values.items():
        yield f'; [{tag} "{one_line(value)[:200]}"]'


def _game_lines(game: Game) -> Iterator[str]:
    if any(moment.cube.value > 1 and moment.cube.owner is None for moment, _ in game.history()):
        raise cannot_hold("an automatic double")
    rows: list[list[str]] = []
    written = list(turns(game))
    if len(written) > 1 and isinstance(action := written[0].action, SetUp):
        yield _set_position(action.moment)
        del written[0]
    for turn in written:
        if turn.player == 0 or not rows or rows[-1][1]:
            rows.append(["", ""])
        rows[-1][turn.player] = _entry(turn)
    for number, (left, right) in enumerate(rows, 1):
        # Always padded: after a short line, GNU Backgammon reads the entry above it again.
        yield f"{number:3}) {left:<{COLUMN - 1}} {right}"
    if (result := game.result) and result.winner is not None:
        wins = f"Wins {result.points} point{'' if result.points == 1 else 's'}"
        yield " " * (6 + COLUMN * result.winner) + wins


def _set_position(moment: Moment) -> str:
    """Who is on roll shows only in the entry that follows."""
    if moment.doubled:
        raise cannot_hold("a position that was set up with a double to answer")
    position = moment.position.swapped() if moment.player else moment.position
    cube = (moment.cube.value.bit_length() - 1) * (-1 if moment.cube.owner == 0 else 1)
    return f"; Set Pos={write_letters(position, moment.rules)}/{cube}"


def _entry(turn: Turn) -> str:
    cube = turn.moment.cube.value
    match turn.action:
        case Double():
            return f" Doubles => {cube * 2}"
        case Beaver():
            return f" Beavers => {cube * 4}"
        case Take():
            return " Takes"
        case Pass():
            return " Drops"
        case SetUp():
            raise cannot_hold("a position that was set up, except to begin a game")
        case None:
            return f"{turn.dice}: ????"
    hops = (f"{hop.source}/{hop.target}{'*' * hop.hit}" for hop in turn.hops)
    return " ".join([f"{turn.dice}:", *hops])
