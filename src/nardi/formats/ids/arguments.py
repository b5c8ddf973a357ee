"""Checking what the public ID functions are given."""

from nardi.errors import PositionError
from nardi.game.state.moment import Moment


def check_moment(moment: object) -> None:
    if not isinstance(moment, Moment):
        advice = ": pass its .moment" if hasattr(moment, "moment") else ""
        raise PositionError(f"an ID is made from a Moment, not {type(moment).__name__}{advice}")
