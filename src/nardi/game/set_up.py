"""Moments that come from outside: filling in what is not said, and refusing what cannot be."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from nardi.errors import NardiError, PositionError
from nardi.game import stakes
from nardi.game.actions import Resign
from nardi.game.cube import MAX_CUBE, Cube
from nardi.game.dice import FACES
from nardi.game.due import Why
from nardi.game.kernels import state
from nardi.game.position import Position
from nardi.game.result import Ending, Result
from nardi.game.rules import Rules
from nardi.game.scores import MAX_MATCH, match_winner, tidy
from nardi.game.turn import Turn
from nardi.i18n import Message

if TYPE_CHECKING:
    from nardi.game.moment import Moment

MAX_SCORE = 10**9
# The stored words for the kernels' constants.
PHASES = {"roll": state.ROLL, "play": state.PLAY, "name": state.NAME_DOUBLE, "over": state.OVER}
THROWS = {
    "plain": state.PLAIN,
    "double": state.DOUBLE,
    "ladder": state.LADDER,
    "matador": state.MATADOR,
}
COLOURS = {"white": state.WHITE, "black": state.BLACK}


def likely_colour(rules: Rules, position: Position) -> int:
    only_opponent_has_moved = position.mover == rules.start != position.opponent
    has_last_roll = rules.last_roll and position.pips[1] == 0
    return state.BLACK if only_opponent_has_moved or has_last_roll else state.WHITE


def first_turn(
    rules: Rules, position: Position, colour: int, rolls: tuple[int, int] | None
) -> Turn:
    """The turn of a mover who is about to roll, unless the game is over."""
    counted = max(rules.ladder_from_roll - 1, 0)
    if rolls is None:
        rolls = (
            counted * (position.mover != rules.start),
            counted * (position.opponent != rules.start),
        )
    rolls = min(rolls[0], counted), min(rolls[1], counted)
    if _is_last_roll(rules, position, colour):
        return Turn(rolls=rolls, why=Why.LAST_ROLL)
    return Turn(state.OVER if 0 in position.pips else state.ROLL, rolls=rolls)


def _is_last_roll(rules: Rules, position: Position, colour: int) -> bool:
    return rules.last_roll and colour == state.BLACK and position.pips[0] > position.pips[1] == 0


def with_players_swapped(moment: "Moment") -> "Moment":
    other = {0: 1, 1: 0, None: None}
    offer, result = moment.resignation, moment.result
    return replace(
        moment,
        player=1 - moment.player,
        cube=Cube(moment.cube.value, other[moment.cube.owner]),
        score=moment.score[::-1],
        resignation=offer and replace(offer, player=1 - offer.player),
        result=result and replace(result, winner=other[result.winner]),
    )


def checked(moment: "Moment") -> "Moment":
    """The moment, or `PositionError`. Kernels check no bounds, so all input passes here."""
    moment.position.check(moment.rules)
    for faults in (_player_faults, _score_faults, _cube_faults, _turn_faults, _offer_faults):
        for fault in faults(moment):
            raise PositionError(fault)
    return replace(moment, score=(tidy(moment.score[0]), tidy(moment.score[1])))


def _is_within(value: object, low: int, high: int) -> bool:
    return isinstance(value, int) and low <= value <= high


def _player_faults(moment: "Moment") -> Iterator[Message]:
    if not (_is_within(moment.player, 0, 1) and _is_within(moment.colour, 0, 1)):
        yield Message("a player is 0 or 1, and a colour 0 (White) or 1 (Black)")


def _score_faults(moment: "Moment") -> Iterator[Message]:
    length, score = moment.match_length, moment.score
    if not _is_within(length, 0, MAX_MATCH):
        yield Message(
            "a match is played to at most {limit} whole points, and 0 means money play",
            limit=MAX_MATCH,
        )
    if len(score) != 2 or not all(0 <= s <= MAX_SCORE and s * 2 == int(s * 2) for s in score):
        yield Message("a score is two numbers of whole or half points, neither of them negative")
    if match_winner(length, score) is not None:
        yield Message(
            "a match to {length} is already over at {first}-{second}",
            length=length,
            first=tidy(score[0]),
            second=tidy(score[1]),
        )
    if moment.crawford and (length == 0 or max(score) < length - 1):
        yield Message("the Crawford game needs a match in which a player is 1 point from winning")


def _cube_faults(moment: "Moment") -> Iterator[Message]:
    cube, kind = moment.cube, moment.rules.cube
    if not _is_within(cube.value, 1, MAX_CUBE) or cube.owner not in (None, 0, 1):
        yield Message(
            "the cube shows 1 to {limit}, and is owned by player 0, player 1 or nobody",
            limit=MAX_CUBE,
        )
    if kind == "none" and cube != Cube():
        yield Message("{game} is played without a cube", game=moment.rules.id)
    if kind == "geometric" and cube.value.bit_count() != 1:
        yield Message(
            "the cube cannot show {value}: it goes 1, 2, 4, 8 and so on", value=cube.value
        )
    if moment.crawford and cube.value > 1:
        yield Message("the cube stays at 1 in the Crawford game")


def _turn_faults(moment: "Moment") -> Iterator[Message]:
    rules, (phase, dice, _, rolls, why) = moment.rules, moment.turn
    last_roll = _is_last_roll(rules, moment.position, moment.colour)
    if not all(_is_within(count, 0, max(rules.ladder_from_roll - 1, 0)) for count in rolls):
        yield Message("the count of rolls made does not fit the rules")
    if (phase == state.PLAY) != bool(dice) or not all(_is_within(d, 1, len(FACES)) for d in dice):
        yield Message("dice of 1 to 6 are pending exactly when a play is due")
    if not _fits_throw(moment) or (phase == state.NAME_DOUBLE and not rules.matador):
        yield Message("that decision cannot arise in {game}", game=rules.id)
    if phase != state.OVER and (why is Why.LAST_ROLL) != last_roll:
        yield Message("the last roll is Black's, once White has borne off")
    if moment.result is None and (
        phase == state.OVER or 0 in moment.position.pips[: 2 - last_roll]
    ):
        yield Message("the game is over, but has no result")
    if moment.opening and (moment.turn != Turn() or moment.colour != state.WHITE):
        yield Message("nothing can be pending before the opening throw")


def _fits_throw(moment: "Moment") -> bool:
    rules, (_, dice, throw, _, why) = moment.rules, moment.turn
    handed = why is Why.HANDED_OVER
    if handed and (rules.handover == "none" or not dice):
        return False
    if throw == state.PLAIN:
        return len(dice) <= handed or (len(dice) == 2 and dice[0] > dice[1])
    if throw == state.MATADOR:
        return rules.matador and dice == (4, 3)
    is_allowed = throw == state.DOUBLE or (throw == state.LADDER and rules.ladder_from_roll > 0)
    return is_allowed and len(set(dice)) == 1 and (len(dice) == 4 or (handed and len(dice) < 4))


def _offer_faults(moment: "Moment") -> Iterator[Message]:
    before = replace(moment, doubled=False, resignation=None)
    if moment.doubled and (reason := stakes.why_no_double(before)):
        yield reason
    if (offer := moment.resignation) and not (
        _is_within(offer.player, 0, 1) and offer in before.resignations(offer.player)
    ):
        yield Message("the resignation offers a result that is not possible")
    if (result := moment.result) and not (
        result.winner in (None, 0, 1) and 0 <= result.points <= MAX_SCORE
    ):
        yield Message("the result has no such winner or points")


def word_for(words: Mapping[str, int], constant: int) -> str:
    return next(word for word, value in words.items() if value == constant)


def to_dict(moment: "Moment") -> dict[str, Any]:
    turn = moment.turn
    return {
        "rules": moment.rules.to_dict(),
        "position": str(moment.position),
        "player": moment.player,
        "colour": word_for(COLOURS, moment.colour),
        "phase": word_for(PHASES, turn.phase),
        "dice": list(turn.dice),
        "throw": word_for(THROWS, turn.throw),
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
    }


def from_dict(kind: type["Moment"], data: Mapping[str, Any]) -> "Moment":
    try:
        return checked(_read_dict(kind, data))
    except NardiError:
        raise
    except (KeyError, TypeError, ValueError, AttributeError):
        raise PositionError(Message("the stored moment is damaged")) from None


def _read_dict(kind: type["Moment"], data: Mapping[str, Any]) -> "Moment":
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
            THROWS[data["throw"]],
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
    )
