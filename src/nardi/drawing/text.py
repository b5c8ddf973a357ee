"""The board in characters, for terminals, logs and forum posts."""

from typing import Unpack

from nardi.drawing.view import View, ViewOptions
from nardi.game.dice import format_dice
from nardi.game.sides import BAR, HOME, OFF, pip_count
from nardi.game.state.moment import Moment

MARKS = "OX"  # White's and Black's
STACK = 5
_COLOUR_NAMES = ("White", "Black")
_HALF = 3 * HOME


def board_text(
    moment: Moment, names: tuple[str, str] | None = None, **options: Unpack[ViewOptions]
) -> str:
    """The board in ASCII, with White as O and Black as X. `names` are by player."""
    view = View(moment, **options)
    edge = f"+{'-' * _HALF}+---+{'-' * _HALF}+"
    far, near = ([_line(view, is_near, i) for i in range(STACK)] for is_near in (False, True))
    lines = [
        _labels(view, False),
        edge,
        *far,
        _middle(view),
        *near[::-1],
        edge,
        _labels(view, True),
    ]
    notes = dict(enumerate(_notes(view, False, names), start=2))
    notes |= enumerate(_notes(view, True, names), start=len(lines) - 5)
    notes[2 + STACK] = _stake(view)
    return "\n".join(f"{line}  {notes.get(i, '')}".rstrip() for i, line in enumerate(lines))


def _labels(view: View, near: bool) -> str:
    cells = [f"{view.label(point):>2} " for point in view.row(near)]
    return f" {''.join(cells[:HOME])}     {''.join(cells[HOME:])}"


def _line(view: View, near: bool, height: int) -> str:
    cells = [
        _cell(*view.stack(point), height, empty=" ." * (height == 0)) for point in view.row(near)
    ]
    # A checker on the bar waits beside the half in which it must enter.
    bar = _cell(view.colour(not near), view.side(not near)[BAR], height, empty="")
    return f"|{''.join(cells[:HOME])}|{bar}|{''.join(cells[HOME:])}|"


def _cell(colour: int, count: int, height: int, empty: str) -> str:
    if count > STACK and height == STACK - 1:
        return f"{count:>2} "
    return f" {MARKS[colour]} " if count > height else f"{empty:3}"


def _middle(view: View) -> str:
    dice = format_dice(view.moment.dice)
    left, right = ("", dice) if view.is_mover(near=True) else (dice, "")
    return f"|{left:^{_HALF}}|   |{right:^{_HALF}}|"


def _notes(view: View, near: bool, names: tuple[str, str] | None) -> list[str]:
    moment, player, colour = view.moment, view.player(near), view.colour(near)
    side = view.side(near)
    name = f"{names[player]} ({_COLOUR_NAMES[colour]})" if names else _COLOUR_NAMES[colour]
    has_score = moment.match_length or any(moment.score)
    return [
        f"{MARKS[colour]}: {name}",
        f"pips {pip_count(side)}" + (f", off {side[OFF]}" if side[OFF] else ""),
        f"score {moment.score[player]:g}" if has_score else "",
    ]


def _stake(view: View) -> str:
    moment, parts = view.moment, []
    if moment.match_length:
        parts.append(f"match to {moment.match_length}")
    if moment.crawford:
        parts.append("Crawford game")
    elif moment.doubled:
        parts.append(f"doubles to {moment.cube.raised(moment.rules, None).value}")
    elif moment.rules.cube != "none":
        owner = moment.cube.owner
        owned = "" if owner is None else f" ({MARKS[owner ^ moment.white]})"
        parts.append(f"cube {moment.cube.value}{owned}")
    return ", ".join(parts)
