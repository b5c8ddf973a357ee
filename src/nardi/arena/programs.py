"""Other programs as players: any command that speaks our line protocol, and GNU Backgammon."""

import shutil
import socket
import tempfile
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from nardi.arena.kernels.decisions import make_forced_plays, make_play
from nardi.arena.line_process import Program
from nardi.errors import NardiError, quoted
from nardi.formats.ids.fibs import after_steps, board_line, read_steps
from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.plays import new_plays
from nardi.game.kernels.rolls import DICE_IN_A_DOUBLE
from nardi.game.kernels.state import NAME_DOUBLE, WHITE, States
from nardi.game.kernels.turns import set_roll
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.sides import MAX_CHECKERS
from nardi.game.turn.packing import Turn, as_states, pack_state, position_of

GNUBG_START_SECONDS = 30
_IDLE_IN_A_DUEL = {
    "start",
    "cube",
    "crawford",
    "jacoby",
    "beavers",
    "automatic_doubles",
    "winner_starts",
}


class _ExternalPlayer(ABC):
    """A program that is asked wherever there is a choice, and held to the rules."""

    def __init__(self, rules: Rules, program: Program) -> None:
        self.rules, self.program = rules, program
        self._packed, self._plays = pack(rules), new_plays()

    def __call__(self, states: States) -> States:
        forced = np.zeros(len(states), np.bool_)
        make_forced_plays(self._packed, states, self._plays, forced)
        for index in np.flatnonzero(~forced).tolist():
            state = states[index]
            answer = self.program.ask(self.question(state))
            try:
                self._follow(answer, states, index)
            except NardiError as error:
                raise NardiError(
                    f"{self.program.name} answered {quoted(answer, 120)} "
                    f"to {_position(state)} with {_dice(state)}: {error}"
                ) from None
        return states

    @abstractmethod
    def question(self, state: Any) -> str: ...

    @abstractmethod
    def read_answer(self, answer: str, before: Position) -> Position: ...

    def _follow(self, answer: str, states: States, index: int) -> None:
        state = states[index]
        if state["phase"] == NAME_DOUBLE:
            if answer not in tuple("123456"):
                raise NardiError("a double is named by one number from 1 to 6")
            set_roll(self._packed, state, int(answer), int(answer))
            return
        after = self.read_answer(answer, _position(state))
        boards = as_states(pack_state(after, WHITE, Turn()))
        if not make_play(self._packed, states, index, boards, self._plays):
            raise NardiError("that play is illegal")


class _Command(_ExternalPlayer):
    def question(self, state: Any) -> str:
        return f"{_position(state)}\t{_dice(state)}"

    def read_answer(self, answer: str, before: Position) -> Position:
        return Position.parse(answer, self.rules)


class _Gnubg(_ExternalPlayer):
    def question(self, state: Any) -> str:
        dice = int(state["die"]), int(state["low_die"] or state["die"])
        return board_line(state["mover"].tolist(), state["opponent"].tolist(), dice)

    def read_answer(self, answer: str, before: Position) -> Position:
        return after_steps(before, read_steps(answer))


@contextmanager
def open_command(arguments: Sequence[str], rules: Rules) -> Iterator[_ExternalPlayer]:
    with closing(Program(f"the program {quoted(' '.join(arguments), 80)}", arguments)) as program:
        yield _Command(rules, program)


@contextmanager
def open_gnubg(plies: int, rules: Rules) -> Iterator[_ExternalPlayer]:
    """GNU Backgammon serving as an external player, the one way to ask it without a sleep."""
    if rules.checkers != MAX_CHECKERS or set(rules.differences(Rules())) - _IDLE_IN_A_DUEL:
        raise NardiError(f"GNU Backgammon cannot play {rules.id}")
    executable = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
    if not executable:
        raise NardiError("GNU Backgammon is not installed: gnubg is not on the PATH")
    with ExitStack() as stack:
        # Once this folder is gone it cannot listen again, so it ends whenever we do.
        with tempfile.TemporaryDirectory(prefix="nardi-") as folder:
            program = Program("GNU Backgammon", [executable, "-t", "-q", "-r", "-s", folder])
            stack.enter_context(closing(program))
            for setting in (f"plies {plies}", "cubeful off", f"prune {'on' if plies else 'off'}"):
                program.tell(f"set evaluation chequerplay evaluation {setting}")
            program.tell(f"external {folder}/socket")
            link = stack.enter_context(_connect(program, Path(folder, "socket")))
        stack.callback(link.shutdown, socket.SHUT_RDWR)
        program.talk_over(link.makefile("rb"), link.makefile("wb"))
        yield _Gnubg(rules, program)


def _connect(program: Program, address: Path) -> socket.socket:
    deadline = time.monotonic() + GNUBG_START_SECONDS
    while program.process.poll() is None and time.monotonic() < deadline:
        link = socket.socket(socket.AF_UNIX)
        if link.connect_ex(str(address)) == 0:
            return link
        link.close()
        time.sleep(0.01)
    raise program.ended()


def _position(state: Any) -> Position:
    return position_of(state.tobytes())


def _dice(state: Any) -> str:
    """`6-5` or `3-3`; `3x2` for two threes that were handed over; `name` for a matador's double."""
    die, count = state["die"], state["die_count"]
    if state["phase"] == NAME_DOUBLE:
        return "name"
    if state["low_die"] or count == DICE_IN_A_DOUBLE:
        return f"{die}-{state['low_die'] or die}"
    return f"{die}x{count}"
