"""Which network plays which rules."""

import hashlib
import os
from functools import lru_cache
from pathlib import Path

from nardi.engine.evaluation.network import Network, rules_of
from nardi.game.rules.files import built_in, game_ids
from nardi.game.rules.options import Rules, later_options
from nardi.i18n import Message
from nardi.paths import data_dir

SHIPPED = Path(__file__).parents[1] / "networks"

# How much a difference in each option changes good play. The others change nothing that a
# network knows: the cube, the opening throw, what a draw is worth, who starts the next game.
_DISTANCES = {
    "pinning": 2000,  # only a network that was trained with pins can see them
    "direction": 1000,
    "hitting": 1000,
    "giveaway": 200,
    "frozen_home": 40,
    "head_limit": 30,
    "first_checker": 25,
    "ladder_from_roll": 20,
    "extra_roll": 12,
    "handover": 10,
    "mother": 8,
    "scoring": 6,
    "start": 5,
    "matador": 4,
    "last_roll": 3,
    "open_quarter": 3,
    "ladder_at_home": 2,
    "block_check": 1,
    "first_turn": 1,
    "higher_die": 1,
    "unblock": 1,
}
# These options name the files of users' networks, so the list must never change.
_IN_FILE_NAMES = (
    "block_check", "direction", "extra_roll", "first_turn", "frozen_home", "giveaway", "handover",
    "head_limit", "higher_die", "hitting", "ladder_at_home", "ladder_from_roll", "last_roll",
    "matador", "scoring", "start",
)  # fmt: skip
_PER_CHECKER = 2
_PER_MISSING_RESULT = 4


def distance(rules: Rules, trained: Rules) -> int:
    """How badly a network trained for some rules fits others; zero where it is their own."""
    total = sum(
        far for key, far in _DISTANCES.items() if getattr(rules, key) != getattr(trained, key)
    )
    total += _PER_CHECKER * abs(rules.checkers - trained.checkers)
    # Results can be merged, but a network cannot predict one that it has no output for.
    missing = min(max(rules.max_points - trained.max_points, 0), 2)
    return total + _PER_MISSING_RESULT * missing + abs(rules.max_points - trained.max_points) // 4


def own_network_path(rules: Rules) -> Path:
    """Where the network that a user trains for these rules is kept, and found again."""
    values = [getattr(rules, key) for key in _IN_FILE_NAMES]
    later = [option for option in later_options(rules) if option[0] != "winner_starts"]
    options = repr([*values, *later])
    return data_dir() / "networks" / f"{hashlib.sha256(options.encode()).hexdigest()[:12]}.npz"


def network_path(rules: Rules) -> Path:
    """The user's own network for these rules, or else the nearest shipped one."""
    own = own_network_path(rules)
    # Unlike Path.exists, this does not raise for a home directory that may not be entered.
    return own if os.path.exists(own) else _nearest_shipped(rules)  # noqa: PTH110


def load_network(path: Path) -> Network:
    """Like `Network.load`, but read once while the file stays as it is."""
    return _load(path, path.stat().st_mtime_ns if path.exists() else 0)


def borrowing_notice(rules: Rules, network: Network) -> Message | None:
    """What to tell a user whose house rules are played by another game's network."""
    if not distance(rules, network.rules) or any(
        not distance(rules, built_in(name)) for name in game_ids()
    ):
        return None
    return Message(
        "These rules have no network of their own, so the one for {game} plays them. "
        "Train one with nardi train.",
        game=network.rules.id,
    )


@lru_cache(maxsize=256)
def _nearest_shipped(rules: Rules) -> Path:
    """Of equally near networks, that of the game which is listed first: the more ordinary one."""
    paths = [path for name in game_ids() if (path := SHIPPED / f"{name}.npz").exists()]
    paths += sorted(set(SHIPPED.glob("*.npz")) - set(paths))
    return min(paths, key=lambda path: distance(rules, rules_of(path)))


@lru_cache(maxsize=8)
def _load(path: Path, modified: int) -> Network:
    return Network.load(path)
