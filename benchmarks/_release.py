"""Another version of Nardi, to measure beside this one."""

import io
import json
import os
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.common import ROOT
from nardi import Moment

RELEASE = "ea00409"

Cases = list[tuple[str, str]]
Timer = Callable[[str, str, bool, Cases], float]


def source_of(release: str, folder: Path) -> Path:
    """The folder that holds the `nardi` package of a checkout, a wheel or a git ref."""
    path, unpacked = Path(release), folder / "release"
    if not path.is_dir():
        archive = path if path.is_file() else io.BytesIO(_git_archive(release))
        with zipfile.ZipFile(archive) as files:
            files.extractall(unpacked)
        path = unpacked
    for source in (path / "src", path):
        if (source / "nardi" / "__init__.py").exists():
            return source.resolve()
    sys.exit(f"There is no nardi package in {release}.")


def as_cases(moments: Iterable[Moment]) -> Cases:
    return [(str(each.position), f"{each.dice[0]}-{each.dice[-1]}") for each in moments]


@contextmanager
def engine_timer(source: Path) -> Iterator[Timer]:
    """Gives the processor time that the engine in this folder takes to choose some plays."""
    with subprocess.Popen(
        [sys.executable, Path(__file__).with_name("_timed_engine.py")],
        env=os.environ | {"PYTHONPATH": str(source)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def timed(variant: str, level: str, cubeless: bool, cases: Cases) -> float:
            print(json.dumps([variant, level, cubeless, cases]), file=process.stdin, flush=True)
            assert process.stdout
            return float(process.stdout.readline())

        yield timed


def _git_archive(ref: str) -> bytes:
    command = ["git", "-C", ROOT, "archive", "--format=zip", "--end-of-options", ref, "src"]
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode:
        sys.exit(f"{ref} is not a folder, a wheel or a git ref.")
    return done.stdout
