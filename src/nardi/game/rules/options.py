"""A game as data: a few independent options. Code asks for an option, never for a game's name."""

import copy
import dataclasses
import difflib
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from nardi.arguments import expect
from nardi.errors import PositionError, RulesError, quoted
from nardi.game.sides import (
    BAR,
    MAX_CHECKERS,
    OFF,
    POINTS,
    Side,
    format_side,
    parse_side,
    rearmost,
)
from nardi.i18n import Message

FORMAT = 1
MAX_NAME = 80
MAX_ROTATION = 12
RuleOptions = dict[str, bool | int | str | list[dict[str, bool | int | str]]]
"""Rule options, by their keys in a rule file. Only `rotation` is a list."""
_ONE_LINE = re.compile(
    rf"[^\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]{{1,{MAX_NAME}}}"
)
_BACKGAMMON_START = parse_side("24:2 13:5 8:3 6:5")


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The rules of one game. Two are equal when they play alike, whatever they are called.

    The defaults are backgammon's. They are what a rule file means by leaving an option out,
    so they never change. Raises `RulesError` for a wrong value, or for options that contradict
    each other.

    Rules with a `rotation` are those of a mixed match, which plays these games in turn without a
    cube. Its other options, but for `winner_starts`, show those of its first game.
    """

    id: str = field(default="custom", compare=False)
    name: str = field(default="House rules", compare=False)
    start: Side = _BACKGAMMON_START
    direction: Literal["opposite", "same"] = "opposite"
    hitting: bool = True
    opening_roll: Literal["keep", "reroll"] = "keep"
    head_limit: Literal[0, 1, 2, 3] = 0
    first_turn: Literal["blocked", "doubles", "strict"] = "blocked"
    block_check: Literal["turn", "step", "none"] = "none"
    higher_die: bool = True
    scoring: Literal["backgammon", "classic", "amateur", "flat", "margin"] = "backgammon"
    giveaway: bool = False
    last_roll: bool = False
    draw_score: Literal["half", "one", "none"] = "half"
    cube: Literal["none", "geometric", "arithmetic"] = "geometric"
    crawford: bool = True
    jacoby: bool = False
    beavers: bool = False
    automatic_doubles: Literal[0, 1, 2, 3, 4, 5, 6] = 0
    extra_roll: bool = False
    handover: Literal["none", "doubles", "ladders", "all"] = "none"
    ladder_from_roll: Literal[0, 1, 2, 3, 4] = 0
    ladder_at_home: bool = False
    matador: bool = False
    frozen_home: bool = False
    pinning: bool = False
    mother: bool = False
    first_checker: bool = False
    open_quarter: bool = False
    unblock: bool = False
    winner_starts: bool = False
    rotation: tuple["Rules", ...] = ()

    def __post_init__(self) -> None:
        for key in KEYS:
            if key != "rotation" or self.rotation != ():
                object.__setattr__(self, key, _read_value(key, getattr(self, key)))
        for key in GAME_OPTIONS if self.rotation else ():
            first = getattr(self.rotation[0], key)
            if getattr(self, key) not in (first, getattr(Rules, key)):
                raise RulesError(f"set {key} in the games of the rotation, or with replace")
            object.__setattr__(self, key, first)
        for contradiction in _contradictions(self):
            raise RulesError(contradiction)

    @property
    def games(self) -> tuple["Rules", ...]:
        """The games that a match plays in turn: the rotation, or else this one alone."""
        return self.rotation or (self,)

    def expect_one_game(self) -> None:
        """Raise `RulesError` if these are the rules of a mixed match."""
        if self.rotation:
            raise RulesError(
                Message(
                    "{match} is a match of several games: choose one of {games}",
                    match=self.id,
                    games=", ".join(game.id for game in self.rotation),
                )
            )

    @property
    def holders(self) -> int:
        """How many checkers hold a point. So does one that pins."""
        return 2 if self.hitting or self.pinning else 1

    @property
    def checkers(self) -> int:
        """How many checkers a side has."""
        return sum(self.start)

    @property
    def head(self) -> int:
        """The starting point that is furthest from home."""
        return rearmost(self.start)

    @property
    def max_points(self) -> int:
        """The most that one game can be worth, before the cube."""
        most = {"backgammon": 3, "classic": 2, "amateur": 4, "flat": 1, "margin": self.checkers}
        return most[self.scoring]

    @property
    def can_be_drawn(self) -> bool:
        """By the last roll, by two pinned mothers, or because neither side can move again."""
        return self.last_roll or self.frozen_home or self.pinning

    @property
    def draw_points(self) -> float:
        """What a draw scores for each player."""
        return {"half": 0.5, "one": 1, "none": 0}[self.draw_score]

    def opposing_point(self, point: int) -> int:
        """The opponent's number for one of my 24 points, and mine for one of theirs."""
        return BAR - point if self.direction == "opposite" else (point + 11) % 24 + 1

    def replace(self, **options: Any) -> "Rules":
        """These rules with some options changed. A value may be given as text, such as "true".

        In a mixed match, every game is changed. Raises `RulesError` for an unknown option, a
        wrong value or a contradiction.
        """
        changes = read_options(options)
        games = changes.pop("rotation", self.rotation)
        if not games:
            return dataclasses.replace(self, rotation=(), **changes)
        own: dict[str, Any] = {"id": self.id, "name": self.name}
        own["winner_starts"] = self.winner_starts or not self.rotation
        own |= {key: changes.pop(key) for key in own if key in changes}
        if changes.get("cube", "none") != "none":
            raise RulesError(Message("a mixed match is played without a cube"))
        return Rules(rotation=tuple(_changed(game, changes) for game in games), **own)

    def differences(self, other: "Rules") -> dict[str, Any]:
        """The options that turn `other` into these rules."""
        expect(other, Rules, "the other rules", "Rules", RulesError)
        if self.rotation:
            return _mixed_differences(self, other)
        mine = self.to_dict() | {"rotation": None}
        return {key: mine[key] for key in OPTIONS if getattr(self, key) != getattr(other, key)}

    def to_dict(self) -> dict[str, Any]:
        """Every option, as a rule file or JSON holds it. Only a mixed match has a rotation."""
        values = {key: getattr(self, key) for key in KEYS if key != "rotation"}
        if self.rotation:
            values["rotation"] = [game.to_dict() for game in self.rotation]
        return {"format": FORMAT, **values, "start": format_side(self.start)}

    @classmethod
    def from_dict(cls, values: Mapping[str, Any], base: "Rules | None" = None) -> "Rules":
        """The reverse of `to_dict`. What is left out comes from `base`, or is backgammon's.

        Raises `RulesError` as `replace` does, and for a later format.
        """
        if not isinstance(values, Mapping) or not all(isinstance(key, str) for key in values):
            raise RulesError("rules must be a table of options")
        options = dict(values)
        if (version := options.pop("format", FORMAT)) != FORMAT:
            raise RulesError(f"format is {quoted(version)}, and this release reads {FORMAT}")
        expect(base, Rules | None, "base", "Rules", RulesError)
        changes = read_options(options)
        # `to_dict` shows the first game's options, which are no changes to the other games.
        if (games := changes.pop("rotation", None)) and all(
            changes.get(key) == getattr(games[0], key) for key in GAME_OPTIONS
        ):
            changes = {key: changes[key] for key in changes.keys() - set(GAME_OPTIONS)}
        if games is not None:
            changes["rotation"] = games or None
        return (base or cls()).replace(**changes)

    def to_toml(self) -> str:
        """A complete rule file. Its id is left to come from the name that it is saved under."""
        tables = [_toml(game.to_dict(), "format") for game in self.rotation]
        left_out = ("rotation", *GAME_OPTIONS) if self.rotation else ()
        return "\n[[rotation]]\n".join([_toml(self.to_dict(), "id", *left_out), *tables])

    def __repr__(self) -> str:
        return f"<Rules {self.id}>"


KEYS = tuple(option.name for option in dataclasses.fields(Rules))
OPTIONS = tuple(key for key in KEYS if key not in ("id", "name"))
GAME_OPTIONS = tuple(key for key in OPTIONS if key not in ("winner_starts", "rotation"))
"""Those of one game, and not of the match around it."""
FIRST_RELEASE_OPTIONS = (
    "start", "direction", "hitting", "opening_roll", "head_limit", "first_turn", "block_check",
    "higher_die", "scoring", "giveaway", "last_roll", "draw_score", "cube", "crawford", "jacoby",
    "beavers", "automatic_doubles", "extra_roll", "handover", "ladder_from_roll", "ladder_at_home",
    "matador", "frozen_home",
)  # fmt: skip
CHOICES: dict[str, tuple[Any, ...]] = {
    option.name: (False, True) if option.type is bool else get_args(option.type)
    for option in dataclasses.fields(Rules)
    if option.name in OPTIONS and option.name not in ("start", "rotation")
}
_NO_CUBE = {"cube": "none", "jacoby": False, "beavers": False, "automatic_doubles": 0}
_SWITCH_WORDS = {
    "yes": "true",
    "on": "true",
    "1": "true",
    "no": "false",
    "off": "false",
    "0": "false",
}


def has_oin(rules: Rules) -> bool:
    """Oin is long nardi's word for one point. The games of tabla and tavli share only its mars."""
    return not (rules.winner_starts or rules.pinning or rules.first_checker)


def later_options(rules: Rules) -> list[tuple[str, Any]]:
    """The options that were added after the first release, where they are not at their default.

    A hash that is stored covers FIRST_RELEASE_OPTIONS and then these, so that adding an option
    changes no hash of existing rules. A rotation is given as all the options of each game.
    """
    games = [
        [*(getattr(game, key) for key in FIRST_RELEASE_OPTIONS), *later_options(game)]
        for game in rules.rotation
    ]
    return sorted(
        (option.name, games if option.name == "rotation" else getattr(rules, option.name))
        for option in dataclasses.fields(rules)
        if option.compare and option.name not in FIRST_RELEASE_OPTIONS
        if getattr(rules, option.name) != option.default
    )


def read_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """Each value as `Rules` holds it. Raises `RulesError` for a wrong option or value."""
    for key in options.keys() - set(KEYS):
        raise RulesError(f"unknown option {quoted(key)}: {suggest(key, KEYS)}")
    return {key: _read_value(key, value) for key, value in options.items()}


def conflicts(base: Rules, changes: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The pairs of options that would contradict each other after changes from `read_options`."""
    if base.rotation:
        found = [("cube", "rotation")] * (changes.get("cube", "none") != "none")
        found += (pair for game in base.rotation for pair in conflicts(game, changes))
        return list(dict.fromkeys(found))
    unchecked = copy.copy(base)
    vars(unchecked).update(changes)
    pairs = [(option, key) for option, key, _ in _unmet_requirements(unchecked)]
    return [("direction", "start"), *pairs] if _shared_points(unchecked) else pairs


def suggest(word: str, choices: Iterable[str]) -> str:
    """The end of an error line: the nearest valid choice, or all of them."""
    names = list(choices)
    nearest = difflib.get_close_matches(word[:40].lower(), names, n=1, cutoff=0.5)
    return f"did you mean {nearest[0]}?" if nearest else f"choose from {', '.join(names)}"


def _toml(values: Mapping[str, Any], *left_out: str) -> str:
    return "".join(
        f"{key} = {json.dumps(value, ensure_ascii=False)}\n"
        for key, value in values.items()
        if key not in left_out
    )


def _changed(game: Rules, changes: Mapping[str, Any]) -> Rules:
    try:
        return game.replace(**changes) if changes else game
    except RulesError as error:
        raise RulesError(Message("in {game}, {fault}", game=game.id, fault=error.args[0])) from None


def _mixed_differences(rules: Rules, other: Rules) -> dict[str, Any]:
    """Options for all the games at once where that is enough, and else the whole rotation."""
    if len(rules.rotation) == len(other.rotation):
        changes: dict[str, Any] = {}
        for mine, theirs in zip(rules.rotation, other.rotation, strict=True):
            changes |= mine.differences(theirs)
        if rules.winner_starts != other.winner_starts:
            changes["winner_starts"] = rules.winner_starts
        if not conflicts(other, read_options(changes)) and other.replace(**changes) == rules:
            return changes
    return {key: rules.to_dict()[key] for key in ("winner_starts", "rotation")}


def _read_value(key: str, value: Any) -> Any:
    if key == "rotation":
        return () if value is None else read_rotation(value, _read_game)
    if key == "start":
        return _read_start(value)
    if key not in CHOICES:
        if not (isinstance(value, str) and _ONE_LINE.fullmatch(value)):
            raise RulesError(f"{key} must be one line of 1 to {MAX_NAME} characters")
        return value
    choices = {str(choice).lower(): choice for choice in CHOICES[key]}
    word = str(value).strip().lower()
    if "true" in choices:
        word = _SWITCH_WORDS.get(word, word)
    if word not in choices:
        raise RulesError(f"{key} cannot be {quoted(value)}: {suggest(word, choices)}")
    return choices[word]


def read_rotation(entries: Any, read_game: Callable[[Any], Rules]) -> tuple[Rules, ...]:
    """The games of a mixed match, each without its cube."""
    if not isinstance(entries, list | tuple):
        raise RulesError('rotation must be a list of games, such as ["portes", "plakoto"]')
    if not entries:
        raise RulesError('rotation is empty: list its games, such as ["portes", "plakoto"]')
    if len(entries) > MAX_ROTATION:
        raise RulesError(f"rotation has {len(entries)} games, and the limit is {MAX_ROTATION}")
    games = []
    for entry in entries:
        if isinstance(entry, Mapping) and "rotation" in entry:
            raise RulesError("rotation contains another rotation: list its games instead")
        game = entry if isinstance(entry, Rules) else read_game(entry)
        if game.rotation:
            raise RulesError(
                f"rotation contains {game.id}, which is itself a rotation: list its games instead"
            )
        games.append(game if game.cube == "none" else game.replace(**_NO_CUBE))
    return tuple(games)


def _read_game(entry: Any) -> Rules:
    if not isinstance(entry, Mapping):
        raise RulesError(f"rotation holds {quoted(entry)}, which is not a game's rules")
    return Rules.from_dict(entry)


def _read_start(value: Any) -> Side:
    try:
        start = parse_side(value) if isinstance(value, str) else value
    except PositionError as error:
        raise RulesError(f"start: {error}") from None
    if not (
        isinstance(start, tuple)
        and len(start) == BAR + 1
        and all(isinstance(count, int) and count >= 0 for count in start)
    ):
        raise RulesError('start must be one side\'s checkers in quotes, such as "24:15"')
    if start[OFF] or start[BAR]:
        raise RulesError("start must have every checker on a point from 1 to 24")
    if not 1 <= sum(start) <= MAX_CHECKERS:
        raise RulesError(f"start has {sum(start)} checkers: choose from 1 to {MAX_CHECKERS}")
    return start


def _contradictions(rules: Rules) -> Iterator[Message]:
    def setting(key: str, value: object = None) -> str:
        return f"{key}={getattr(rules, key) if value is None else value}".lower()

    for point in _shared_points(rules):
        yield Message(
            "start puts both sides on point {point} with {setting}",
            point=point,
            setting=setting("direction"),
        )
    for option, key, allowed in _unmet_requirements(rules):
        yield Message(
            "{setting} contradicts {other}: set {nearest}, or change {option}",
            setting=setting(option),
            other=setting(key),
            nearest=setting(key, allowed[0]),
            option=option,
        )


def _shared_points(rules: Rules) -> list[int]:
    return [
        point for point in POINTS if rules.start[point] and rules.start[rules.opposing_point(point)]
    ]


def _unmet_requirements(rules: Rules) -> Iterator[tuple[str, str, tuple[Any, ...]]]:
    for option, needs in _requirements(rules):
        for key, allowed in needs.items():
            if getattr(rules, key) not in allowed:
                yield option, key, allowed


def _requirements(rules: Rules) -> Iterator[tuple[str, dict[str, tuple[Any, ...]]]]:
    """Each option in force that depends on others, with the values that it allows them."""
    if rules.hitting:
        yield "hitting", {"direction": ("opposite",), "head_limit": (0,)}
    if rules.block_check != "none":
        yield "block_check", {"direction": ("same",)}
    if rules.pinning:
        yield "pinning", {"hitting": (False,), "direction": ("opposite",), "head_limit": (0,)}
    if rules.mother:
        yield "mother", {"pinning": (True,), "scoring": ("classic",)}
    for setting in ("first_checker", "open_quarter", "unblock"):
        if getattr(rules, setting):
            yield setting, {"direction": ("same",)}
    if rules.scoring == "backgammon":
        yield "scoring", {"direction": ("opposite",)}
    if rules.giveaway:
        yield "giveaway", {"scoring": ("flat",), "last_roll": (False,)}
    if rules.last_roll:
        yield "last_roll", {"extra_roll": (False,), "handover": ("none",), "hitting": (False,)}
    if rules.matador:
        yield "matador", {"extra_roll": (True,)}
    if rules.handover == "ladders":
        yield "handover", {"ladder_from_roll": (1, 2, 3, 4)}
    for setting in ("jacoby", "beavers", "automatic_doubles"):
        if getattr(rules, setting):
            yield setting, {"cube": ("geometric", "arithmetic")}
