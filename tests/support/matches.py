"""Matches played at random, with the odd things that real records hold."""

import random
from pathlib import Path

from nardi.formats.matches.free_moves import position_after
from nardi.game.match import Match
from nardi.game.moves.notation import Hop
from nardi.game.moves.play import Play
from nardi.game.state.actions import Accept, Decline, Double, Forfeit, IllegalPlay, Pass
from nardi.game.turn.due import Decision

FIXTURES = Path(__file__).parents[1] / "fixtures"

SHORT_MAT = """\
; [Site "Club"]
; [EventDate "2025.03.09"]

 3 point match

 Game 1
 Анна Петрова : 0               Boris : 0
  1)                             41: 13/9 24/23
  2) 31: 8/5 6/5                 64: 24/14
  3) 42: 13/11* 13/9              Doubles => 2
  4)  Takes                      43: 25/21 13/10
  5) 66: 24/18(2) 13/7(2)        11: 6/5(2) 10/8
      Wins 2 points

 Game 2
 Анна Петрова : 2               Boris : 0
  1) 61: 13/7 8/7                53: 8/3 6/3
  2) 21: 13/11 24/23
                                  Wins 1 point
"""


def random_match(rules, length=3, seed=0, actions=250, odd=0.01, **details):
    """`odd` is the chance, at each action, of a resignation, a forfeit or an illegal play."""
    chance = random.Random(seed)
    match = Match(rules, length, seed=seed, **details)
    while len(match.actions) < actions and not match.is_over:
        if chance.random() < odd:
            _do_something_odd(match, chance)
        else:
            match.apply(_usual_action(match.moment, chance))
    return match


def _usual_action(moment, chance):
    action = chance.choice(moment.legal_actions)
    if isinstance(action, Double | Pass) and chance.random() < 0.9:
        return moment.legal_actions[0]
    return action


def _do_something_odd(match, chance):
    moment, player = match.moment, chance.randrange(2)
    if moment.due.kind is Decision.PLAY and chance.random() < 0.5:
        source = max(point for point, count in enumerate(moment.position.mover) if count)
        after = position_after(moment, [Hop(source, max(source - 13, 1))])
        if source > 7 and after and Play((), after) not in moment.legal_actions:
            match.apply(IllegalPlay(after))
    elif chance.random() < 0.2:
        match.apply(Forfeit(player, chance.randint(1, 3), chance.choice(["time", "forfeit"])))
    elif offers := moment.resignations(player):
        match.apply(chance.choice(offers))
        match.apply(chance.choice([Accept(), Decline()]))


def plays(match):
    """What any format keeps: each play with its player, dice and cube."""
    return [
        (moment.player, moment.dice, moment.cube, moment.score, action.after)
        for moment, action in match.history()
        if isinstance(action, Play | IllegalPlay)
    ]


def results(match):
    return [game.result and (game.result.winner, game.result.points) for game in match.games]
