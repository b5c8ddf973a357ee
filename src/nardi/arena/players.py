"""Who can take part in a duel. A `PlayerSpec` can be sent to a worker, which starts the player."""

import shlex
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from nardi.arena.heuristic import HeuristicPlayer
from nardi.arena.kernels.decisions import decide_at_random
from nardi.arena.levels import LevelPlayer
from nardi.arena.playout import Player
from nardi.arena.programs import open_command, open_gnubg
from nardi.engine.cube.pricing import cubeless_stakes
from nardi.engine.evaluation.evaluator import Evaluator
from nardi.engine.evaluation.network import Network
from nardi.engine.evaluation.registry import network_path
from nardi.engine.levels import LEVELS
from nardi.engine.search.batches import best_options
from nardi.engine.search.expectimax import Search
from nardi.errors import NardiError, quoted
from nardi.game.kernels.chance import new_stream
from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.plays import new_plays
from nardi.game.kernels.state import States
from nardi.game.rules.options import Rules, suggest

Seated = AbstractContextManager[Player]

GNUBG_PLIES = tuple("01234")
PAIRS_IF_FAST, PAIRS_IF_SLOW = 128, 8


@dataclass(frozen=True)
class PlayerSpec:
    seat: Callable[[Rules, int], Seated]  # from the rules and a seed
    pairs_per_chunk: int = PAIRS_IF_FAST
    holds_gil: bool = False


def read_player(player: str | Path, rules: Rules) -> PlayerSpec:
    """A level, `random`, `heuristic`, `gnubg:N`, `cmd:COMMAND` or a weights file."""
    if isinstance(player, Path):
        return _network(player, rules)
    name = player.strip().lower()
    if name == "random":
        return PlayerSpec(_seat_random)
    if name == "heuristic":
        return PlayerSpec(_seat_heuristic)
    if name == "expert":
        return _network(network_path(rules), rules)
    if name in LEVELS:
        weights = read_network(network_path(rules), rules)
        pairs = 1 if LEVELS[name].plies else PAIRS_IF_SLOW
        return PlayerSpec(partial(_seat_level, name, weights), pairs, holds_gil=True)
    if name.startswith("gnubg:"):
        return _gnubg(name.removeprefix("gnubg:"))
    if name.startswith("cmd:"):
        return _command(player.strip()[len("cmd:") :])
    if "." in name or "/" in name:
        return _network(Path(player), rules)
    known = (*LEVELS, "random", "heuristic", "gnubg:0", "cmd:COMMAND")
    raise NardiError(f"unknown player {quoted(player)}: {suggest(name, known)}")


def read_network(path: Path, rules: Rules) -> Network:
    """The weights themselves, since workers cannot open our files. They must suit the rules."""
    return Evaluator(rules, path).network


def _network(path: Path, rules: Rules) -> PlayerSpec:
    return PlayerSpec(partial(_seat_network, read_network(path, rules)))


def _gnubg(plies: str) -> PlayerSpec:
    if plies not in GNUBG_PLIES:
        raise NardiError(f"gnubg:N takes from 0 to {GNUBG_PLIES[-1]} plies, not {quoted(plies)}")
    return PlayerSpec(
        partial(_seat_gnubg, int(plies)), PAIRS_IF_FAST if plies == "0" else PAIRS_IF_SLOW
    )


def _command(command: str) -> PlayerSpec:
    try:
        arguments = shlex.split(command)
    except ValueError as error:
        raise NardiError(f"cannot read the command {quoted(command)}: {error}") from None
    if not arguments:
        raise NardiError("cmd: must be followed by a command")
    return PlayerSpec(partial(_seat_command, arguments), 2 * PAIRS_IF_SLOW)


def _seat_random(rules: Rules, seed: int) -> Seated:
    packed, stream, plays = pack(rules), new_stream(seed), new_plays()

    def decide(states: States) -> States:
        decide_at_random(packed, states, stream, plays)
        return states

    return nullcontext(decide)


def _seat_heuristic(rules: Rules, seed: int) -> Seated:
    return nullcontext(HeuristicPlayer(rules))


def _seat_network(weights: Network, rules: Rules, seed: int) -> Seated:
    """`expert`, which follows each play through the rest of its ladder or handed-over dice."""
    search = Search(rules, weights, cubeless_stakes(rules))
    return nullcontext(lambda states: best_options(search, states, ())[0].following)


def _seat_level(level: str, weights: Network, rules: Rules, seed: int) -> Seated:
    return nullcontext(LevelPlayer(rules, level, weights, seed))


def _seat_gnubg(plies: int, rules: Rules, seed: int) -> Seated:
    return open_gnubg(plies, rules)


def _seat_command(arguments: list[str], rules: Rules, seed: int) -> Seated:
    return open_command(arguments, rules)
