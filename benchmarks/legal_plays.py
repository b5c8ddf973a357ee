"""Backgammon's legal plays against GNU Backgammon's, on positions and rolls from played games."""

import sys
from collections.abc import Iterable
from typing import Any

import numpy as np

from benchmarks._gnubg import Gnubg, board, map_over
from benchmarks.common import parser, table
from nardi.game.kernels.state import States
from nardi.game.moment import Moment
from nardi.game.position import Position
from nardi.game.rule_files import load_rules
from nardi.game.sides import BAR, HOME, OFF, rearmost
from nardi.game.turn import unpack_state
from nardi.training.players import read_entrant
from nardi.training.playout import DiceTable, Player, play_out

RULES = load_rules("backgammon")
GAMES_AT_ONCE = 4
ALL_PLAYS = 5000


def played_positions(count: int, seed: int) -> list[Moment]:
    """Every turn of some games between the engine and random play, in all four pairings."""
    turns: list[bytes] = []
    rng, games = np.random.default_rng(seed), np.arange(GAMES_AT_ONCE)

    def recording(player: Player) -> Player:
        def decide(states: States) -> States:
            turns.extend(state.tobytes() for state in states)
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
    chosen = (unpack_state(turns[index]) for index in rng.permutation(len(turns))[:count])
    return [Moment(RULES, position, colour, colour, turn) for position, colour, turn in chosen]


def after_steps(position: Position, steps: Iterable[tuple[int, int]]) -> Position:
    mover, opponent = list(position.mover), list(position.opponent)
    for source, target in steps:
        mover[source] -= 1
        mover[max(target, OFF)] += 1
        if target > OFF:
            opponent[BAR] += opponent[BAR - target]
            opponent[BAR - target] = 0
    return Position(tuple(mover), tuple(opponent))


def gnubg_plays(gnubg: Gnubg, moment: Moment) -> set[Position]:
    """Ask for a hint that lists every play, and let it read its own notation back as steps."""
    if not gnubg.call("posinfo")["gamestate"]:
        for command in ("player 0 human", "evaluation chequerplay evaluation plies 0"):
            gnubg.command(f"set {command}")
        gnubg.command("new game")
    position = moment.position
    gnubg.command(f"set board {gnubg.call('positionid', board(position.mover, position.opponent))}")
    gnubg.command("set dice {} {}".format(*moment.dice))
    hints: list[dict[str, Any]] = gnubg.call("hint", ALL_PLAYS)["hint"]
    return {after_steps(position, gnubg.call("parsemove", hint["move"])) for hint in hints}


def disagreements(moments: list[Moment], processes: int) -> list[Moment]:
    def agrees(gnubg: Gnubg, moment: Moment) -> bool:
        ours = [play.after for play in moment.legal_plays]
        theirs = gnubg_plays(gnubg, moment)
        return len(ours) == len(theirs) and set(ours) == theirs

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
