"""Refusing moments that the rules cannot give."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from numbers import Real

from nardi.arguments import expect
from nardi.errors import PositionError
from nardi.game.dice import FACES
from nardi.game.kernels import state
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.scoring.cube import MAX_CUBE, Cube
from nardi.game.scoring.scores import MAX_MATCH, match_winner, tidy
from nardi.game.state import stakes
from nardi.game.state.snapshot import AnySnapshot, Snapshot
from nardi.game.turn.due import Why
from nardi.game.turn.packing import Turn
from nardi.i18n import Message

MAX_SCORE = 10**9


def is_last_roll(rules: Rules, position: Position, colour: int) -> bool:
    return rules.last_roll and colour == state.BLACK and position.pips[0] > position.pips[1] == 0


def checked(moment: AnySnapshot) -> AnySnapshot:
    """The moment, or `PositionError`. Kernels check no bounds, so all input passes here."""
    expect(moment.position, Position, "a position", "a Position", PositionError)
    expect(moment.cube, Cube, "the cube", "a Cube, such as Cube(2, owner=0)", PositionError)
    expect(moment.mixed, Rules | None, "a mixed match", "Rules", PositionError)
    moment.position.check(moment.rules)
    for faults in (
        _place_faults,
        _player_faults,
        _score_faults,
        _cube_faults,
        _turn_faults,
        _offer_faults,
    ):
        for fault in faults(moment):
            raise PositionError(fault)
    return replace(moment, score=(tidy(moment.score[0]), tidy(moment.score[1])))


def _is_within(value: object, low: int, high: int) -> bool:
    return isinstance(value, int) and low <= value <= high


def is_pair(value: object) -> bool:
    """Whether a value is two numbers."""
    return (
        isinstance(value, Collection)
        and len(value) == 2
        and all(isinstance(n, Real) for n in value)
    )


def game_at(rules: Rules, place: int) -> Rules:
    """The game at a place of a match's rotation, or `PositionError`."""
    if not _is_within(place, 0, len(rules.games) - 1):
        raise PositionError(Message("{match} has no game at that place", match=rules.id))
    return rules.games[place]


def _place_faults(moment: Snapshot) -> Iterator[Message]:
    game = game_at(moment.match_rules, moment.place)
    if moment.mixed and (not moment.mixed.rotation or game != moment.rules):
        yield Message("{match} has no game at that place", match=moment.mixed.id)


def _player_faults(moment: Snapshot) -> Iterator[Message]:
    if not (_is_within(moment.player, 0, 1) and _is_within(moment.colour, 0, 1)):
        yield Message("a player is 0 or 1, and a colour 0 (White) or 1 (Black)")


def _score_faults(moment: Snapshot) -> Iterator[Message]:
    length, score = moment.match_length, moment.score
    if not _is_within(length, 0, MAX_MATCH):
        yield Message(
            "a match is played to at most {limit} whole points, and 0 means money play",
            limit=MAX_MATCH,
        )
    if not is_pair(score) or not all(0 <= s <= MAX_SCORE and s * 2 == int(s * 2) for s in score):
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


def _cube_faults(moment: Snapshot) -> Iterator[Message]:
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


def _turn_faults(moment: Snapshot) -> Iterator[Message]:
    rules, (phase, dice, _, rolls, why) = moment.rules, moment.turn
    last_roll = is_last_roll(rules, moment.position, moment.colour)
    if not all(_is_within(count, 0, max(rules.ladder_from_roll - 1, 0)) for count in rolls):
        yield Message("the count of rolls made does not fit the rules")
    if (phase == state.PLAY) != bool(dice) or not all(_is_within(d, 1, len(FACES)) for d in dice):
        yield Message("dice of 1 to 6 are pending exactly when a play is due")
    if not _fits_throw(moment) or (phase == state.NAME_DOUBLE and not rules.matador):
        yield Message("that decision cannot arise in {game}", game=rules.id)
    if phase != state.OVER and (why is Why.LAST_ROLL) != last_roll:
        yield Message("the last roll is Black's, once White has borne off")
    if moment.result is None and stakes.is_decided_by_mother(rules, moment.position):
        yield Message("the game is over in that position: a pinned mother has decided it")
    if moment.result is None and (
        phase == state.OVER or 0 in moment.position.pips[: 2 - last_roll]
    ):
        yield Message("the game is over, but has no result")
    if moment.opening and (moment.turn != Turn() or moment.colour != state.WHITE):
        yield Message("nothing can be pending before the opening throw")


def _fits_throw(moment: Snapshot) -> bool:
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


def _offer_faults(moment: Snapshot) -> Iterator[Message]:
    before = replace(moment, doubled=False, resignation=None)
    if moment.doubled and (reason := stakes.why_no_double(before)):
        yield reason
    if (offer := moment.resignation) and not (
        _is_within(offer.player, 0, 1)
        and offer.points in stakes.possible_losses(before, offer.player)
    ):
        yield Message("the resignation offers a result that is not possible")
    if (result := moment.result) and not (
        result.winner in (None, 0, 1) and 0 <= result.points <= MAX_SCORE
    ):
        yield Message("the result has no such winner or points")
