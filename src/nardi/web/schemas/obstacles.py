"""Why the move that somebody tried on the board did not happen."""

from nardi.game.moves.play import Step
from nardi.game.sides import OFF
from nardi.game.state.moment import Moment, Numbering
from nardi.i18n import Message
from nardi.web.schemas.numbering import with_board_colours


def why_not(
    moment: Moment, steps: list[Step], source: int, target: int | None, numbering: Numbering = "own"
) -> Message:
    """Without a target, the reason for each die that is left."""
    targets = [target] if target is not None else _reach(moment, steps, source)
    if any(_is_allowed(moment, steps, source, each) for each in targets):
        return Message("That move is allowed.")
    numbered = with_board_colours(moment, numbering)
    reasons = dict.fromkeys(
        numbered.why_illegal([*steps, (source, each)], numbering) for each in targets
    )
    first, *others = [reason for reason in reasons if reason] or [Message("That move is allowed.")]
    return Message("{first} {second}", first=first, second=others[0]) if others else first


def _reach(moment: Moment, steps: list[Step], source: int) -> list[int]:
    moment.position_after(steps)  # refuses steps that were not legal themselves
    left = list(moment.dice)
    for step in steps:
        left.remove(step.die)
    return [max(source - die, OFF) for die in left or [1]]


def _is_allowed(moment: Moment, steps: list[Step], source: int, target: int) -> bool:
    onward = (step for step in moment.next_steps(steps) if step.source == source)
    return any(
        step.target == target or _is_allowed(moment, [*steps, step], step.target, target)
        for step in onward
    )
