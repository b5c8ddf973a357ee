"""What one seed plays: the table's terms, and each person's screen and settings."""

import random
from dataclasses import dataclass

from nardi.game.rules.files import variant_ids
from nardi.i18n import languages

# Width, height, and whether it is a touch screen.
SCREENS = [
    (360, 640, True),
    (360, 640, True),
    (390, 720, True),
    (640, 360, True),
    (768, 1024, True),
    (800, 600, False),
    (1280, 720, False),
]


@dataclass(frozen=True)
class Person:
    name: str
    screen: tuple[int, int, bool]
    settings: dict


@dataclass(frozen=True)
class Plan:
    seed: int
    variant: str
    house_rules: int  # how many switches to flip in the dialog
    opponent: str
    dice: str
    length: int
    clock: str
    games: int  # the table is left after so many
    play_out: float  # the chance that a game is meant to reach its last checker
    people: tuple[Person, Person]


def plan_for(seed, play_out):
    """Consecutive seeds go through all the games in turn."""
    chance = random.Random(seed)
    return Plan(
        seed=seed,
        variant=variant_ids()[seed % len(variant_ids())],
        house_rules=chance.choice([0, 0, 1, 3]),
        opponent=chance.choice(["engine", "friend", "local"]),
        dice=chance.choice(["fair", "fair", "typed"]),
        length=chance.choice([1, 1, 2, 3, 5, 7, 0, 0]),
        clock=chance.choice(["", "", "5+12", "30+15"]),
        games=chance.randint(2, 4),
        play_out=play_out,
        people=(_person("Anna", chance), _person("Konstantin Petrov", chance)),
    )


def _person(name, chance):
    settings = {
        "speed": "instant",
        "language": chance.choice(list(languages())),
        "theme": chance.choice(["light", "dark"]),
        "numbers": chance.choice(["own", "white", "none"]),
        "tap": "select" if chance.random() < 0.1 else "move",
        "mirrored": chance.random() < 0.2,
        "autoplay": chance.random() < 0.7,
        "autoroll": chance.random() < 0.7,
        "sounds": chance.random() < 0.1,
    }
    return Person(name, chance.choice(SCREENS), settings)
