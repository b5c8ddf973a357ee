"""GNU Backgammon's external-player protocol: it sends a board line, and we answer with a word."""

import re
import socketserver
import threading

from nardi.engine.engine import Engine
from nardi.errors import NardiError, quoted
from nardi.formats.ids.fibs import BoardLine, read_board
from nardi.game.moves.play import Play
from nardi.game.rules.options import Rules
from nardi.game.scoring.cube import Cube
from nardi.game.sides import point_name
from nardi.game.state.actions import Beaver, Double, Pass, Roll, Take
from nardi.game.state.moment import Moment

MAX_LINE = 1024
_WORDS = {Roll: "roll", Double: "double", Take: "take", Pass: "drop", Beaver: "beaver"}
_OWNERS = {(True, False): 0, (False, True): 1}


def answer(engine: Engine, line: str) -> str:
    """`roll`, `double`, `take`, `drop`, `beaver` or a play, which is empty if there is none."""
    board = read_board(line)
    if board.doubled and not board.may_double[0]:
        return "take"  # a double has been beavered, and whoever doubled means to play on
    action = engine.choose(moment_of(board, engine.rules))
    if isinstance(action, Play):
        return " ".join(f"{point_name(s.source)}/{point_name(s.target)}" for s in action.steps)
    return _WORDS[type(action)]


def moment_of(board: BoardLine, rules: Rules) -> Moment:
    """The moment that a line describes, with the player on roll as player 0."""
    moment = Moment.from_position(
        rules,
        board.position,
        board.dice,
        cube=Cube(board.cube, _OWNERS.get(board.may_double)),
        match_length=board.match_length,
        score=board.score if board.match_length else (0, 0),
        crawford=board.crawford,
        doubled=board.doubled,
    )
    if moment.is_over:
        raise NardiError("that game is over")
    return moment


def read_address(text: str) -> tuple[str, int]:
    """`HOST:PORT`. Without a host, only this machine can connect."""
    host, _, port = text.strip().rpartition(":")
    if not re.fullmatch(r"[0-9]{1,5}", port) or int(port) > 65535:
        raise NardiError(f"cannot read the address {quoted(text)}: write it as localhost:4321")
    return host or "127.0.0.1", int(port)


class ExternalServer(socketserver.ThreadingTCPServer):
    """Any number of connections share one engine, since a line carries all that it needs."""

    allow_reuse_address = daemon_threads = True

    def __init__(self, address: tuple[str, int], engine: Engine) -> None:
        self._engine, self._thinking = engine, threading.Lock()
        try:
            super().__init__(address, _Connection)
        except (OSError, TypeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise NardiError(f"cannot listen on {address[0]}:{address[1]}: {cause}") from None

    def reply(self, line: str) -> str:
        try:
            with self._thinking:
                return answer(self._engine, line)
        except NardiError as error:
            return f"Error: {error}"


class _Connection(socketserver.StreamRequestHandler):
    server: ExternalServer
    disable_nagle_algorithm = True

    def handle(self) -> None:
        try:
            while line := self.rfile.readline(MAX_LINE):
                if len(line) == MAX_LINE:
                    self._send(f"Error: a line is shorter than {MAX_LINE} bytes")
                    return
                # GNU Backgammon sends the zero byte that ends a C string along with each line.
                if question := line.decode(errors="replace").strip("\0 \r\n"):
                    self._send(self.server.reply(question))
        except ConnectionError:
            return

    def _send(self, text: str) -> None:
        self.wfile.write(text.encode() + b"\n")
