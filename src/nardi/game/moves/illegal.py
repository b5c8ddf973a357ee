"""Why a play is not allowed, in words. The kernels decide that it is not; this finds the cause."""

from collections.abc import Iterator, Sequence

from nardi.game.dice import format_dice
from nardi.game.moves.legal import LegalPlays
from nardi.game.moves.notation import Hop, Renumber, own_numbers
from nardi.game.sides import BAR, HOME, OFF, rearmost
from nardi.game.turn.packing import unpack_state
from nardi.i18n import Message

BLOCK_RULE = Message(
    "Block rule: you may hold six points in a row only if an opposing checker is already past them."
)
BLOCK_RULE_EACH_STEP = Message(
    "Block rule: you may hold six points in a row, even in passing, only if an opposing checker "
    "is already past them."
)


def why_illegal(
    legal: LegalPlays, hops: Sequence[Hop], renumber: Renumber = own_numbers
) -> Message | None:
    """What is wrong with these hops, made in this order, as a whole play; None if nothing is."""
    states = [legal.state]
    for hop in hops:
        reached = {after: None for state in states for after in _make_hop(legal, state, hop)}
        if not reached:
            return _why_no_hop(legal, states[0], hop, renumber)
        states = list(reached)
    if any(map(legal.is_end, states)):
        return None
    return _why_no_end(legal, next(filter(legal.leads_to_end, states), states[0]))


def _make_hop(legal: LegalPlays, state: bytes, hop: Hop) -> Iterator[bytes]:
    """The states in which one checker has gone all the way, by one die or several."""
    for step, after in legal.steps(state).items():
        if step.source == hop.source and step.target == hop.target:
            yield after
        elif step.source == hop.source and step.target > hop.target:
            yield from _make_hop(legal, after, Hop(step.target, hop.target))


def _why_no_end(legal: LegalPlays, state: bytes) -> Message:
    left = unpack_state(state)[2].dice
    unplayable = unpack_state(legal.end(0))[2].dice
    if legal.leads_to_end(state):
        return Message("The play is not finished: {dice} left to play.", dice=format_dice(left))
    if legal.breaks_block_rule(state) or _ends_only_in_blocks(legal, state, len(unplayable)):
        return BLOCK_RULE
    if len(left) == len(unplayable):
        return Message("Only one die can be played, so it must be the higher.")
    if not unplayable and len(unpack_state(legal.state)[2].dice) == 2:
        return Message("Both dice must be played when there is a way, and this leaves none.")
    return Message("As many dice as possible must be played, and another way plays more.")


def _ends_only_in_blocks(legal: LegalPlays, state: bytes, dice_to_leave: int) -> bool:
    """Whether enough dice can be played from a dead end, so that only a block is in the way."""
    if len(unpack_state(state)[2].dice) <= dice_to_leave:
        return legal.breaks_block_rule(state)
    onward = legal.steps(state).values()
    return any(_ends_only_in_blocks(legal, after, dice_to_leave) for after in onward)


def _why_no_hop(legal: LegalPlays, state: bytes, hop: Hop, renumber: Renumber) -> Message:
    position, _, turn = unpack_state(state)
    if hop.target >= hop.source:
        return Message("Checkers move only forwards, towards their home.")
    if hop.source == BAR and not position.mover[BAR]:
        return Message("You have no checker on the bar.")
    if not position.mover[hop.source]:
        return Message("You have no checker on {point}.", point=renumber(hop.source))
    if not turn.dice:
        return Message("All the dice have been played.")
    if reason := _why_stuck(legal, state, hop.source):
        return reason
    routes = list(_routes(turn.dice, hop))
    if not routes and hop.target == OFF and rearmost(position.mover) > HOME:
        return _why_no_bearing_off(legal, state)
    if not routes:
        return Message(
            "That move is {pips} long, which {dice} cannot make.",
            pips=hop.source - hop.target,
            dice=format_dice(turn.dice),
        )
    return _why_no_route(legal, state, hop.source, routes[0], renumber)


def _routes(dice: tuple[int, ...], hop: Hop) -> Iterator[tuple[int, ...]]:
    """The orders of dice that cover a hop, the shortest first."""
    for count in range(1, len(dice) + 1):
        for route in (dice[:count], dice[::-1][:count]):
            end = hop.source - sum(route)
            if end == hop.target or (hop.target == OFF and end < OFF):
                yield route


def _why_no_route(
    legal: LegalPlays, state: bytes, source: int, route: tuple[int, ...], renumber: Renumber
) -> Message:
    die = route[0]
    for step, after in legal.steps(state).items():
        if (step.source, step.die) == (source, die) and route[1:]:
            return _why_no_route(legal, after, step.target, route[1:], renumber)
    if source in legal.sources(state, die):
        return BLOCK_RULE_EACH_STEP
    if reason := _why_stuck(legal, state, source):
        return reason
    if legal.rules.frozen_home and source <= HOME and source != die:
        return Message("A checker that is home does not move, and bears off only by its number.")
    if source - die <= OFF:
        return _why_no_bearing_off(legal, state)
    return point_is_held(renumber(source - die))


def point_is_held(point: int) -> Message:
    return Message("The opponent holds point {point}, so you cannot land there.", point=point)


def _why_stuck(legal: LegalPlays, state: bytes, source: int) -> Message | None:
    """A reason why this checker cannot move with any die."""
    mover = unpack_state(state)[0].mover
    if mover[BAR] and source != BAR:
        return Message("Checkers on the bar must enter first.")
    if source == legal.rules.head and mover[source] <= legal.floor:
        allowed = unpack_state(legal.state)[0].mover[source] - legal.floor
        if allowed == 1:
            return Message("Head rule: only one checker a turn may leave the head.")
        return Message("Head rule: at most {count} may leave the head this turn.", count=allowed)
    return None


def _why_no_bearing_off(legal: LegalPlays, state: bytes) -> Message:
    if rearmost(unpack_state(state)[0].mover) > HOME:
        return Message("You may bear off only when all your checkers are home.")
    return Message("A higher die bears off only from the highest point that you occupy.")
