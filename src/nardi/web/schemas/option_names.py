"""What the options of a game, and their values, are called for players."""

from nardi.i18n import Message

OPTION_NAMES = {
    "start": Message("Starting position"),
    "rotation": Message("Games in turn"),
    "scoring": Message("Scoring"),
    "cube": Message("Cube"),
    "crawford": Message("Crawford rule"),
    "jacoby": Message("Jacoby rule"),
    "beavers": Message("Beavers"),
    "automatic_doubles": Message("Automatic doubles, at most"),
    "opening_roll": Message("The opening throw"),
    "winner_starts": Message("The winner starts the next game"),
    "higher_die": Message("The higher die must be played"),
    "head_limit": Message("Checkers from the head in a turn"),
    "first_turn": Message("A second checker on the first turn"),
    "block_check": Message("The six-block rule is checked"),
    "first_checker": Message("One checker must first pass the opponent's start"),
    "open_quarter": Message("A point of the starting quarter must stay open"),
    "unblock": Message("An opponent who is all on one point must be let out"),
    "last_roll": Message("Black has a last roll to draw"),
    "draw_score": Message("A draw scores"),
    "extra_roll": Message("A double played in full rolls again"),
    "handover": Message("Unplayed dice are handed over"),
    "ladder_from_roll": Message("Doubles are ladders from roll"),
    "ladder_at_home": Message("Ladders go on while bearing off"),
    "matador": Message("4-3 is a matador"),
    "frozen_home": Message("Checkers at home do not move"),
    "giveaway": Message("The first to bear off loses"),
    "direction": Message("The sides move"),
    "hitting": Message("Lone checkers can be hit"),
    "pinning": Message("Lone checkers can be pinned"),
    "mother": Message("A pinned mother ends the game"),
}

OF_A_MIXED_MATCH = ("opening_roll", "winner_starts", "higher_die")
"""The options that are offered for a mixed match, since they suit all of its games."""

_VALUE_NAMES: dict[str, dict[str | int, Message | str]] = {
    "scoring": {
        "backgammon": Message("Gammon and backgammon"),
        "classic": Message("Oin and mars"),
        "amateur": Message("With koks and home mars"),
        "flat": Message("Every win is 1"),
        "margin": Message("A point for each checker left"),
    },
    "cube": {"none": Message("No cube"), "geometric": "2, 4, 8", "arithmetic": "2, 3, 4"},
    "opening_roll": {"keep": Message("Is played"), "reroll": Message("Only decides who starts")},
    "head_limit": {0: Message("No limit")},
    "first_turn": {
        "blocked": Message("Whenever the first is blocked"),
        "doubles": Message("With 6-6, 4-4 and 3-3"),
        "strict": Message("With those doubles, strictly"),
    },
    "block_check": {
        "turn": Message("At the end of the turn"),
        "step": Message("After every step"),
        "none": Message("Never"),
    },
    "draw_score": {"half": "½–½", "one": "1–1", "none": "0–0"},
    "handover": {
        "none": Message("Never"),
        "doubles": Message("From doubles"),
        "ladders": Message("From ladders"),
        "all": Message("Always"),
    },
    "ladder_from_roll": {0: Message("Never")},
    "direction": {"opposite": Message("Against each other"), "same": Message("The same way")},
}


def value_name(key: str, value: bool | int | str) -> Message | str:
    if isinstance(value, bool):
        return Message("Yes") if value else Message("No")
    return _VALUE_NAMES.get(key, {}).get(value, str(value))


def setting_name(key: str, value: bool | int | str) -> Message:
    """One option with its value, such as "Beavers" or "Cube: 2, 3, 4"."""
    if value is True:
        return OPTION_NAMES[key]
    return Message("{option}: {value}", option=OPTION_NAMES[key], value=value_name(key, value))
