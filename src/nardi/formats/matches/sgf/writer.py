"""Writing GNU Backgammon's .sgf."""

from collections.abc import Iterator

from nardi.formats.matches.sgf.reader import COLOURS, LETTERS, METADATA, VARIATIONS
from nardi.formats.matches.sgf.syntax import escaped
from nardi.formats.matches.writing import Turn, plain_names, turns, variation
from nardi.game.game import Game
from nardi.game.match import Match
from nardi.game.scoring.cube import Cube
from nardi.game.scoring.result import Ending
from nardi.game.sides import BAR, OFF
from nardi.game.state.actions import Beaver, Double, Pass, Take
from nardi.game.state.moment import Moment, SetUp


def write_sgf(match: Match) -> str:
    return "".join(
        "(" + "\n".join([_root(match, number), *_nodes(game)]) + ")\n"
        for number, game in enumerate(match.games)
    )


def _root(match: Match, number: int) -> str:
    last, variant = match.games[number].moment, variation(match)
    rules = {
        "Crawford": match.length and match.rules.crawford,
        "CrawfordGame": last.crawford,
        "Jacoby": match.rules.jacoby,
        "NoCube": match.rules.cube == "none",
        **{word: variant == name for word, name in VARIATIONS.items()},
    }
    values = dict(zip(("PW", "PB"), plain_names(match), strict=True))
    values |= {tag: match.metadata.get(key, "") for key, tag in METADATA.items()}
    values["C"] = match.games[number].comments.get(0, "")
    values["RU"] = ":".join(word for word, applies in rules.items() if applies)
    if (result := last.result) and result.winner is not None:
        gave_up = result.kind in (Ending.RESIGNATION, Ending.FORFEIT, Ending.TIME)
        values["RE"] = f"{COLOURS[result.winner]}+{result.points}{'R' * gave_up}"
    return (
        ";FF[4]GM[6]CA[UTF-8]AP[Nardi:1]"
        f"MI[length:{match.length}][game:{number}][ws:{last.score[0]}][bs:{last.score[1]}]"
    ) + "".join(f"{tag}[{escaped(value)}]" for tag, value in values.items() if value)


def _nodes(game: Game) -> Iterator[str]:
    cube = Cube()
    for turn in turns(game):
        if turn.moment.cube != cube and turn.moment.cube.owner is None:
            yield f";CV[{turn.moment.cube.value}]"  # an automatic double
        cube = turn.action.moment.cube if isinstance(turn.action, SetUp) else turn.moment.cube
        *earlier, last = _turn_nodes(turn)
        yield from earlier
        yield f"{last}C[{escaped(turn.comment)}]" if turn.comment else last


def _turn_nodes(turn: Turn) -> list[str]:
    mine, theirs = COLOURS[turn.player], COLOURS[1 - turn.player]
    match turn.action:
        case Double():
            return [f";{mine}[double]"]
        case Take():
            return [f";{mine}[take]"]
        case Pass():
            return [f";{mine}[drop]"]
        case Beaver():
            return [f";{mine}[double]", f";{theirs}[take]"]
        case SetUp(moment):
            return list(_set_up_nodes(moment))
        case None:
            return [f";PL[{mine}]DI[{turn.dice}]"]
    letters = LETTERS[turn.player]
    hops = "".join(letters[hop.source] + letters[hop.target] for hop in turn.hops)
    return [f";{mine}[{turn.dice}{hops}]"]


def _set_up_nodes(moment: Moment) -> Iterator[str]:
    sides = {moment.player: moment.position.mover, 1 - moment.player: moment.position.opponent}
    checkers = (
        f"A{COLOURS[player]}"
        + "".join(f"[{LETTERS[player][point]}]" * side[point] for point in range(OFF + 1, BAR + 1))
        for player, side in sorted(sides.items())
    )
    yield f";PL[{COLOURS[moment.player]}]AE[a:y]" + "".join(checkers)
    yield f";CV[{moment.cube.value}]"
    yield f";CP[{'c' if moment.cube.owner is None else COLOURS[moment.cube.owner].lower()}]"
    if moment.doubled:
        yield f";{COLOURS[moment.player]}[double]"
