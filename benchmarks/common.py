"""What the benchmarks share: flags, intervals, timing beside a peer, resuming, and tables."""

import argparse
import hashlib
import json
import math
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scipy import stats

from nardi.atomic import atomic_write

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
PROGRESS = ROOT / ".benchmarks"


def parser(description: str | None) -> argparse.ArgumentParser:
    """A parser with the `--quick` flag that every benchmark takes."""
    flags = argparse.ArgumentParser(description=description)
    flags.add_argument("--quick", action="store_true", help="a small size, to see that it runs")
    return flags


@dataclass(frozen=True)
class Estimate:
    """A mean and half the width of its 95% interval. Formats as `mean ± half`."""

    mean: float
    ci95: float

    @classmethod
    def of(cls, samples: Iterable[float]) -> "Estimate":
        values = [float(value) for value in samples]
        if len(values) < 2:
            return cls(values[0], math.inf)
        stderr = statistics.stdev(values) / math.sqrt(len(values))
        return cls(statistics.fmean(values), stderr * float(stats.t.ppf(0.975, len(values) - 1)))

    def __format__(self, spec: str) -> str:
        return f"{self.mean:{spec}} ± {self.ci95:{spec.lstrip('+')}}"


def rate(work: Callable[[], float]) -> float:
    """Units a second of this process's processor time; `work` returns how many it did."""
    started = time.process_time()
    done = work()
    return done / (time.process_time() - started)


def compare_rates(
    ours: Callable[[], float], theirs: Callable[[], float], rounds: int
) -> tuple[Estimate, Estimate, Estimate]:
    """Our rate, the peer's, and their ratio. Rounds alternate, so that load hits both alike."""
    ours(), theirs()  # compile and warm up
    pairs = [(rate(ours), rate(theirs)) for _ in range(rounds)]
    return (
        Estimate.of(mine for mine, _ in pairs),
        Estimate.of(peers for _, peers in pairs),
        Estimate.of(mine / peers for mine, peers in pairs),
    )


def remembered(key: object, compute: Callable[[], Any]) -> Any:
    """`compute()`, kept as JSON under .benchmarks/, so that a stopped run resumes.

    `key` must name all that the result depends on. A change to the package starts afresh.
    """
    digest = hashlib.sha256(f"{_PACKAGE_DIGEST} {key!r}".encode()).hexdigest()
    path = PROGRESS / f"{digest[:24]}.json"
    if not path.exists():
        PROGRESS.mkdir(exist_ok=True)
        content = json.dumps(compute()).encode()
        with atomic_write(path) as file:
            file.write(content)
    return json.loads(path.read_text())


def _digest_of_playing_code() -> str:
    digest = hashlib.sha256()
    for layer in ("game", "engine", "training"):
        for path in sorted((ROOT / "src" / "nardi" / layer).rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.read_bytes())
    return digest.hexdigest()


_PACKAGE_DIGEST = _digest_of_playing_code()


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table that also reads well in a terminal."""
    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in cells)
