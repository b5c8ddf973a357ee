"""Backgammon's legal plays against GNU Backgammon's, on positions and rolls from played games."""

import re
import sys

import numpy as np

from benchmarks._gnubg import Gnubg, board, map_over
from benchmarks.common import parser, table
from nardi.formats.fibs import after_steps
from nardi.game.kernels.state import States
from nardi.game.moment import Moment
from nardi.game.position import Position
from nardi.game.rule_files import load_rules
from nardi.game.sides import BAR, HOME, rearmost
from nardi.training.players import read_entrant
from nardi.training.playout import DiceTable, Player, play_out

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
        read_entrant("expert", RULES).seat(RULES, seed) as expert,
        read_entrant("random", RULES).seat(RULES, seed) as random,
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


def main() -> None:
    moments = played_positions(500 if parser(__doc__).parse_args().quick else 100_000, seed=1)
    wrong = disagreements(moments, processes=12)
    kinds = {
        "all": lambda moment: True,
        "on the bar": lambda moment: moment.position.mover[BAR] > 0,
        "bearing off": lambda moment: rearmost(moment.position.mover) <= HOME,
    }
    rows = [
        [kind, f"{sum(map(fits, moments)):,}", sum(map(fits, wrong))]
        for kind, fits in kinds.items()
    ]
    print(table(["position and roll", "compared", "differ"], rows))
    for moment in wrong[:10]:
        print(moment.position, moment.dice)
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
