"""Backgammon's legal plays against GNU Backgammon's, on positions and rolls from played games."""

import re
import sys
from collections import Counter
from functools import partial

import numpy as np

from benchmarks._gnubg import Gnubg, board, map_over
from benchmarks.common import parser, table
from nardi.arena.players import read_player
from nardi.arena.playout import DiceTable, Player, play_out
from nardi.formats.ids.fibs import after_steps
from nardi.game.kernels.state import States
from nardi.game.position import Position
from nardi.game.rules.files import load_rules
from nardi.game.sides import BAR, HOME, rearmost
from nardi.game.state.moment import Moment
from nardi.parallel import open_executor

RULES = load_rules("backgammon")
GAMES_AT_ONCE = 4
ALL_PLAYS = 5000
HINT = re.compile(r"^ *\d+\. Cubeful 0-ply +(.*?) +Eq\.:", re.MULTILINE)
STEPS: dict[str, list[tuple[int, int]]] = {}


def played_positions(count: int, seed: int) -> list[Moment]:
    """Every turn of some games between the engine and random play, in each pairing."""
    turns: list[States] = []
    rng, games = np.random.default_rng(seed), np.arange(GAMES_AT_ONCE)

    def recording(player: Player) -> Player:
        def decide(states: States) -> States:
            turns.extend(states.copy().reshape(-1, 1))
            return player(states)

        return decide

    with (
        read_player("expert", RULES).seat(RULES, seed) as expert,
        read_player("random", RULES).seat(RULES, seed) as random,
    ):
        players = recording(expert), recording(random)
        while len(turns) < count:
            for pairing in (players, players[:1] * 2, players[1:] * 2):
                play_out(RULES, pairing, games % 2, DiceTable(RULES, games, rng))
    return [Moment.from_state(RULES, turns[i]) for i in rng.permutation(len(turns))[:count]]


def gnubg_plays(gnubg: Gnubg, moment: Moment) -> list[Position]:
    """Ask for a hint that lists every play, and let it read its own notation back as steps."""
    if gnubg.call("board") is None:
        gnubg.command("set player 0 human")
        gnubg.command("set evaluation chequerplay evaluation plies 0")
        gnubg.command("new game")
    position = moment.position
    gnubg.command(f"set board {gnubg.call('positionid', board(position.mover, position.opponent))}")
    gnubg.command("set dice {} {}".format(*moment.dice))
    plays = HINT.findall(gnubg.command(f"hint {ALL_PLAYS}"))
    for play in set(plays) - STEPS.keys():
        STEPS[play] = gnubg.call("parsemove", play)
    return [after_steps(position, STEPS[play]) for play in plays]


def disagreements(moments: list[Moment], processes: int) -> list[Moment]:
    def agrees(gnubg: Gnubg, moment: Moment) -> bool:
        ours = [play.after for play in moment.legal_plays]
        theirs = gnubg_plays(gnubg, moment)
        return len(ours) == len(theirs) and set(ours) == set(theirs)

    verdicts = map_over(agrees, moments, processes)
    return [moment for moment, agreed in zip(moments, verdicts, strict=True) if not agreed]


def compare_lot(size: int, seed: int) -> tuple[Counter[str], list[str]]:
    """How many pairs of each kind were compared, and those that differ."""
    moments = played_positions(size, seed)
    kinds = Counter(_kind(moment.position) for moment in moments)
    return kinds, [f"{m.position}  {m.dice}" for m in disagreements(moments, processes=6)]


def _kind(position: Position) -> str:
    if position.mover[BAR]:
        return "on the bar"
    return "bearing off" if rearmost(position.mover) <= HOME else "other"


def main() -> None:
    size, lots = (100, 2) if parser(__doc__).parse_args().quick else (5000, 20)
    with open_executor(processes=True) as pool:
        results = list(pool.map(partial(compare_lot, size), range(lots)))
    kinds = sum((counts for counts, _ in results), Counter())
    wrong = [pair for _, pairs in results for pair in pairs]
    counts = [kinds.total(), kinds["on the bar"], kinds["bearing off"], len(wrong)]
    header = ["positions and rolls", "on the bar", "bearing off", "with different plays"]
    print(table(header, [[f"{count:,}" for count in counts]]), *wrong[:10], sep="\n")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
