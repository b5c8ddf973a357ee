"""The main loop of a game in the terminal. It asks a person or the engine for each decision."""

import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from nardi.atomic import atomic_write
from nardi.cli.terminal.narration import Narrator
from nardi.engine.engine import Engine
from nardi.errors import IllegalActionError, NardiError, NotationError, quoted
from nardi.formats.ids.nardi_id import nardi_id
from nardi.formats.ids.other_programs import fits_backgammon_ids
from nardi.formats.ids.xgid import xgid
from nardi.formats.matches import write_match
from nardi.game.dice import Throw
from nardi.game.match import Match
from nardi.game.moves.play import Play
from nardi.game.rules.explain import explain
from nardi.game.state.actions import (
    Accept,
    Beaver,
    Decline,
    Double,
    NameDouble,
    Pass,
    Resign,
    Roll,
    Take,
)
from nardi.game.state.moment import Action
from nardi.game.turn.due import Decision

HELP = """\
  24/18 13/11   make a play; also bar/22, 6/off(2), 24/18*/13
  moves, hint   list the legal plays, or the best ones; then type a play's number
  auto          let the engine make this decision for you
  roll (Enter), double, take, pass, beaver
  resign [N]    offer to lose N points, times the cube; the answer is accept or decline
  undo          go back to your last decision; the dice stay the same
  board, rules, id, save FILE, help, quit"""

HINT_COUNT = 5
MAX_LINE = 1000
_ACTIONS: dict[str, Action] = {
    str(action): action
    for action in (Roll(), Double(), Take(), Pass(), Beaver(), Accept(), Decline())
}
_SHORT_FORMS = {
    "r": "roll", "d": "double", "t": "take", "p": "pass", "drop": "pass", "h": "hint",
    "m": "moves", "u": "undo", "q": "quit", "exit": "quit", "?": "help",
}  # fmt: skip


@dataclass
class TerminalGame:
    """Player 0 is at the keyboard, and so is player 1 where there is no `opponent`."""

    match: Match
    narrator: Narrator
    hint_engine: Engine
    opponent: Engine | None
    one_game: bool
    pause: float
    save_path: Path | None
    _listed: list[Play] = field(default_factory=list)  # the plays that a number chooses from
    _decided_at: list[int] = field(default_factory=list)  # action counts, for undo
    _undone_throws: list[Throw] = field(default_factory=list)

    def run(self) -> None:
        self._autosave()  # a file that cannot be written is refused before the first roll
        self.narrator.say(f"{self.match.rules.name}. Type help at any prompt.", bold=True)
        if self.match.moment.mixed:
            self.narrator.say(f"This game is {self.match.moment.rules.name}.")
        try:
            while not (self.match.is_over or (self.one_game and self.match.game.is_over)):
                self._decide()
        except EOFError:
            self.narrator.say(f"\nStopped. To play on: --position {nardi_id(self.match.moment)}")
        finally:
            self._autosave()

    def _decide(self) -> None:
        moment = self.match.moment
        if len(moment.legal_actions) == 1:
            action = moment.legal_actions[0]
        elif self.opponent and moment.due.player == 1:
            action = self.opponent.choose(moment)
        else:
            self._ask()
            return
        self._apply(action)
        if isinstance(action, Play):
            time.sleep(self.pause)

    def _apply(self, action: Action) -> None:
        before = self.match.moment
        repeats_throw = action == Roll() and self._undone_throws
        made = self.match.apply(Roll(self._undone_throws[-1]) if repeats_throw else action)
        if repeats_throw:
            self._undone_throws.pop()
        self.narrator.announce(before, made)
        if self.match.game.is_over:
            self.narrator.announce_result(self.one_game)
            try:
                self._autosave()
            except NardiError as error:  # A full disk must not end the match.
                self.narrator.say(f"{error}. Type save FILE to keep the match elsewhere.")

    def _ask(self) -> None:
        """Read lines until one of them changes the game."""
        moment, made = self.match.moment, len(self.match.actions)
        self._listed = []
        self.narrator.show_board(moment)
        self.narrator.say(self.narrator.prompt(moment), bold=True)
        while len(self.match.actions) == made:
            try:
                if action := self._run_command(self._read_line()):
                    self._apply(action)
                    self._decided_at.append(made)
            except NardiError as error:
                self.narrator.say(error)

    def _read_line(self) -> str:
        self.narrator.say("> ", end_line=False)
        if not (line := sys.stdin.readline()):
            raise EOFError
        return line[:MAX_LINE].strip()

    def _run_command(self, line: str) -> Action | None:
        """Run a typed command. If it is an action in the game, return it without making it."""
        word, _, rest = line.partition(" ")
        word = _SHORT_FORMS.get(word.lower(), word.lower())
        moment = self.match.moment
        commands: dict[str, Callable[[], Action | None]] = {
            "": lambda: Roll() if Roll() in moment.legal_actions else self._repeat_prompt(),
            "auto": lambda: self.hint_engine.choose(moment),
            "board": lambda: self.narrator.show_board(moment),
            "help": lambda: self.narrator.say(HELP),
            "hint": self._hint,
            "id": self._show_ids,
            "moves": self._list_plays,
            "quit": self._quit,
            "resign": lambda: self._resignation(rest.strip()),
            "rules": lambda: self.narrator.say("\n\n".join(map(str, explain(moment.rules)))),
            "save": lambda: self._save(Path(rest.strip() or "game.nardi")),
            "undo": self._undo,
        }
        if word in commands:
            return commands[word]()
        return _ACTIONS.get(word) or self._parse_choice(line)

    def _parse_choice(self, line: str) -> Action:
        moment = self.match.moment
        if moment.due.kind is Decision.NAME_DOUBLE:
            for die in range(1, 7):
                if line in (f"{die}", f"{die}{die}", f"{die}-{die}"):
                    return NameDouble(die)
            raise NotationError("Name a double by its number, from 1 to 6.")
        if line.isdecimal() and moment.due.kind is Decision.PLAY:
            if not 1 <= int(line) <= len(self._listed):
                raise NotationError("Type hint or moves first, then a number from that list.")
            return self._listed[int(line) - 1]
        if line.isalpha():
            raise NotationError(f"Unknown command {quoted(line)}: type help for the list.")
        return moment.parse_play(line, self.narrator.numbering)

    def _repeat_prompt(self) -> None:
        self.narrator.say(self.narrator.prompt(self.match.moment))

    def _hint(self) -> None:
        moment = self.match.moment
        match moment.due.kind:
            case Decision.PLAY:
                ranked = self.hint_engine.rank(moment)[:HINT_COUNT]
                self._listed = [row.play for row in ranked]
                self.narrator.show_ranking(moment, ranked)
            case Decision.NAME_DOUBLE:
                self.narrator.show_ranking(moment, self.hint_engine.rank_doubles(moment))
            case Decision.ROLL | Decision.TAKE:
                self.narrator.show_cube(self.hint_engine.cube(moment))
            case _:
                self.narrator.say(f"  The engine would {self.hint_engine.choose(moment)}.")

    def _list_plays(self) -> None:
        moment = self.match.moment
        self._listed = list(moment.legal_plays)
        for number, play in enumerate(self._listed, 1):
            self.narrator.say(f"{number:3}. {self.narrator.notation(moment, play)}")
        if not self._listed:
            self._repeat_prompt()

    def _show_ids(self) -> None:
        moment = self.match.moment
        self.narrator.say(f"  {moment.position}\n  {nardi_id(moment)}")
        if fits_backgammon_ids(moment.rules):
            self.narrator.say(f"  {xgid(moment)}")

    def _resignation(self, points: str) -> Resign:
        moment = self.match.moment
        if points and not points.isdecimal():
            raise NotationError("Give the points as a number, such as resign 2.")
        return Resign(moment.due.player, int(points or 1))

    def _undo(self) -> None:
        if not self._decided_at:
            raise IllegalActionError("There is no decision to take back.")
        for _ in range(len(self.match.actions) - self._decided_at.pop()):
            action = self.match.pop()
            if isinstance(action, Roll) and action.dice:
                self._undone_throws.append(action.dice)

    def _quit(self) -> None:
        raise EOFError

    def _save(self, path: Path) -> None:
        if os.path.exists(path) and path != self.save_path:  # noqa: PTH110 (it never raises)
            raise NardiError(f"{path} exists already: choose another name.")
        self._write(path)
        self.save_path = path
        self.narrator.say(f"Saved as {path}, which is kept up to date from now on.")

    def _autosave(self) -> None:
        if self.save_path:
            self._write(self.save_path)

    def _write(self, path: Path) -> None:
        text = write_match(self.match, path.name)
        try:
            with atomic_write(path) as file:
                file.write(text.encode())
        except OSError as error:
            raise NardiError(f"cannot write {path}: {error.strerror}") from None
