"""Puzzles: positions from the engine's own games in which one choice is clearly the best."""

import random
from collections.abc import Iterator

from nardi.engine.advice import CubeAdvice, RankedPlay
from nardi.engine.engine import Engine
from nardi.errors import NardiError
from nardi.game.game import Game
from nardi.game.rules.options import Rules
from nardi.game.state.moment import Moment
from nardi.game.turn.due import Decision
from nardi.i18n import Message
from nardi.parallel import stop_if_abandoned

CLEAR_GAP = 0.05
"""Every other choice loses at least this much, both without look-ahead and with it."""

_OBVIOUS_GAP = 0.3
_FEWEST_PLAYS = 4
_PLAYS_CHECKED = 8
_TEMPTING_CHANCE = 0.62
_MOST_GAMES = 40
_MOST_ACTIONS = 600


def draw_puzzle(rules: Rules, seed: int) -> Moment:
    """A play or a cube decision for money. The same seed and engine give the same puzzle.

    Raises NardiError if forty games hold no clear-cut position.
    """
    chance = random.Random(seed)
    quick, deep = Engine(rules, "expert"), Engine(rules, "master")
    for _ in range(_MOST_GAMES):
        moments = list(_self_play(rules, chance.getrandbits(32)))
        chance.shuffle(moments)
        for moment in moments:
            stop_if_abandoned()
            if _is_puzzle(moment, quick, deep):
                return moment
    raise NardiError(Message("No clear-cut position was found. Ask for another puzzle."))


def _self_play(rules: Rules, seed: int) -> Iterator[Moment]:
    """Players who make small mistakes reach positions like those of people."""
    game, player = Game(rules, seed=seed), Engine(rules, "advanced", seed=seed)
    for _ in range(_MOST_ACTIONS):
        if game.is_over:
            return
        stop_if_abandoned()
        yield game.moment
        game.apply(player.choose(game))


def _is_puzzle(moment: Moment, quick: Engine, deep: Engine) -> bool:
    if moment.due.kind is Decision.TAKE or moment.can_double:
        answer = _clear_cube_action(moment, quick.cube(moment))
        return answer is not None and answer == _clear_cube_action(moment, deep.cube(moment))
    if len(moment.legal_plays) < _FEWEST_PLAYS:
        return False
    ranked = quick.rank(moment)
    if not _has_clear_best(ranked):
        return False
    checked = deep.rank(moment, [each.play for each in ranked[:_PLAYS_CHECKED]])
    return checked[0].play == ranked[0].play and _has_clear_best(checked)


def _has_clear_best(ranked: list[RankedPlay]) -> bool:
    best, *others = (each.equity for each in ranked)
    return _is_clear(best - max(others))


def _clear_cube_action(moment: Moment, advice: CubeAdvice) -> bool | None:
    """Whether to double or to take; None if that is close, or too obvious to ask."""
    if moment.doubled:
        return advice.take if _is_clear(abs(advice.double_take - advice.double_pass)) else None
    is_tempting = advice.double or advice.chances.win >= _TEMPTING_CHANCE
    is_clear = _is_clear(abs(advice.doubled - advice.no_double))
    return advice.double if is_tempting and is_clear else None


def _is_clear(gap: float) -> bool:
    return CLEAR_GAP <= gap <= _OBVIOUS_GAP
