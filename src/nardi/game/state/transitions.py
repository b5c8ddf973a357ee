"""What each action does to a moment. Turn order and scoring are the kernels'."""

from dataclasses import replace

from nardi.arguments import expect
from nardi.errors import IllegalActionError, IllegalPlayError, quoted
from nardi.game.dice import Throw
from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.scoring import mover_points
from nardi.game.kernels.state import LADDER, MATADOR, NAME_DOUBLE, OVER, ROLL
from nardi.game.kernels.turns import end_if_deadlocked, end_play, set_roll
from nardi.game.moves.illegal import why_illegal
from nardi.game.moves.legal import legal_plays, scratch
from nardi.game.moves.notation import Hop
from nardi.game.moves.play import Play
from nardi.game.moves.step_graph import step_tree
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.scoring.cube import Cube
from nardi.game.scoring.result import Ending, Result
from nardi.game.state import stakes
from nardi.game.state.actions import (
    Accept,
    Beaver,
    Decline,
    Double,
    Forfeit,
    IllegalPlay,
    NameDouble,
    Pass,
    PlayerAction,
    Resign,
    Roll,
    Take,
)
from nardi.game.state.snapshot import AnySnapshot, Snapshot
from nardi.game.turn.due import Decision, Why
from nardi.game.turn.packing import Turn, as_record, pack_state, unpack_state
from nardi.i18n import Message

MAX_FORFEIT = 10**7


def after(moment: AnySnapshot, action: PlayerAction) -> AnySnapshot:
    match action, moment.due.kind:
        case _, Decision.NONE:
            raise not_due(moment)
        case Roll(None), _:
            raise IllegalActionError(
                "a moment throws no dice: give Roll its numbers, or use a Game"
            )
        case Roll(tuple() as dice), Decision.ROLL:
            return _roll(moment, dice, moment.turn.why)
        case Play() as play, Decision.PLAY:
            return _play(moment, play)
        case Roll(tuple() as dice), Decision.OPENING_ROLL:
            return _open(moment, dice)
        case NameDouble(die), Decision.NAME_DOUBLE:
            return _roll(moment, (die, die), Why.MATADOR)
        case IllegalPlay(position), Decision.PLAY:
            return _let_stand(moment, position)
        case Double(), _:
            return _double(moment)
        case Take() | Beaver() as answer, Decision.TAKE:
            return _take(moment, beaver=isinstance(answer, Beaver))
        case Pass(), Decision.TAKE:
            return _ended(moment, Result(moment.player, moment.cube.value, Ending.PASS))
        case Resign() as offer, _:
            return _resign(moment, offer)
        case Accept(), _ if offered := moment.resignation:
            points = offered.points * moment.cube.value
            return _ended(moment, Result(1 - offered.player, points, Ending.RESIGNATION))
        case Decline(), Decision.RESIGNATION:
            return replace(moment, resignation=None)
        case Forfeit() as forfeit, _:
            return _forfeit(moment, forfeit)
    raise not_due(moment)


def not_due(moment: Snapshot) -> IllegalActionError:
    return IllegalActionError(Message("That is not possible now. {due}", due=moment.due.message))


def settled(moment: AnySnapshot) -> AnySnapshot:
    """The moment with its result, if a side is off or neither can ever move again."""
    rules = pack(moment.rules)
    state, _ = as_record(pack_state(moment.position, moment.colour, moment.turn))
    phase = moment.turn.phase
    if phase == OVER or (phase == ROLL and end_if_deadlocked(rules, state, scratch())):
        result = stakes.result_of(moment, mover_points(rules, state))
        return replace(moment, turn=Turn(OVER, rolls=moment.turn.rolls), result=result)
    return moment


def _open(moment: AnySnapshot, dice: Throw) -> AnySnapshot:
    if dice[0] == dice[1]:
        return replace(moment, cube=_after_a_tie(moment))
    starter = dice.index(max(dice))
    position = moment.position if starter == moment.player else moment.position.swapped()
    moment = replace(moment, opening=False, player=starter, position=position)
    return _roll(moment, dice, Why.OWN_ROLL) if moment.rules.opening_roll == "keep" else moment


def _after_a_tie(moment: Snapshot) -> Cube:
    limit = Cube()
    for _ in range(0 if moment.match_length else moment.rules.automatic_doubles):
        limit = limit.raised(moment.rules, None)
    return (
        moment.cube.raised(moment.rules, None) if moment.cube.value < limit.value else moment.cube
    )


def _roll(moment: AnySnapshot, dice: Throw, why: Why) -> AnySnapshot:
    state, memory = as_record(pack_state(moment.position, moment.colour, moment.turn))
    set_roll(pack(moment.rules), state, *dice)
    turn = unpack_state(bytes(memory))[2]
    return replace(moment, turn=turn._replace(why=why_of(moment.rules, moment.position, turn, why)))


def _play(moment: AnySnapshot, play: Play) -> AnySnapshot:
    expect(play.after, Position, "a play's result", "a Position", IllegalPlayError)
    legal = legal_plays(moment.rules, pack_state(moment.position, moment.colour, moment.turn))
    index = legal.index(play.after)
    if index is None:
        hops = [Hop(step.source, step.target) for step in play.steps]
        reason = why_illegal(step_tree(moment.rules, legal.state), hops)
        raise IllegalPlayError(reason or Message("That play belongs to another position."))
    return _end_play(moment, legal.end(index))


def _let_stand(moment: AnySnapshot, position: Position) -> AnySnapshot:
    """Go on as if every die had been played."""
    expect(position, Position, "a play's result", "a Position", IllegalActionError)
    position.check(moment.rules)
    state, memory = as_record(pack_state(position, moment.colour, moment.turn))
    state.die_count = state.low_die = 0
    return _end_play(moment, bytes(memory))


def _end_play(moment: AnySnapshot, played: bytes) -> AnySnapshot:
    state, memory = as_record(played)
    end_play(pack(moment.rules), state)
    position, colour, turn = unpack_state(bytes(memory))
    goes_on = colour == moment.colour and moment.turn.why is not Why.HANDED_OVER
    why = why_of(moment.rules, position, turn, Why.EXTRA_ROLL if goes_on else Why.OWN_ROLL)
    turn = turn._replace(why=why)
    player = moment.white ^ colour
    return settled(replace(moment, position=position, player=player, colour=colour, turn=turn))


def why_of(rules: Rules, position: Position, turn: Turn, otherwise: Why = Why.OWN_ROLL) -> Why:
    """Where a decision comes from, as far as the kernels' state shows it."""
    if turn.why is Why.HANDED_OVER:
        return turn.why
    if rules.last_roll and position.pips[1] == 0:
        return Why.LAST_ROLL
    if turn.phase == NAME_DOUBLE or turn.throw == MATADOR:
        return Why.MATADOR
    return Why.LADDER if turn.throw == LADDER else otherwise


def _double(moment: AnySnapshot) -> AnySnapshot:
    if reason := stakes.why_no_double(moment):
        raise IllegalActionError(reason)
    return replace(moment, doubled=True)


def _take(moment: AnySnapshot, beaver: bool) -> AnySnapshot:
    if beaver and not stakes.can_beaver(moment):
        raise IllegalActionError(Message("Beavers are not allowed in this game."))
    cube = moment.cube.raised(moment.rules, 1 - moment.player)
    cube = cube.raised(moment.rules, cube.owner) if beaver else cube
    return replace(moment, doubled=False, cube=cube)


def _resign(moment: AnySnapshot, offer: Resign) -> AnySnapshot:
    if moment.resignation:
        raise not_due(moment)
    possible = stakes.possible_losses(moment, _check_player(offer.player))
    if type(offer.points) is not int or offer.points not in possible:
        raise IllegalActionError(
            Message(
                "Only a result that is still possible can be resigned: {points}.",
                points=", ".join(map(str, possible)) or Message("none"),
            )
        )
    return replace(moment, resignation=offer)


def _forfeit(moment: AnySnapshot, forfeit: Forfeit) -> AnySnapshot:
    if type(forfeit.points) is not int or not 0 <= forfeit.points <= MAX_FORFEIT:
        raise IllegalActionError(f"a forfeit is of 0 to {MAX_FORFEIT} whole points")
    kind = Ending.TIME if forfeit.reason == "time" else Ending.FORFEIT
    return _ended(moment, Result(1 - _check_player(forfeit.player), forfeit.points, kind))


def _check_player(player: int) -> int:
    if type(player) is not int or player not in (0, 1):
        raise IllegalActionError(f"a player is 0 or 1, not {quoted(player)}")
    return player


def _ended(moment: AnySnapshot, result: Result) -> AnySnapshot:
    return replace(moment, doubled=False, resignation=None, result=result)
