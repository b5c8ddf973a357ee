"""GNU Backgammon as a judge: call the functions of its Python module from outside.

    with Gnubg() as gnubg:
        gnubg.call("findbestmove", board(mover, opponent), MONEY, context(plies=2), (3, 1))

Each call that evaluates sleeps for about 10 ms, so time it by `seconds`, and let `map_over`
overlap the sleeps of several processes.
"""

import os
import pickle
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Self, TypeVar

T = TypeVar("T")
R = TypeVar("R")

# Answers are pickled: threads read them, and `ast.literal_eval` is not safe in threads.
SCRIPT = """
import ast, ctypes, os, pickle, sys, time, gnubg
answers = os.fdopen({descriptor}, "wb")
for line in sys.stdin:
    name, arguments = ast.literal_eval(line)
    started = time.process_time()
    try:
        value, error = getattr(gnubg, name)(*arguments), None
    except Exception as caught:
        value, error = None, repr(caught)
    seconds = time.process_time() - started
    ctypes.CDLL(None).fflush(None)
    pickle.dump((value, error, seconds), answers, protocol=4)
    answers.flush()
"""

MONEY = {
    "cube": 1,
    "cubeowner": -1,
    "move": 1,
    "matchto": 0,
    "score": (0, 0),
    "crawford": 0,
    "jacoby": 0,
    "beavers": 0,
    "bgv": 0,
    "gammonprice": ((1.0, 1.0), (1.0, 1.0)),
}


class Gnubg:
    """One GNU Backgammon process with default settings and one thread."""

    def __init__(self) -> None:
        self.seconds = 0.0
        """Processor time spent inside calls so far."""
        self._home = tempfile.TemporaryDirectory(prefix="gnubg-")
        folder = Path(self._home.name)
        reader, writer = os.pipe()
        (folder / "serve.py").write_text(SCRIPT.format(descriptor=writer))
        program = shutil.which("gnubg") or "/usr/games/gnubg"
        with (folder / "output").open("wb") as output:
            self._process = subprocess.Popen(
                [program, "-t", "-q", "-r", "-s", folder, "-p", folder / "serve.py"],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                pass_fds=[writer],
                env={**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "en"},
            )
        os.close(writer)
        self._answers = os.fdopen(reader, "rb")
        self._output = (folder / "output").open(errors="replace")
        for setting in ("threads 1", "confirm new off", "confirm save off", "display off"):
            self.command(f"set {setting}")

    def call(self, name: str, *arguments: object) -> Any:
        """`gnubg.NAME(*arguments)`. Arguments are plain Python values, not NumPy's."""
        assert self._process.stdin
        self._process.stdin.write(f"{(name, arguments)!a}\n".encode())
        self._process.stdin.flush()
        try:
            value, error, seconds = pickle.load(self._answers)
        except (EOFError, pickle.UnpicklingError):
            raise RuntimeError(f"GNU Backgammon ended: {self._output.read()[-500:]}") from None
        if error:
            raise RuntimeError(f"gnubg.{name} failed: {error}")
        self.seconds += seconds
        return value

    def command(self, text: str) -> str:
        """Run a command as if typed, and return what it printed."""
        self._output.read()
        self.call("command", text)
        return self._output.read()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.communicate()
        self._answers.close()
        self._output.close()
        self._home.cleanup()


def board(mover: Sequence[int], opponent: Sequence[int]) -> list[list[int]]:
    """Two sides of 26 counts (off, 1 to 24, bar) as GNU Backgammon wants them."""
    return [[int(count) for count in side[1:26]] for side in (opponent, mover)]


def context(plies: int = 0, cubeful: bool = False) -> dict[str, float]:
    """Evaluation settings, with the pruning networks that its own levels use for look-ahead."""
    return {
        "plies": plies,
        "cubeful": int(cubeful),
        "prune": int(plies > 0),
        "deterministic": 1,
        "noise": 0.0,
    }


def map_over(function: Callable[[Gnubg, T], R], items: Sequence[T], processes: int) -> list[R]:
    """`function(gnubg, item)` for every item, in order, shared among several processes."""

    def take_share(first: int) -> list[R]:
        with Gnubg() as gnubg:
            return [function(gnubg, item) for item in items[first::processes]]

    with ThreadPoolExecutor(processes) as threads:
        shares = list(threads.map(take_share, range(processes)))
    return [shares[index % processes][index // processes] for index in range(len(items))]
