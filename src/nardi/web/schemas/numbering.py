"""Point numbers as the pages' board shows them."""

import dataclasses

from nardi.game.moves.play import Play
from nardi.game.state.moment import Moment, Numbering


def with_board_colours(moment: Moment, numbering: Numbering) -> Moment:
    """The moment to number points by.

    To the rules, White is whoever starts the game. Where the sides run against each other the
    board keeps the white checkers for player 0 throughout, so White's numbers are that player's.
    """
    if numbering == "white" and moment.rules.direction == "opposite" and moment.white != 0:
        return dataclasses.replace(moment, colour=1 - moment.colour)
    return moment


def notation(play: Play, moment: Moment, numbering: Numbering) -> str:
    return play.notation(with_board_colours(moment, numbering).renumber(numbering))
