"""What the IDs of other programs share: the games that they fit, and states that we lack."""

from typing import NamedTuple

from nardi.arguments import expect
from nardi.errors import PositionError
from nardi.formats.cube_limit import with_cube_limit
from nardi.game.rules.options import Rules
from nardi.game.scoring.cube import Cube
from nardi.game.scoring.result import Ending
from nardi.game.state.moment import Moment
from nardi.game.turn.due import Decision
from nardi.i18n import Message


class Reading(NamedTuple):
    """The moment that an ID or a file gives, and what the user should be told about it."""

    moment: Moment
    notes: tuple[Message, ...] = ()
    needs_dice: Message | None = None
    """Why the moment would be misjudged without dice: we would turn a cube that cannot be."""


def fits_backgammon_ids(rules: Rules) -> bool:
    """Whether the IDs of other programs can describe a game's moments."""
    ordinary_turns = not (rules.extra_roll or rules.ladder_from_roll or rules.handover != "none")
    return rules.hitting and ordinary_turns and rules.cube != "arithmetic"


def check_fits(moment: Moment) -> None:
    expect(moment, Moment, "the argument", "a Moment, such as game.moment", PositionError)
    if not fits_backgammon_ids(moment.rules) or any(points % 1 for points in moment.score):
        raise PositionError(Message("only a Nardi ID can describe {game}", game=moment.rules.id))


def is_crawford(length: int, flag: bool) -> bool:
    """The flag means nothing in money play or in a 1-point match, though programs may set it."""
    return flag and length > 1


def limited(moment: Moment, limit: int) -> Reading:
    """The moment in a game whose cube goes no higher than `limit`."""
    is_unturned = moment.cube == Cube() and not moment.doubled
    rules, note = with_cube_limit(
        moment.rules, limit if is_unturned else max(limit, 2), moment.match_length
    )
    moment = moment.replace(rules=rules)
    needs_dice = None
    if moment.cube.value >= limit and moment.due.kind is Decision.ROLL and moment.can_double:
        needs_dice = Message(
            "the cube is at its limit of {limit} and cannot be turned, so there is no cube "
            "decision: give the dice to play",
            limit=limit,
        )
    return Reading(moment, (note,) if note else (), needs_dice)


def ended(ending: Ending) -> PositionError:
    if ending is Ending.PASS:
        cause = Message("in this ID the game has ended by a pass")
    elif ending is Ending.RESIGNATION:
        cause = Message("in this ID the game has ended by a resignation")
    else:
        cause = Message("in this ID the game is over")
    return PositionError(Message("{cause}, so nothing is left to decide", cause=cause))


def unanswered_redouble(is_raccoon: bool) -> PositionError:
    if is_raccoon:
        return PositionError(
            Message("in this ID a raccoon waits for its answer, and Nardi's rules have no raccoons")
        )
    return PositionError(
        Message("in this ID a beaver waits for its answer, and in Nardi a beaver is always taken")
    )
