"""The phase of the game that a decision belongs to."""

from enum import StrEnum

from nardi.game.sides import HOME, rearmost
from nardi.game.state.moment import Moment


class Phase(StrEnum):
    """A stage of the game, for which a player gets a separate rating."""

    OPENING = "opening"
    MIDDLE = "middle"
    RACE = "race"
    BEAROFF = "bearoff"


def phase_of(moment: Moment) -> Phase:
    """The phase for the player who decides. Only the board is used, not the moves before it."""
    rules, position = moment.rules, moment.position
    deciding = position.swapped() if moment.doubled else position
    if rearmost(deciding.mover) <= HOME and not deciding.pinned[0]:
        return Phase.BEAROFF
    if not position.has_contact(rules):
        return Phase.RACE
    have_left = sum(
        max(at_start - now, 0)
        for side in (position.mover, position.opponent)
        for at_start, now in zip(rules.start, side, strict=True)
    )
    # Up to a third of all the checkers have left the points they started on.
    return Phase.OPENING if 3 * have_left <= 2 * rules.checkers else Phase.MIDDLE
