"""The actions of a record that come after one that does not fit, as lines of the scoresheet."""

from collections.abc import Sequence
from typing import cast

from nardi.game.moves.notation import Hop, format_hops
from nardi.i18n import Message
from nardi.web.schemas.actions import WORDS, ActionView, LineView
from nardi.web.schemas.requests import ActionRequest


def pending_lines(
    actions: Sequence[ActionRequest], fitting: int, game: int, language: str
) -> list[LineView]:
    """They are shown as they were entered. Whose they are is unknown until they fit again."""
    return [
        {
            "ply": ply,
            "game": game,
            "player": None,
            "action": _action_view(action),
            "text": _translated(_words(action), language),
            "dice": _dice(actions[ply - 1]) if ply and action.type.endswith("play") else "",
            "mark": None,
        }
        for ply, action in enumerate(actions[fitting:], fitting)
    ]


def _dice(before: ActionRequest) -> str:
    """A play's dice, as far as the action before it tells."""
    if before.type == "roll":
        return "-".join(map(str, sorted(before.dice or (), reverse=True)))
    return f"{before.die}-{before.die}" if before.type == "name_double" else ""


def _action_view(action: ActionRequest) -> ActionView:
    if action.type == "play":
        steps = [(step[0], step[1], step[2], any(step[3:])) for step in action.steps]
        return {"type": "play", "steps": steps}
    return cast(ActionView, action.model_dump())


def _words(action: ActionRequest) -> Message | str:
    if action.type == "play":
        hops = (Hop(step[0], step[1], any(step[3:])) for step in action.steps)
        text = action.text or format_hops(hops)
        return text or Message("Cannot move")
    if action.type == "roll":
        return "-".join(map(str, action.dice or ()))
    if action.type == "name_double":
        return Message("Names {die}-{die}", die=action.die)
    if action.type == "resign":
        return Message("Offers to resign")
    return Message("Forfeits") if action.type == "forfeit" else WORDS[action.type]


def _translated(words: Message | str, language: str) -> str:
    return words if isinstance(words, str) else words.translate(language)
