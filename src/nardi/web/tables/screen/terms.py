"""What is played at a table, for its heading and its invitation."""

from collections.abc import Iterator

from nardi.game.rules.options import Rules
from nardi.i18n import Message
from nardi.web.schemas.moments import game_name, variant_and_options
from nardi.web.schemas.option_names import OPTION_NAMES, setting_name
from nardi.web.tables.settings import TableSettings, TimeControl

_ONLY_FOR_MONEY = ("jacoby", "beavers", "automatic_doubles")


def terms_of(settings: TableSettings, rules: Rules, language: str, void: bool = False) -> list[str]:
    """The length, the games of a mixed match, and every rule that the name does not imply."""
    length, *others = (term.translate(language) for term in _terms(settings, rules, void))
    games = " → ".join(game_name(game.name, language) for game in rules.rotation)
    return [length, games, *others] if games else [length, *others]


def _terms(settings: TableSettings, rules: Rules, void: bool) -> Iterator[Message]:
    length = settings.length
    if settings.single_game:
        yield Message("Single game with the cube")
    elif length == 1:
        yield Message("Single game")
    else:
        yield Message("Match to {length}", length=length) if length else Message("Money session")
    if length == 0:
        for key in _ONLY_FOR_MONEY:
            if value := getattr(rules, key):
                yield setting_name(key, value)
    without_effect = {*_ONLY_FOR_MONEY, *(["crawford"] if length < 2 else [])}
    if length == 1:
        without_effect.add("cube")
    for key, value in variant_and_options(rules)[1].items():
        if key in OPTION_NAMES and key not in without_effect and not isinstance(value, list):
            yield (
                Message("No cube") if (key, value) == ("cube", "none") else setting_name(key, value)
            )
    if settings.start:
        yield Message("From a set position")
    if settings.clock:
        yield _time_control(settings.clock)
    if settings.dice == "typed":
        yield Message("Real dice")
    if settings.rated and not void:
        yield Message("Rated")
    if settings.listed:
        yield Message("Anybody may watch")


def _time_control(clock: TimeControl) -> Message:
    minutes, seconds = divmod(clock.seconds, 60)
    if seconds:
        return Message("{seconds} s, {delay} s delay", seconds=clock.seconds, delay=clock.delay)
    return Message("{minutes} min, {delay} s delay", minutes=minutes, delay=clock.delay)
