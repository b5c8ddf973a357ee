import re
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from benchmarks._gnubg import Gnubg
from nardi.cli.main import run
from nardi.engine.engine import Engine
from nardi.formats.ids.fibs import after_steps, board_line, read_board
from nardi.formats.ids.gnubg_id import gnubg_id
from nardi.formats.ids.reading import read_moment
from nardi.game.position import Position
from nardi.game.rules.files import load_rules
from nardi.game.scoring.cube import Cube
from nardi.game.state.moment import Moment
from nardi.interop.external import ExternalServer, moment_of

RULES = load_rules("backgammon")
START = Position.start(RULES)
LOPSIDED = "bar 24 13:4 8:3 6:5 / bar:2 24:2 13:4 8:3 6:3"


class Recorder(ExternalServer):
    def __init__(self, rules):
        super().__init__(("127.0.0.1", 0), Engine(rules, "expert"))
        self.talk, self.script = [], []

    def reply(self, line):
        self.talk.append((line, self.script.pop(0) if self.script else super().reply(line)))
        return self.talk[-1][1]


@contextmanager
def serving(rules=RULES):
    with Recorder(rules) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def type_in(gnubg, *commands):
    """As at its prompt, where the computer's turns follow each command."""
    for command in commands:
        gnubg.command(command)
        gnubg.call("nextturn")


def test_a_bad_line_gets_an_error_and_the_connection_goes_on():
    good = board_line(START.mover, START.opponent, (3, 1))
    questions = {
        "hello": "Error: 'hello' is not a board line",
        good.replace(":3:1:3:1:", ":7:1:7:1:"): "Error: .*7",
        good.replace(":0:5:0:3:", ":0:6:0:3:"): "Error: a side has 16 checkers",
        good.replace(":3:1:3:1:1:", ":3:1:3:1:3:"): "Error: .*cube",
        good.replace("mover", "Ара: the mover"): "(8/5 6/5|6/5 8/5)$",
        "x" * 5000: "Error: a line is shorter",
    }
    with serving() as server, socket.create_connection(server.server_address) as link:
        answers = link.makefile(encoding="utf-8")
        for question, expected in questions.items():
            link.sendall(question.encode() + b"\r\n\0")
            assert re.match(expected, answers.readline())


@pytest.mark.parametrize("address", ["localhost", "localhost:http", "127.0.0.1:70000", ""])
def test_a_bad_address_is_refused(address, capsys):
    assert run(["external", address]) == 2
    assert "cannot read the address" in capsys.readouterr().err


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        assert run(["external", address]) == 2
    assert f"cannot listen on {address}" in capsys.readouterr().err


@pytest.mark.needs("gnubg")
class TestWithGnubg:
    @pytest.mark.parametrize("seat", [0, 1])
    @pytest.mark.parametrize(
        "facts",
        [
            {"dice": (5, 2), "cube": Cube(4, 1)},
            {"cube": Cube(2, 0), "match_length": 9, "score": (2, 3)},
            {"doubled": True, "cube": Cube(2, 0), "match_length": 9, "score": (2, 3)},
            {"doubled": True},
            {"dice": (3, 3), "match_length": 7, "score": (6, 3), "crawford": True},
            {"match_length": 7, "score": (3, 6)},
        ],
        ids=str,
    )
    def test_its_line_is_read_as_the_moment_on_its_board(self, seat, facts):
        ours = Moment.from_position(RULES, LOPSIDED, **facts)
        owner = None if ours.cube.owner is None else ours.cube.owner ^ seat
        seated = {"cube": Cube(ours.cube.value, owner), "score": ours.score[:: 1 - 2 * seat]}
        theirs = Moment.from_position(
            RULES, LOPSIDED, **facts | seated | {"player": seat, "doubled": False}
        )
        board, match = gnubg_id(theirs).split(":")
        with serving() as server, Gnubg() as gnubg:
            type_in(gnubg, "set player 0 human", "set automatic roll off", "new game")
            gnubg.command(f"set matchid {match}")
            gnubg.command(f"set board {board}")
            asked = gnubg.call("posinfo")["turn"] ^ ours.doubled
            port = server.server_address[1]
            gnubg.command(f"set player {asked} external 127.0.0.1:{port}")
            type_in(gnubg, "double" if ours.doubled else "play")
        assert moment_of(read_board(server.talk[0][0]), RULES) == ours

    @pytest.mark.parametrize("seat", [0, 1])
    def test_a_beaver_is_taken(self, seat):
        with serving() as server, Gnubg() as gnubg:
            type_in(
                gnubg,
                "set player 0 human",
                "set automatic roll off",
                "new game",
                f"set turn {seat}",
            )
            gnubg.command(f"set player {seat} external 127.0.0.1:{server.server_address[1]}")
            server.script = ["double"]
            type_in(gnubg, "play", "beaver")
            assert [answer for _, answer in server.talk[:2]] == ["double", "take"]
            assert read_board(server.talk[1][0]).may_double == (False, True)
            assert gnubg.call("cubeinfo")["cube"] == 4

    @pytest.mark.parametrize("seat", [0, 1])
    def test_it_plays_a_seven_point_match_against_the_command(self, seat):
        command = [sys.executable, "-m", "nardi", "external", "127.0.0.1:0", "--level", "expert"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as nardi:
            try:
                advice = next(line for line in nardi.stderr if "set player" in line)
                games = play_match(seat, advice.split()[-1])
            finally:
                nardi.terminate()
        scores = [0, 0]
        for game in games:
            scores["XO".index(game["info"]["winner"])] += game["info"]["points-won"]
        ours = [move for game in games for move in game["game"] if move["player"] == "XO"[seat]]
        assert max(scores) >= 7 > min(scores)
        assert {"double", "take", "drop"} & {move["action"] for move in ours}
        # GNU Backgammon makes whatever play it is sent, so hold its record to the rules here.
        plays = [move for move in ours if move["action"] == "move"]
        assert len(plays) > 20
        for play in plays:
            moment = read_moment(play["board"], RULES, play["dice"])
            after = after_steps(moment.position, play.get("move", ()))
            assert after in [action.after for action in moment.legal_actions]


def play_match(seat, address):
    with Gnubg() as gnubg:
        type_in(
            gnubg,
            "set seed 7",
            f"set player {1 - seat} gnubg",
            f"set player {1 - seat} chequerplay evaluation plies 0",
            f"set player {1 - seat} cubedecision evaluation plies 0",
            f"set player {seat} external {address}",
            "set automatic game on",
            "new match 7",
        )
        # After an answer that it cannot read it would hand the seat to a human, and stop.
        assert "external" in gnubg.command("show player")
        return gnubg.call("match", 0, 1, 0, 0)["games"]
