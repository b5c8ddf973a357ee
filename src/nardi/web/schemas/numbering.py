"""Colours and point numbers as the pages' board shows them."""

import dataclasses

from nardi.game.moves.play import Play
from nardi.game.state.moment import Moment, Numbering


def light_player(moment: Moment) -> int:
    """Who has the white checkers on the board.

    To the rules, White is whoever starts the game, and so it is in long nardi. In backgammon and
    in tavli the players keep their colours through a match, and player 0 has the white ones.
    """
    rules = moment.rules
    is_like_tavli = moment.mixed is not None or rules.winner_starts
    is_like_long_nardi = rules.direction == "same" and (rules.last_roll or not is_like_tavli)
    return moment.white if is_like_long_nardi else 0


def with_board_colours(moment: Moment, numbering: Numbering) -> Moment:
    """The moment to number points by: White's numbers are those of the white checkers."""
    if numbering == "white" and moment.white != light_player(moment):
        return dataclasses.replace(moment, colour=1 - moment.colour)
    return moment


def notation(play: Play, moment: Moment, numbering: Numbering) -> str:
    return play.notation(with_board_colours(moment, numbering).renumber(numbering))
