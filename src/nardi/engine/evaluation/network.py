"""A trained network, and the file that holds it.

The file is a NumPy archive: matrices of 16-bit weights, and a description in JSON.
"""

import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from nardi.atomic import atomic_write
from nardi.engine.array_files import read_member
from nardi.engine.kernels.inputs import BOARD_INPUTS, INPUT_COUNTS
from nardi.engine.kernels.layers import WEIGHT_UNIT
from nardi.engine.kernels.pruning import PRUNER_WIDTH
from nardi.engine.kernels.simd import LANES, Floats
from nardi.errors import FileError, NardiError
from nardi.game.rules.options import Rules

FORMAT = 1
MAX_UNPACKED_BYTES = 64 << 20
LARGEST_WEIGHT = (2**15 - 1) * WEIGHT_UNIT


@dataclass(frozen=True, eq=False)
class Network:
    """Each matrix has a row of biases, and then a row for each input.

    With G = `rules.max_points`, output k is the log-odds that the mover scores k - G.
    """

    rules: Rules
    layers: tuple[Floats, ...]
    pruner: tuple[Floats, ...]
    recipe: tuple[dict[str, Any], ...] = ()  # each run of training, oldest first
    inputs_version: int = 1

    def __post_init__(self) -> None:
        # Rounded as in the file, so that saving changes no evaluation.
        object.__setattr__(self, "layers", tuple(map(_rounded, self.layers)))
        object.__setattr__(self, "pruner", tuple(map(_rounded, self.pruner)))

    @property
    def games(self) -> int:
        """How many games of self-play it has learned from."""
        return sum(run["games"] for run in self.recipe)

    @property
    def input_count(self) -> int:
        return INPUT_COUNTS[self.inputs_version]

    @property
    def hidden(self) -> tuple[int, ...]:
        return tuple(layer.shape[1] for layer in self.layers[:-1])

    @cached_property
    def version(self) -> str:
        """Changes whenever a weight does."""
        digest = hashlib.sha256(b"".join(m.tobytes() for m in self.layers + self.pruner))
        return f"{self.rules.id}-{digest.hexdigest()[:8]}"

    def save(self, path: Path) -> None:
        description = {
            "format": FORMAT,
            "inputs": self.inputs_version,
            "hidden": self.hidden,
            "rules": self.rules.to_dict(),
            "games": self.games,
            "recipe": self.recipe,
        }
        arrays: dict[str, Any] = {"description": np.bytes_(json.dumps(description))}
        for kind, matrices in (("layer", self.layers), ("pruner", self.pruner)):
            arrays |= {f"{kind}{n}": in_units(m) for n, m in enumerate(matrices)}
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(path) as file:
                np.savez_compressed(file, **arrays)
        except OSError as error:
            raise FileError(f"cannot write {path}: {error.strerror}") from None

    @classmethod
    def load(cls, path: Path) -> Self:
        with _opened(path) as (description, arrays):
            rules = Rules.from_dict(description["rules"])
            hidden, version = description["hidden"], description["inputs"]
            check_hidden(hidden)
            network = cls(
                rules,
                _matrices(
                    arrays, "layer", (INPUT_COUNTS[version], *hidden, 2 * rules.max_points + 1)
                ),
                _matrices(arrays, "pruner", (BOARD_INPUTS, PRUNER_WIDTH, 1)),
                tuple(description["recipe"]),
                version,
            )
            if network.games != description["games"]:
                raise NardiError("its count of games disagrees with its recipe")
            return network


def check_hidden(widths: tuple[int, ...]) -> None:
    if not widths or any(not 0 < width <= 2048 or width % LANES for width in widths):
        raise NardiError(f"hidden layers must be multiples of {LANES} wide, up to 2048")


def rules_of(path: Path) -> Rules:
    """The rules that a weights file was trained for, without reading its weights."""
    with _opened(path) as (description, _):
        return Rules.from_dict(description["rules"])


def in_units(weights: Floats) -> NDArray[np.int16]:
    units: Floats = np.rint(weights.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT) / WEIGHT_UNIT)
    return units.astype(np.int16)


def _from_units(units: NDArray[np.int16]) -> Floats:
    return units.astype(np.float32) * np.float32(WEIGHT_UNIT)


def _rounded(weights: Floats) -> Floats:
    return _from_units(in_units(weights))


def _matrices(arrays: Any, kind: str, widths: tuple[int, ...]) -> tuple[Floats, ...]:
    matrices = tuple(read_member(arrays, f"{kind}{n}") for n in range(len(widths) - 1))
    for matrix, (height, width) in zip(matrices, pairwise(widths), strict=True):
        if matrix.shape != (height + 1, width) or matrix.dtype != np.int16:
            raise NardiError("its weights are damaged")
    return tuple(map(_from_units, matrices))


@contextmanager
def _opened(path: Path) -> Iterator[tuple[dict[str, Any], Any]]:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as arrays:
            members = zipfile.ZipFile(file).infolist()
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                raise NardiError(f"it unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB")
            description = json.loads(read_member(arrays, "description").item())
            if description["format"] != FORMAT or description["inputs"] not in INPUT_COUNTS:
                raise NardiError("it was written by a later release of Nardi")
            yield description, arrays
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None
    except NardiError as error:
        raise FileError(f"cannot use {path}: {error}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, MemoryError, TypeError, ValueError):
        raise FileError(f"{path} is not a weights file, or is damaged") from None
