"""The 21 different rolls of two dice, and how likely each is."""

import numpy as np
from numpy.typing import NDArray

FACE_COUNT = 6
DICE_IN_A_DOUBLE = 4

ROLLS = np.array([(high, low) for high in range(1, FACE_COUNT + 1) for low in range(1, high + 1)])
"""The higher die is first."""
ROLL_COUNT = len(ROLLS)
IS_DOUBLE = ROLLS[:, 0] == ROLLS[:, 1]
ROLL_WAYS = np.where(IS_DOUBLE, 1, 2)
"""How many of the 36 throws give each roll."""
ROLL_OF_THROW = np.repeat(np.arange(ROLL_COUNT), ROLL_WAYS)
"""The index of the roll that each of the 36 throws gives."""
ROLL_CHANCES = ROLL_WAYS / len(ROLL_OF_THROW)


def opening_chances(opening_roll: str) -> NDArray[np.float64]:
    """The chance of each roll as White's first. An opening throw that is kept is no double."""
    ways = ROLL_WAYS * ~IS_DOUBLE if opening_roll == "keep" else ROLL_WAYS
    return np.asarray(ways / ways.sum())
