"""What must be true of a page at every step."""

import re

PRICED = ("pass", "accept", "resign", "leave", "claim", "end_session")
# These move a game on. Undo, Hint and the like do not.
DUE = {
    "source", "target", "confirm", "roll", "dice", "name_double", "take", "accept", "next_game",
}  # fmt: skip


class WalkError(AssertionError):
    pass


def price_on(control):
    """The points in a control's label, as a person reads them. No number means that it is free."""
    numbers = re.findall(r"\d+", control["label"])
    return int(numbers[-1]) if numbers else 0


def layout_fault(view):
    # Some games have 15 resignations, so the flag's dialog scrolls. It must open at its top.
    is_menu = view["dialog"] and "resign" in {control["kind"] for control in view["controls"]}
    for part in view["controls"][: 1 if is_menu else None] + view["texts"]:
        if part["hindrance"]:
            return f"{part['kind']} {part['label'][:60]!r} {part['hindrance']}"
    return "the page is wider than the screen" if view["too_wide"] else None


def disagreement(view, seats, names, witness):
    """How a page differs from the server's account, or None. Either may just be a moment behind."""
    state, awaited = witness.state, witness.screen["awaited"]
    if view["ply"] != state["ply"]:
        return f"the page shows ply {view['ply']}, and the server is at {state['ply']}"
    for player, shown in view["scores"]:
        if float(shown) != state["score"][player]:
            return f"the page shows the scores {view['scores']}, and the server {state['score']}"
    if complaint := _board_disagreement(view, witness.moment):
        return complaint
    due = sorted({control["kind"] for control in view["controls"]} & DUE)
    if state["status"] == "over":
        return None if view["result"] and not due else "the table is over, and the page goes on"
    is_mine = is_due(seats, witness)
    if is_mine != bool(due):
        return f"the server awaits {awaited}, and the page of {seats} offers {due or 'nothing'}"
    if is_mine != view["title"].startswith("●"):
        return f"the server awaits {awaited}, and the tab of {seats} says {view['title']!r}"
    if not is_mine and not is_rolling(witness):
        name = names[0 if witness.table["dice"] == "typed" and state["throwing"] else awaited[0]]
        if name not in view["headline"].splitlines()[-1]:
            return f"the server awaits {name}, and the page says {view['headline']!r}"
    return None


def _board_disagreement(view, moment):
    if bool(view["game"]) != bool(moment["mixed"]):
        return f"the page names the game {view['game']!r}, in the match {moment['mixed']}"
    # While a play is being made, the page is ahead of the server.
    if moment["due"]["kind"] != "play" and view["pins"] != sum(map(len, moment["pinned"])):
        return f"the page shows {view['pins']} pins, and the server has {moment['pinned']}"
    return None


def is_rolling(witness):
    """Whether fair dice are being made, which needs nothing of the people."""
    return witness.table["dice"] == "fair" and witness.state["throwing"]


def is_due(seats, witness):
    """Whether the server awaits a decision from one of these seats."""
    return not is_rolling(witness) and any(seat in witness.screen["awaited"] for seat in seats)


def check_booking(booking, prices):
    """`prices` holds the price and the seats of the control last pressed of each kind.

    Returns how many prices were checked: the computer's choices show none.
    """
    kinds = {"pass": ["pass"], "accept": ["resign", "accept"], "play": []}
    checked = [
        kind for kind in kinds.get(booking.cause, ["leave", "end_session"]) if kind in prices
    ]
    for kind in checked:
        points, seats = prices[kind]
        gainers = seats if kind == "accept" else [1 - seat for seat in seats]
        if sum(booking.gains) != points or sum(booking.gains[seat] for seat in gainers) != points:
            raise WalkError(f"{kind} by {seats} showed {points} points; booked: {booking.gains}")
    return len(checked)
