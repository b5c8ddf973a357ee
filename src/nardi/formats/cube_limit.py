"""Other programs can limit how high the cube goes. Our rules cannot, except by having no cube."""

from nardi.game.rules.options import Rules
from nardi.i18n import Message

OUT_OF_REACH = 64
"""A limit this high makes no difference to money play."""


def without_cube(rules: Rules) -> Rules:
    return rules.replace(cube="none", jacoby=False, beavers=False, automatic_doubles=0)


def with_cube_limit(rules: Rules, limit: int, length: int) -> tuple[Rules, Message | None]:
    """The nearest rules to those with this highest cube, and a note if they are not the same."""
    if rules.cube == "none" or limit >= min(length or OUT_OF_REACH, OUT_OF_REACH):
        return rules, None
    if limit == 1:
        return without_cube(rules), Message("The cube is limited to 1, so there is no doubling.")
    return rules, Message(
        "The cube is limited to {limit}, but Nardi judges as if it had no limit.", limit=limit
    )
