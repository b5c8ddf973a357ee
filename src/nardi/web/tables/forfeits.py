"""What it costs to leave a table, to run out of time or to be claimed against, and when."""

import dataclasses
import math

from nardi.game.state.stakes import possible_losses
from nardi.web.tables.table import Table


def forfeit_points(table: Table, player: int) -> int:
    """The whole match. For money or in a single game, the worst result still possible, if any."""
    match = table.match
    if match.length > 1:
        mine, theirs = match.score[player], match.score[1 - player]
        return max(math.ceil(match.length - theirs), math.floor(mine - theirs) + 1, 1)
    moment = match.moment
    if table.is_between_games:
        return 0 if table.length == 0 else moment.cube.value
    if moment.resignation:
        moment = dataclasses.replace(moment, resignation=None)
    return max(possible_losses(moment, player), default=1) * moment.cube.value


def leaving_points(table: Table, mine: list[int]) -> int:
    """Leaving is free before the opponent has come, and for two at one screen."""
    return 0 if table.status != "playing" or len(mine) == 2 else forfeit_points(table, mine[0])


def claim_in(table: Table, now: int, claim_after: int) -> int | None:
    """Milliseconds until whoever waits may claim the win. None while a clock runs."""
    is_timed = table.clock is not None and table.clock.running is not None
    if table.settings.opponent != "friend" or len(table.awaited) != 1 or is_timed:
        return None
    return min(max(table.awaited_since + claim_after - now, 0), claim_after)
