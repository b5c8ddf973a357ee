"""Fuzz one parser: `python -m fuzz TARGET --minutes 10`, or `make fuzz TARGET=... MINUTES=10`.

A failure is any exception but a `NardiError`, or an input that takes too much time or memory.
The run goes on after one. It ends by listing the distinct failures, with the shortest input for
each, and exits 1 if there were any. `python -m fuzz TARGET --replay FILE` shows one in full.
"""

import argparse
import hashlib
import importlib
import os
import pkgutil
import re
import resource
import signal
import sys
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import NoReturn

import atheris

from fuzz import targets

RUNS = Path(__file__).parents[1] / "runs" / "fuzz"
SOURCE = Path(find_spec("nardi").origin).parent
SECONDS_AN_INPUT = 10
MAX_MEMORY = 3 * 2**30
MAX_INPUT = 16_384


class TooSlow(BaseException):
    """Not an `Exception`, so that the code under test cannot catch it."""


@dataclass
class Run:
    """Times are processor time, so that a busy machine does not shorten a run."""

    read: Callable[[bytes], object]
    allowed: type[Exception]
    folder: Path
    seconds: float
    started: float = field(default_factory=time.process_time)
    accepted: int = 0
    inputs: int = 0
    failures: dict[str, Path] = field(default_factory=dict)

    def try_input(self, data: bytes) -> None:
        self.inputs += 1
        signal.setitimer(signal.ITIMER_PROF, SECONDS_AN_INPUT)
        try:
            self.read(data)
            self.accepted += 1
        except self.allowed:
            pass
        except (Exception, TooSlow) as error:
            self.record(error, data)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        if time.process_time() - self.started > self.seconds:
            self.finish()

    def record(self, error: BaseException, data: bytes) -> None:
        """Two failures are the same if they have one type and pass last through one line."""
        frames = traceback.extract_tb(error.__traceback__)
        last = ([frame for frame in frames if frame.filename.startswith(str(SOURCE))] or frames)[-1]
        name = f"{type(error).__name__} at {last.filename}:{last.lineno}"
        path = self.folder / f"failure-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
        if name not in self.failures:
            print(f"{name}: {str(error)[:200]}", flush=True)
        if name not in self.failures or len(data) < path.stat().st_size:
            path.write_bytes(data)
        self.failures[name] = path

    def finish(self) -> NoReturn:
        minutes = (time.process_time() - self.started) / 60
        print(
            f"{self.folder.name}: {self.inputs:,} inputs in {minutes:.1f} minutes of processor "
            f"time, {self.accepted:,} accepted, {len(self.failures)} distinct failures"
        )
        for name, path in self.failures.items():
            print(f"  {name}\n    {path}")
        sys.stdout.flush()
        os._exit(1 if self.failures else 0)  # libFuzzer's loop never returns


def load_instrumented(name: str) -> ModuleType:
    """Numba compiles the kernels from their bytecode, so that must be left as it is."""
    kernels = [
        ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts)
        for path in SOURCE.glob("**/kernels/**/*.py")
    ]
    with atheris.instrument_imports(include=["nardi"], exclude=[*kernels, "nardi.jit"]):
        target = importlib.import_module(f"fuzz.targets.{name}")
        for seed in target.SEEDS:  # A seed must be valid. Reading it also loads lazy imports.
            target.read(seed)
    return target


def write_corpus(seeds: list[bytes], folder: Path) -> list[str]:
    """Save the seeds, and their words for the fuzzer to insert. Returns libFuzzer's arguments."""
    (corpus := folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    words = sorted({word for seed in seeds for word in re.findall(rb"[\w\x80-\xff]{2,30}", seed)})
    escaped = ("".join(f"\\x{byte:02x}" for byte in word) for word in words)
    (dictionary := folder / "dictionary").write_text("".join(f'"{word}"\n' for word in escaped))
    return [str(corpus), *([f"-dict={dictionary}"] if words else [])]


def raise_too_slow(_signal: int, _frame: object) -> NoReturn:
    raise TooSlow(f"over {SECONDS_AN_INPUT} seconds")


def main() -> None:
    parser = argparse.ArgumentParser("python -m fuzz", description=__doc__)
    parser.add_argument("target", choices=[m.name for m in pkgutil.iter_modules(targets.__path__)])
    parser.add_argument("--minutes", type=float, default=10, help="of processor time")
    parser.add_argument("--replay", type=Path, metavar="FILE", help="read this one input")
    args = parser.parse_args()
    if args.replay:
        importlib.import_module(f"fuzz.targets.{args.target}").read(args.replay.read_bytes())
        return
    target, folder = load_instrumented(args.target), RUNS / args.target
    from nardi.errors import NardiError

    flags = [f"-max_len={MAX_INPUT}", "-rss_limit_mb=0", f"-artifact_prefix={folder}/"]
    run = Run(target.read, NardiError, folder, 60 * args.minutes)
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    signal.signal(signal.SIGPROF, raise_too_slow)
    corpus = write_corpus(target.SEEDS, folder)
    atheris.Setup([sys.argv[0], *corpus, *flags, "-verbosity=0"], run.try_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
