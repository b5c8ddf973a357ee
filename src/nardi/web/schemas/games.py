"""The list from which a game is chosen: each one's line and picture, and which come first."""

from typing import NamedTuple

from typing_extensions import TypedDict

from nardi.game.position import Position
from nardi.game.rules.files import built_in, variant_ids
from nardi.game.rules.options import CHOICES, RuleOptions, Rules
from nardi.game.sides import Side
from nardi.i18n import Message
from nardi.web.schemas.moments import game_name, pinned_points

LOCAL_GAMES = {
    "en": ("backgammon", "long", "nackgammon", "hypergammon"),
    "ru": ("long", "backgammon", "long-federation", "long-doubling"),
    "bg": ("tabla", "portes", "gul-bara", "plakoto", "backgammon"),
    "ro": ("portes", "backgammon", "gul-bara"),
    "el": ("tavli", "portes", "plakoto", "fevga", "backgammon"),
    "tr": ("portes", "backgammon", "gul-bara", "plakoto", "fevga"),
}
"""By language, the games that its speakers know best. A newcomer is offered the first."""


class _Portrait(NamedTuple):
    """Many games start alike, so a picture may show a later position, and typical dice."""

    line: Message
    position: str | None = None
    dice: tuple[int, ...] = ()


_EARLY = "24:11 19 18 17 13 / 24:11 20 19 18 14"
_BLOCKED = "24:6 19 18 17 11 10 9 8 7 2 / 24:9 18 17 16:2 15:2"
_ADVANCED = "24:3 21:2 20:2 19 9 6:3 5:2 4 / 24:4 20 19:2 15 11:2 6:3 5:2"

_PORTRAITS = {
    "backgammon": _Portrait(Message("Hit, block and race, with the doubling cube.")),
    "nackgammon": _Portrait(Message("Backgammon with four back checkers, for a longer fight.")),
    "hypergammon": _Portrait(Message("Backgammon with three checkers a side, over in minutes.")),
    "portes": _Portrait(Message("Plain backgammon with no cube: a win is 1, and a mars 2.")),
    "plakoto": _Portrait(
        Message("A lone checker is not hit, but pinned where it stands."),
        "24:8 20:2 17p 12:2 9:2 / 24:7 19:2 18:2 16p 8:3",
    ),
    "fevga": _Portrait(
        Message("A race with blocks, in which one checker must get past first."),
        "24:14 10 / 24:14 15",
    ),
    "tabla": _Portrait(Message("The Bulgarian match: three games, played in turn.")),
    "tavli": _Portrait(Message("The Greek match: three games, played in turn.")),
    "long": _Portrait(Message("Both sides run the same way, and one checker holds a point.")),
    "long-federation": _Portrait(
        Message("Long nardi with the opening throw played, and a stricter block rule."), _EARLY
    ),
    "long-doubling": _Portrait(Message("Long nardi in which the stake can be doubled.")),
    "handover": _Portrait(
        Message("Long nardi in which your opponent plays the dice that you cannot."),
        _BLOCKED,
        (6, 5),
    ),
    "kush": _Portrait(Message("Long nardi in which a double earns another roll."), _EARLY, (5, 5)),
    "matador": _Portrait(
        Message("Kush in which 4-3 also earns a double of your choice."), _EARLY, (4, 3)
    ),
    "crossed": _Portrait(Message("Long nardi that starts in the opponent's home.")),
    "crossed-kush": _Portrait(
        Message("Starts in the opponent's home, and a double earns another roll."), dice=(5, 5)
    ),
    "gulbar": _Portrait(
        Message("A double earns another roll, and unplayed dice are handed over."), _BLOCKED, (3, 3)
    ),
    "crazy-gulbar": _Portrait(
        Message("Gulbar in which each double climbs a ladder to 6-6."), _BLOCKED, (4, 5, 6)
    ),
    "crazy": _Portrait(
        Message("Doubles climb to 6-6, and checkers at home do not move."), _ADVANCED, (4, 5, 6)
    ),
    "gul-bara": _Portrait(
        Message("A free race in which doubles climb to 6-6 from the fourth roll."), dice=(4, 5, 6)
    ),
    "khachapuri": _Portrait(Message("Four checkers run, and each one left scores a point.")),
    "giveaway": _Portrait(
        Message("Long nardi in reverse: the first to bear off loses."), _ADVANCED
    ),
}


class PictureView(TypedDict):
    """A small board. `sides` and `pinned` are as in a moment."""

    direction: str
    sides: tuple[Side, Side]
    pinned: tuple[list[int], list[int]]
    dice: tuple[int, ...]
    cube: bool


class VariantView(TypedDict):
    """A mixed match has the names of its `games`, and a picture of each."""

    id: str
    name: str
    about: str
    pictures: list[PictureView]
    games: list[str]
    options: RuleOptions


class VariantsView(TypedDict):
    """`local` has the ids of the games that are best known in the reader's language."""

    variants: list[VariantView]
    local: list[str]
    choices: dict[str, tuple[bool | int | str, ...]]


def variants_view(language: str) -> VariantsView:
    return {
        "variants": [_variant_view(built_in(each), language) for each in variant_ids()],
        "local": list(LOCAL_GAMES.get(language, LOCAL_GAMES["en"])),
        "choices": CHOICES,
    }


def _variant_view(rules: Rules, language: str) -> VariantView:
    portrait = _PORTRAITS.get(rules.id)
    return {
        "id": rules.id,
        "name": game_name(rules.name, language),
        "about": portrait.line.translate(language) if portrait else "",
        "pictures": [_picture_view(game) for game in rules.games],
        "games": [game_name(game.name, language) for game in rules.rotation],
        "options": {key: getattr(rules, key) for key in CHOICES},
    }


def _picture_view(rules: Rules) -> PictureView:
    portrait = _PORTRAITS.get(rules.id)
    text = portrait.position if portrait else None
    position = Position.parse(text, rules) if text else Position.start(rules)
    return {
        "direction": rules.direction,
        "sides": (position.mover, position.opponent),
        "pinned": pinned_points(position),
        "dice": portrait.dice if portrait else (),
        "cube": rules.cube != "none",
    }
