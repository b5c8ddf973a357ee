"""Ask another program questions, a line at a time, with a time limit."""

import contextlib
import queue
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from typing import IO

from nardi.errors import NardiError, quoted
from nardi.parallel import stop_if_abandoned

ANSWER_SECONDS = 120
EXIT_SECONDS = 1
MAX_LINE = 4096


class Program:
    """A running program. It is spoken to on its standard streams, or those of `talk_over`."""

    def __init__(self, name: str, arguments: Sequence[str]) -> None:
        self.name = name
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            self.process = subprocess.Popen(
                arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._errors
            )
        except OSError as error:
            self._errors.close()
            raise NardiError(
                f"cannot start {quoted(arguments[0], 200)}: {error.strerror}"
            ) from None
        assert self.process.stdin and self.process.stdout
        self._listen(self.process.stdout, self.process.stdin)

    def talk_over(self, reader: IO[bytes], writer: IO[bytes]) -> None:
        self._hang_up()
        self._answers = queue.SimpleQueue()
        self._listen(reader, writer)

    def tell(self, line: str) -> None:
        try:
            self._writer.write(line.encode() + b"\n")
            self._writer.flush()
        except OSError:
            raise self.ended() from None

    def ask(self, question: str) -> str:
        self.tell(question)
        deadline = time.monotonic() + ANSWER_SECONDS
        while time.monotonic() < deadline:
            stop_if_abandoned()
            with contextlib.suppress(queue.Empty):
                if answer := self._answers.get(timeout=0.2):
                    return answer.decode("utf-8-sig", errors="replace").strip()
                raise self.ended()
        raise NardiError(
            f"{self.name} gave no answer in {ANSWER_SECONDS} s: does it flush after each line?"
        )

    def ended(self) -> NardiError:
        """The error for a program that went away, with its last line on standard error."""
        status = self._wait()
        self._errors.seek(max(self._errors.seek(0, 2) - MAX_LINE, 0))
        said = self._errors.read().decode(errors="replace").strip().splitlines()
        how = "closed its output" if status is None else f"ended with status {status}"
        last_line = f": {quoted(said[-1], 200)}" if said else ""
        return NardiError(f"{self.name} {how} before the duel was over{last_line}")

    def close(self) -> None:
        self._hang_up()
        if self._wait() is None:
            self.process.kill()
            self.process.wait()
        self._errors.close()

    def _listen(self, reader: IO[bytes], writer: IO[bytes]) -> None:
        self._writer = writer
        threading.Thread(target=_relay, args=(reader, self._answers), daemon=True).start()

    def _hang_up(self) -> None:
        with contextlib.suppress(OSError):
            self._writer.close()

    def _wait(self) -> int | None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            return self.process.wait(EXIT_SECONDS)
        return None


def _relay(reader: IO[bytes], answers: "queue.SimpleQueue[bytes]") -> None:
    # A program that prints without being asked is cut off before it fills the memory.
    with contextlib.suppress(OSError), reader:
        while (line := reader.readline(MAX_LINE)) and answers.qsize() < MAX_LINE:
            answers.put(line)
    answers.put(b"")
