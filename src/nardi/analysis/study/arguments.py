"""The check of the arguments that all the study tools take."""

from dataclasses import replace

from nardi.engine.engine import Engine, Situation
from nardi.errors import IllegalActionError, NardiError
from nardi.game.game import Game
from nardi.game.match import Match
from nardi.game.state.moment import Moment
from nardi.game.state.transitions import not_due
from nardi.game.turn.due import Decision


def check_engine(engine: object) -> None:
    """Raise `NardiError` unless this is an engine."""
    if not isinstance(engine, Engine):
        raise NardiError(f"engine must be an Engine, not {type(engine).__name__}")


def moment_of(situation: Situation) -> Moment:
    """The moment of a game or match. Raises `NardiError` for anything else."""
    if not isinstance(situation, Game | Match | Moment):
        raise NardiError(f"expected a Game, Match or Moment, not {type(situation).__name__}")
    return situation if isinstance(situation, Moment) else situation.moment


def before_roll(engine: Engine, situation: Situation) -> Moment:
    """The moment, which must be one in which a roll or the answer to a double is due."""
    check_engine(engine)
    moment = moment_of(situation)
    if moment.due.kind is Decision.OPENING_ROLL:
        return moment.replace(opening=False)
    if moment.due.kind not in (Decision.ROLL, Decision.TAKE):
        raise IllegalActionError(f"this needs a position before the roll. {moment.due.message}")
    return moment


def without_dice(moment: Moment) -> Moment:
    """The position with a roll or the answer to a double due. Dice that are due are set aside.

    Raises `IllegalActionError` if the game is over.
    """
    if moment.is_over:
        raise not_due(moment)
    moment = replace(moment, opening=False, resignation=None)
    if moment.due.kind in (Decision.ROLL, Decision.TAKE):
        return moment
    rules, position, rolls = moment.rules, moment.position, moment.turn.rolls
    before = Moment.from_position(rules, position, colour=moment.colour, rolls=rolls)
    return replace(moment, turn=before.turn)
