"""Dice are an object that a game is given, so that randomness is always passed in."""

import random
import re
from collections.abc import Collection, Sequence
from numbers import Integral, Real
from typing import Protocol

from nardi.arguments import expect
from nardi.errors import DiceError, quoted
from nardi.i18n import Message

FACES = range(1, 7)

Throw = tuple[int, int]


class Dice(Protocol):
    """Anything that throws two dice."""

    def roll(self) -> Throw:
        """Two numbers from 1 to 6."""
        ...


class SeededDice:
    """The same seed gives the same throws on any machine. Without one, the system chooses it."""

    def __init__(self, seed: int | None = None) -> None:
        expect(seed, Real | str | bytes | bytearray | None, "a seed", "a whole number", DiceError)
        self._random = random.Random(int(seed) if isinstance(seed, Integral) else seed)

    def roll(self) -> Throw:
        # Of the generator's methods, Python promises to keep only random() as it is.
        first, second = divmod(int(self._random.random() * 36), 6)
        return first + 1, second + 1


class ScriptedDice:
    """Throws given in advance, such as `ScriptedDice("6-5", "33", (2, 1))`.

    Raises `DiceError` for a throw that cannot be read, and from `roll` once all are used.
    """

    def __init__(self, *throws: str | Throw) -> None:
        self._throws = iter([parse_dice(throw) for throw in throws])

    def roll(self) -> Throw:
        if throw := next(self._throws, None):
            return throw
        raise DiceError("the scripted dice have run out")


def dice_or_seeded(dice: Dice | None, seed: int | None) -> Dice:
    """The dice that a game was given, or else new ones from its seed."""
    if dice is None:
        return SeededDice(seed)
    if not callable(getattr(dice, "roll", None)):
        raise DiceError(f"dice must be an object with a roll method, not {type(dice).__name__}")
    return dice


def parse_dice(dice: str | Sequence[int]) -> Throw:
    """Two checked dice, in their order, from a pair or from `6-5`, `65`, `6 5`, `6:5`, `6,5`."""
    if isinstance(dice, str):
        found = re.fullmatch(r"([0-9])\s*[-–—:,]?\s*([0-9])", dice.strip())
        faces: Sequence[int] = (int(found[1]), int(found[2])) if found else ()
    else:
        expect(dice, Collection, "dice", 'a pair or text, such as (6, 5) or "6-5"', DiceError)
        faces = tuple(dice)
    if len(faces) != 2:
        raise DiceError(
            Message("Cannot read the dice {text}: write two, such as 6-5.", text=quoted(dice))
        )
    return check_die(faces[0]), check_die(faces[1])


def check_die(die: int) -> int:
    if not isinstance(die, Real) or die not in FACES or isinstance(die, bool):
        raise DiceError(Message("A die shows 1 to 6, not {die}.", die=quoted(die).strip("'")))
    return int(die)


def format_dice(dice: Sequence[int]) -> str:
    """A roll as `6-5` or `3-3`, and what is left of one as `5`, `3, 3` or `3, 3, 3`."""
    if len(dice) == 4 or len(set(dice)) == 2:
        return f"{dice[0]}-{dice[1]}"
    return ", ".join(map(str, dice))
