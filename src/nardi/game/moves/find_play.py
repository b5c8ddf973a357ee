"""Finding the legal play that some notation means.

People write a play's parts in any order and leave out stops and stars, so it is judged by where
it leaves the checkers.
"""

from collections.abc import Sequence

from nardi.errors import AmbiguousPlayError, IllegalPlayError
from nardi.game.moves.illegal import point_is_held, why_illegal
from nardi.game.moves.legal import LegalPlays
from nardi.game.moves.notation import Hop, Renumber
from nardi.game.moves.play import Play
from nardi.game.moves.step_graph import step_tree
from nardi.game.sides import BAR, OFF, POINTS
from nardi.game.turn.packing import unpack_state
from nardi.i18n import Message


def find_play(legal: LegalPlays, hops: Sequence[Hop], renumber: Renumber) -> Play:
    position = unpack_state(legal.state)[0]
    rules, stops = legal.rules, [hop.target for hop in hops if hop.target in POINTS]
    held = [point for point in stops if position.is_closed(point, rules)]
    # Pins follow from where the mover's checkers end, so only hits can tell two plays apart.
    hits = {point for point in stops if rules.hitting and position.opponent[BAR - point]}
    plays = [] if held else _plays_ending_as(legal, position.mover, hops)
    plays = [play for play in plays if hits <= _hits(play)]
    if not plays:
        reason = why_illegal(step_tree(rules, legal.state), _in_playing_order(hops), renumber)
        raise IllegalPlayError(reason or point_is_held(renumber(held[0] if held else OFF)))

    # A star where there is nothing to hit speaks of a hit on the way.
    hits_on_the_way = any(hop.hit and hop.target not in hits for hop in hops)
    plays = [play for play in plays if (_hits(play) != hits) == hits_on_the_way] or plays
    if len(plays) > 1:
        first, second = (play.notation(renumber) for play in plays[:2])
        raise AmbiguousPlayError(
            Message("That could be {first} or {second}: say which.", first=first, second=second)
        )
    return plays[0]


def _plays_ending_as(legal: LegalPlays, before: Sequence[int], hops: Sequence[Hop]) -> list[Play]:
    mover = list(before)
    for hop in _in_playing_order(hops):
        if hop.target >= hop.source or not mover[hop.source]:
            return []
        mover[hop.source] -= 1
        mover[hop.target] += 1
    return [legal.play(index) for index in legal.with_mover(mover)]


def _in_playing_order(hops: Sequence[Hop]) -> list[Hop]:
    return sorted(hops, reverse=True)


def _hits(play: Play) -> set[int]:
    return {step.target for step in play.steps if step.hit}
