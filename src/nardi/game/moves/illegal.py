"""Why a play is not allowed, in words. The kernels decide that it is not; this finds the cause."""

from collections.abc import Iterator, Sequence

from nardi.game.dice import format_dice
from nardi.game.moves.notation import Hop, Renumber, own_numbers
from nardi.game.moves.step_graph import ROOT, StepTree
from nardi.game.sides import BAR, HOME, OFF, rearmost
from nardi.i18n import Message

BLOCK_RULE = Message(
    "Block rule: you may hold six points in a row only if an opposing checker is already past them."
)
BLOCK_RULE_EACH_STEP = Message(
    "Block rule: you may hold six points in a row, even in passing, only if an opposing checker "
    "is already past them."
)
OPEN_QUARTER = Message("You may not end a play holding all six points of your starting quarter.")
UNBLOCK = Message(
    "All the opponent's checkers are on one point, so you must leave open one of the six points "
    "in front of them."
)


def why_illegal(
    tree: StepTree, hops: Sequence[Hop], renumber: Renumber = own_numbers
) -> Message | None:
    """What is wrong with these hops, made in this order, as a whole play; None if nothing is."""
    nodes = [ROOT]
    for hop in hops:
        reached = {after: None for node in nodes for after in _make_hop(tree, node, hop)}
        if not reached:
            return _why_no_hop(tree, nodes[0], hop, renumber)
        nodes = list(reached)
    if any(map(tree.is_end, nodes)):
        return None
    return _why_no_end(tree, next(filter(tree.leads_to_end, nodes), nodes[0]))


def _make_hop(tree: StepTree, node: int, hop: Hop) -> Iterator[int]:
    """The nodes in which one checker has gone all the way, by one die or several."""
    for step, after in tree.steps(node).items():
        if step.source == hop.source and step.target == hop.target:
            yield after
        elif step.source == hop.source and step.target > hop.target:
            yield from _make_hop(tree, after, Hop(step.target, hop.target))


def _why_no_end(tree: StepTree, node: int) -> Message:
    left = tree.dice_left(node)
    unplayable = tree.unplayable_dice
    if tree.leads_to_end(node):
        return Message("The play is not finished: {dice} left to play.", dice=format_dice(left))
    if reason := _forbidden_block(tree, node) or _block_ahead(tree, node, unplayable):
        return reason
    if len(left) == len(unplayable):
        return Message("Only one die can be played, so it must be the higher.")
    if not unplayable and len(tree.dice_left(ROOT)) == 2:
        return Message("Both dice must be played when there is a way, and this leaves none.")
    return Message("As many dice as possible must be played, and another way plays more.")


def _forbidden_block(tree: StepTree, node: int) -> Message | None:
    if tree.breaks_block_rule(node):
        return BLOCK_RULE
    return OPEN_QUARTER if tree.closes_quarter(node) else None


def _block_ahead(tree: StepTree, node: int, unplayable: tuple[int, ...]) -> Message | None:
    """The block that is in the way, if enough dice can be played from a dead end."""
    left = tree.dice_left(node)
    if len(left) <= len(unplayable):
        has_right_dice = left == unplayable or not tree.rules.higher_die
        shuts_in = has_right_dice and tree.shuts_in_opponent(node)
        return _forbidden_block(tree, node) or (UNBLOCK if shuts_in else None)
    reasons = (_block_ahead(tree, after, unplayable) for after in tree.steps(node).values())
    return next(filter(None, reasons), None)


def _why_no_hop(tree: StepTree, node: int, hop: Hop, renumber: Renumber) -> Message:
    position, dice = tree.position(node), tree.dice_left(node)
    if hop.target >= hop.source:
        return Message("Checkers move only forwards, towards their home.")
    if not position.mover[hop.source]:
        return _why_no_checker(tree, hop.source, renumber)
    if not dice:
        return Message("All the dice have been played.")
    if reason := _why_stuck(tree, node, hop.source):
        return reason
    routes = list(_routes(dice, hop))
    if not routes and hop.target == OFF and rearmost(position.mover) > HOME:
        return _why_no_bearing_off(tree, node)
    if not routes:
        return Message(
            "That move is {pips} long, which {dice} cannot make.",
            pips=hop.source - hop.target,
            dice=format_dice(dice),
        )
    return _why_no_route(tree, node, hop.source, routes[0], renumber)


def _why_no_checker(tree: StepTree, source: int, renumber: Renumber) -> Message:
    """The play's earlier hops may have taken those that the board shows there."""
    had_some = tree.position(ROOT).mover[source]
    if source == BAR and had_some:
        return Message("You do not have enough checkers on the bar.")
    if source == BAR:
        return Message("You have no checker on the bar.")
    if had_some:
        return Message("You do not have enough checkers on {point}.", point=renumber(source))
    return Message("You have no checker on {point}.", point=renumber(source))


def _routes(dice: tuple[int, ...], hop: Hop) -> Iterator[tuple[int, ...]]:
    """The orders of dice that cover a hop, the shortest first."""
    for count in range(1, len(dice) + 1):
        for route in (dice[:count], dice[::-1][:count]):
            end = hop.source - sum(route)
            if end == hop.target or (hop.target == OFF and end < OFF):
                yield route


def _why_no_route(
    tree: StepTree, node: int, source: int, route: tuple[int, ...], renumber: Renumber
) -> Message:
    die = route[0]
    for step, after in tree.steps(node).items():
        if (step.source, step.die) == (source, die) and route[1:]:
            return _why_no_route(tree, after, step.target, route[1:], renumber)
    if source in tree.sources(node, die):
        return BLOCK_RULE_EACH_STEP
    if reason := _why_stuck(tree, node, source):
        return reason
    if tree.rules.frozen_home and source <= HOME and source != die:
        return Message("A checker that is home does not move, and bears off only by its number.")
    if source - die <= OFF:
        return _why_no_bearing_off(tree, node)
    if source - die in tree.position(node).pinned[0]:
        return Message(
            "The opponent pins your checker on {point}, so you cannot land there.",
            point=renumber(source - die),
        )
    return point_is_held(renumber(source - die))


def point_is_held(point: int) -> Message:
    return Message("The opponent holds point {point}, so you cannot land there.", point=point)


def _why_stuck(tree: StepTree, node: int, source: int) -> Message | None:
    """A reason why this checker cannot move with any die."""
    position = tree.position(node)
    mover = position.mover
    if mover[BAR] and source != BAR:
        return Message("Checkers on the bar must enter first.")
    if source in position.pinned[0]:
        return Message("That checker is pinned: it cannot move until every checker on it has left.")
    if tree.waits_for_first_checker(node) and any(mover[:source]):
        return Message(
            "Only your leading checker may move until it has passed the opponent's starting point."
        )
    if source == tree.rules.head and mover[source] <= tree.floor:
        allowed = tree.position(ROOT).mover[source] - tree.floor
        if allowed == 1:
            return Message("Head rule: only one checker a turn may leave the head.")
        return Message("Head rule: at most {count} may leave the head this turn.", count=allowed)
    return None


def _why_no_bearing_off(tree: StepTree, node: int) -> Message:
    if tree.position(node).pinned[0]:
        return Message("You may not bear off while a checker of yours is pinned.")
    if rearmost(tree.position(node).mover) > HOME:
        return Message("You may bear off only when all your checkers are home.")
    return Message("A higher die bears off only from the highest point that you occupy.")
