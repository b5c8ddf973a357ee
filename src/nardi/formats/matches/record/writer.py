"""Our own match record (.nardi): any game with its rules, and every action."""

import json
import re
from collections.abc import Iterator

from nardi.formats.ids.nardi_id import nardi_id
from nardi.formats.matches.free_moves import on_roll
from nardi.formats.matches.record.reader import LETTERS, VERSION
from nardi.formats.matches.transcript import COMMENT, DETAILS, NOTES
from nardi.game.game import Game
from nardi.game.match import Match
from nardi.game.moves.play import Play
from nardi.game.rules.options import FIRST_RELEASE_OPTIONS, Rules, later_options
from nardi.game.state.actions import Accept, Forfeit, IllegalPlay, NameDouble, Pass, Resign, Roll
from nardi.game.state.moment import Action, Moment, SetUp
from nardi.game.turn.due import Decision
from nardi.text import one_line

OPTIONS_ON_A_LINE = 4


def write_record(match: Match) -> str:
    lines = list(_header(match))
    for number, game in enumerate(match.games, 1):
        if game.actions or game.comments:
            heading = "Game {} ({:.10g}-{:.10g})".format(number, *game.start.score)
            lines += [
                "",
                f"{heading} {_quoted(game.start.rules.id)}" if game.start.mixed else heading,
            ]
            lines += _game_lines(game)
    return "".join(f"{line}\n" for line in lines)


def _header(match: Match) -> Iterator[str]:
    yield f"Nardi record {VERSION}"
    yield f"Variant: {_quoted(match.rules.id)}"
    yield from (f"Rules: {options}" for options in _rules(match.rules))
    for game in match.rules.rotation:
        yield f"Rotation: {_quoted(game.id)}"
        yield from (f"Rules: {options}" for options in _rules(game))
    yield f"Length: {match.length or 'money'}"
    for letter, name in zip(LETTERS, match.players, strict=True):
        yield f"Player {letter}: {_quoted(name)}"
    for key, value in match.metadata.items():
        if key in DETAILS:
            yield f"{key.title()}: {_quoted(value)}"
        elif key == COMMENT:
            yield from _comment_lines(value)
        elif key == NOTES and value and all(value.split("\n")):
            yield from (f"Note: {_quoted(note)}" for note in value.split("\n"))
        else:
            yield f"Data: {json.dumps({key: value})}"


def _rules(rules: Rules) -> Iterator[str]:
    """Every option is spelt out, so that the record depends on no rule file.

    Later options are left out where they are off, so that the first release reads its own games.
    """
    values = rules.to_dict()
    options = [f"name={json.dumps(rules.name)}"]
    keys = [*FIRST_RELEASE_OPTIONS, *dict(later_options(rules))]
    keys = ["winner_starts"] if rules.rotation else keys
    options += (f"{key}={str(values[key]).lower()}" for key in keys)
    for first in range(0, len(options), OPTIONS_ON_A_LINE):
        yield ", ".join(options[first : first + OPTIONS_ON_A_LINE])


def _quoted(text: str) -> str:
    is_plain = one_line(text) == text and re.fullmatch(r'[^\s"#](?:[^#]*[^\s,;#])?', text)
    return text if is_plain else json.dumps(text).replace("#", r"\u0023")


def _comment_lines(text: str) -> list[str]:
    return [f"# {line}".rstrip() for line in text.replace("\0", "").splitlines()]


def _game_lines(game: Game) -> list[str]:
    lines = _comment_lines(game.comments.get(0, ""))
    previous: Action | None = None  # the action of the last line, unless that is a comment
    for count, (moment, action) in enumerate(game.history(), 1):
        if isinstance(action, Play | IllegalPlay) and previous and lines[-1].endswith(": ?"):
            lines[-1] = lines[-1].removesuffix("?") + _play(action)
        elif isinstance(action, Accept) and isinstance(previous, Resign):
            lines[-1] = lines[-1].replace("offers", "resigns")
        else:
            lines.append(_line(moment, action))
        lines += (comment := _comment_lines(game.comments.get(count, "")))
        previous = None if comment else action
    return lines


def _line(moment: Moment, action: Action) -> str:
    who = LETTERS[moment.due.player]
    match action:
        case Roll((first, second)) if moment.due.kind is not Decision.OPENING_ROLL:
            return f"{who} {first}-{second}: ?"
        case Roll((first, second)) if first != second and moment.rules.opening_roll == "keep":
            return f"{LETTERS[second > first]} {max(first, second)}-{min(first, second)}: ?"
        case Roll((first, second)):
            return f"opening {first}-{second}"
        case Play() | IllegalPlay():
            return f"{who} plays {_play(action)}"
        case NameDouble(die):
            return f"{who} names {die}-{die}"
        case Pass():
            return f"{who} passes"
        case Resign(player, points):
            return f"{LETTERS[player]} offers {points}"
        case Accept():
            return f"{who} agrees"
        case Forfeit(player, points, reason):
            why = "" if reason == "forfeit" else f" {_quoted(reason)}"
            return f"{LETTERS[player]} forfeits {points}{why}"
        case SetUp(other) if moment.opening and other == on_roll(moment, other.player):
            return f"{LETTERS[other.player]} starts"
        case SetUp(other):
            return f"position {nardi_id(other)}"
    return f"{who} {action}s"


def _play(action: Play | IllegalPlay) -> str:
    if isinstance(action, IllegalPlay):
        return f"illegal {action.after}"
    return str(action) if action.steps else "-"
