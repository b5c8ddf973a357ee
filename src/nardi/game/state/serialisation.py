"""Moments and the fields of actions as plain JSON values, and back."""

from collections.abc import Mapping
from typing import Any

from nardi.errors import NardiError, PositionError
from nardi.game.dice import check_die
from nardi.game.kernels import state
from nardi.game.moves.play import Step
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.scoring.cube import Cube
from nardi.game.scoring.result import Ending, Result
from nardi.game.sides import BAR, OFF
from nardi.game.state.actions import Resign
from nardi.game.state.snapshot import AnySnapshot, Snapshot
from nardi.game.state.validation import checked
from nardi.game.turn.due import Why
from nardi.game.turn.packing import Turn
from nardi.i18n import Message

# The stored words for the kernels' constants.
PHASES = {"roll": state.ROLL, "play": state.PLAY, "name": state.NAME_DOUBLE, "over": state.OVER}
THROW_KINDS = {
    "plain": state.PLAIN,
    "double": state.DOUBLE,
    "ladder": state.LADDER,
    "matador": state.MATADOR,
}
COLOURS = {"white": state.WHITE, "black": state.BLACK}


def word_for(words: Mapping[str, int], constant: int) -> str:
    return next(word for word, value in words.items() if value == constant)


def to_dict(moment: Snapshot) -> dict[str, Any]:
    turn = moment.turn
    mixed = {"mixed": moment.mixed.to_dict(), "place": moment.place} if moment.mixed else {}
    return {
        "rules": moment.rules.to_dict(),
        "position": str(moment.position),
        "player": moment.player,
        "colour": word_for(COLOURS, moment.colour),
        "phase": word_for(PHASES, turn.phase),
        "dice": list(turn.dice),
        "throw": word_for(THROW_KINDS, turn.throw),
        "rolls": list(turn.rolls),
        "why": turn.why.value,
        "cube": moment.cube.value,
        "owner": moment.cube.owner,
        "match_length": moment.match_length,
        "score": list(moment.score),
        "crawford": moment.crawford,
        "opening": moment.opening,
        "doubled": moment.doubled,
        "resignation": moment.resignation and moment.resignation.to_dict(),
        "result": moment.result and moment.result.to_dict(),
        **mixed,
    }


def from_dict(kind: type[AnySnapshot], data: Mapping[str, Any]) -> AnySnapshot:
    try:
        return checked(_read_dict(kind, data))
    except NardiError:
        raise
    except (KeyError, TypeError, ValueError, AttributeError):
        raise PositionError(Message("the stored moment is damaged")) from None


def _read_dict(kind: type[AnySnapshot], data: Mapping[str, Any]) -> AnySnapshot:
    rules = Rules.from_dict(data["rules"])
    offer, result = data["resignation"], data["result"]
    mover_rolls, opponent_rolls = data["rolls"]
    return kind(
        rules=rules,
        position=Position.parse(data["position"], rules),
        player=data["player"],
        colour=COLOURS[data["colour"]],
        turn=Turn(
            PHASES[data["phase"]],
            tuple(data["dice"]),
            THROW_KINDS[data["throw"]],
            (mover_rolls, opponent_rolls),
            Why(data["why"]),
        ),
        cube=Cube(data["cube"], data["owner"]),
        match_length=data["match_length"],
        score=tuple(data["score"]),
        crawford=bool(data["crawford"]),
        opening=bool(data["opening"]),
        doubled=bool(data["doubled"]),
        resignation=Resign(offer["player"], offer["points"]) if offer else None,
        result=Result(result["winner"], result["points"], Ending(result["kind"]))
        if result
        else None,
        mixed=Rules.from_dict(data["mixed"]) if "mixed" in data else None,
        place=data.get("place", 0),
    )


def read_action_field(key: str, value: Any, rules: Rules) -> Any:
    if key == "after":
        return Position.parse(value, rules)
    if key == "steps":
        return tuple(_read_step(*step) for step in value)
    return value


def _read_step(source: int, target: int, die: int, hit: bool = False) -> Step:
    if not OFF <= target < source <= BAR:
        raise ValueError
    return Step(int(source), int(target), check_die(die), bool(hit))
