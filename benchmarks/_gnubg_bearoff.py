"""Chances from GNU Backgammon's bear-off databases, as its `bearoffdump` prints them."""

import re
import shutil
import subprocess
from typing import NamedTuple

import numpy as np

from nardi import Moment
from nardi.formats.ids.gnubg_id import gnubg_id

ONE_SIDED = "/usr/share/gnubg/gnubg_os0.bd"
TWO_SIDED = "/var/lib/gnubg/gnubg_ts0.bd"
TWO_SIDED_CHECKERS = 6
MOST_ROLLS = 32


class Chances(NamedTuple):
    win: float
    win_gammon: float = 0
    lose_gammon: float = 0


def database_chances(moment: Moment) -> Chances:
    """For the mover, who is about to roll. Both sides are all home."""
    position = moment.position
    if max(sum(position.mover[1:]), sum(position.opponent[1:])) <= TWO_SIDED_CHECKERS:
        equity = re.search(r"Cubeless equity\s*:\s*(\S+)", _dump(moment, TWO_SIDED))[1]
        return Chances((float(equity) + 1) / 2)
    # For the mover and the opponent: the chances of needing n rolls, to finish and to take one off.
    needs = np.zeros((4, MOST_ROLLS))
    rows = re.findall(r"^ *(\d+)((?:[ \t]+\d+\.\d+)+)", _dump(moment, ONE_SIDED), re.M)
    for rolls, figures in rows:
        percentages = np.array(figures.split(), float)
        needs[: len(percentages), int(rolls)] = percentages / 100
    at_least = needs[:, ::-1].cumsum(axis=1)[:, ::-1]
    return Chances(
        needs[0] @ at_least[1], needs[0] @ at_least[3], needs[1] @ (at_least[2] - needs[2])
    )


def _dump(moment: Moment, database: str) -> str:
    program = shutil.which("bearoffdump") or "/usr/games/bearoffdump"
    command = [program, "-p", gnubg_id(moment).split(":")[0], database]
    return subprocess.check_output(command, text=True, env={"LC_ALL": "C"})
