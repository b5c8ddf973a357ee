"""The board in characters, for terminals, logs and forum posts."""

from collections.abc import Sized
from typing import Unpack

from nardi.drawing.view import MAX_STACK, View, ViewOptions
from nardi.errors import NardiError, quoted
from nardi.game.dice import format_dice
from nardi.game.sides import BAR, HOME, OFF, pip_count
from nardi.game.state.moment import Moment

SYMBOLS = "OX"  # White's and Black's
_COLOUR_NAMES = ("White", "Black")
_HALF_WIDTH = 3 * HOME


def board_text(
    moment: Moment, names: tuple[str, str] | None = None, **options: Unpack[ViewOptions]
) -> str:
    """Return the board in ASCII, with White as O and Black as X, and a pinned checker in brackets.

    `names` are those of players 0 and 1. The options are those of `board_svg`.
    Raises `NardiError` for an argument of the wrong type or value.
    """
    view = View.checked(moment, options)
    if names and (isinstance(names, str) or not isinstance(names, Sized) or len(names) != 2):
        raise NardiError(f"names must be a pair, such as ('Ann', 'Bob'), not {quoted(names)}")
    edge = f"+{'-' * _HALF_WIDTH}+---+{'-' * _HALF_WIDTH}+"
    far, near = ([_line(view, is_near, i) for i in range(MAX_STACK)] for is_near in (False, True))
    lines = [
        _labels(view, False),
        edge,
        *far,
        _middle(view),
        *near[::-1],
        edge,
        _labels(view, True),
    ]
    notes = dict(enumerate(_player_lines(view, False, names), start=2))
    notes |= enumerate(_player_lines(view, True, names), start=len(lines) - 5)
    notes[2 + MAX_STACK] = _match_and_cube(view)
    return "\n".join(f"{line}  {notes.get(i, '')}".rstrip() for i, line in enumerate(lines))


def _labels(view: View, near: bool) -> str:
    cells = [f"{view.label(point):>2} " for point in view.row(near)]
    return f" {''.join(cells[:HOME])}     {''.join(cells[HOME:])}"


def _line(view: View, near: bool, height: int) -> str:
    cells = [_point_cell(view, point, height) for point in view.row(near)]
    # A checker on the bar is drawn next to the home board in which it must enter.
    bar = _cell(view.colour(not near), view.side(not near)[BAR], height, empty="")
    return f"|{''.join(cells[:HOME])}|{bar}|{''.join(cells[HOME:])}|"


def _point_cell(view: View, point: int, height: int) -> str:
    pinned = view.pinned(point)
    if pinned is None:
        return _cell(*view.stack(point), height, empty=" ." * (height == 0))
    if height == 0:
        return f"[{SYMBOLS[pinned]}]"
    return _cell(*view.stack(point), height - 1, empty="", room=MAX_STACK - 1)


def _cell(colour: int, count: int, height: int, empty: str, room: int = MAX_STACK) -> str:
    if count > room and height == room - 1:
        return f"{count:>2} "
    return f" {SYMBOLS[colour]} " if count > height else f"{empty:3}"


def _middle(view: View) -> str:
    dice = format_dice(view.moment.dice)
    left, right = ("", dice) if view.is_mover(near=True) else (dice, "")
    return f"|{left:^{_HALF_WIDTH}}|   |{right:^{_HALF_WIDTH}}|"


def _player_lines(view: View, near: bool, names: tuple[str, str] | None) -> list[str]:
    moment, player, colour = view.moment, view.player(near), view.colour(near)
    side = view.side(near)
    name = f"{names[player]} ({_COLOUR_NAMES[colour]})" if names else _COLOUR_NAMES[colour]
    has_score = moment.match_length or any(moment.score)
    return [
        f"{SYMBOLS[colour]}: {name}",
        f"pips {pip_count(side)}" + (f", off {side[OFF]}" if side[OFF] else ""),
        f"score {moment.score[player]:g}" if has_score else "",
    ]


def _match_and_cube(view: View) -> str:
    moment, parts = view.moment, []
    if moment.mixed:
        parts.append(moment.rules.name)
    if moment.match_length:
        parts.append(f"match to {moment.match_length}")
    if moment.crawford:
        parts.append("Crawford game")
    elif moment.doubled:
        parts.append(f"doubles to {moment.cube.raised(moment.rules, None).value}")
    elif moment.rules.cube != "none":
        owner = moment.cube.owner
        owned = "" if owner is None else f" ({SYMBOLS[owner ^ moment.white]})"
        parts.append(f"cube {moment.cube.value}{owned}")
    return ", ".join(parts)
