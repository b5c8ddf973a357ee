import json
import os
import shlex
import signal
import subprocess
import sys
import time

import pytest

from nardi.cli.main import run


def figures(capsys, *words):
    assert run(["duel", *words, "--json", "--seed", "1"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_figures_are_those_of_the_first_player(capsys):
    won = figures(capsys, "heuristic", "random", "--variant", "long", "--games", "40")
    lost = figures(capsys, "random", "heuristic", "--variant", "long", "--games", "40")
    assert won["games"] == 40 and won["games_per_second"] > 0
    assert won["ppg"] > 1 > won["ci95"] > 0 and lost["ppg"] < -1


def test_a_level_plays_the_same_games_in_one_process_and_in_two(capsys):
    words = "casual", "expert", "--variant", "hypergammon", "--games", "40", "--luck"
    alone, shared = (figures(capsys, *words, "--jobs", jobs) for jobs in "12")
    assert alone | {"games_per_second": 0} == shared | {"games_per_second": 0}


def test_the_report_shows_the_raw_figure_beside_the_adjusted_one(capsys):
    assert run(["duel", "expert", "expert", "--games", "4", "--luck", "--seed", "3"]) == 0
    assert capsys.readouterr().out.splitlines()[:3] == [
        "expert against expert, backgammon, seed 3",
        "Points a game: +0.000 ± 0.000 (95%)",
        "Less the luck: +0.000 ± 0.000 (95%)",
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["random", "randon"], "did you mean random"),
        (["random", "random", "--games", "0"], "from 1 to"),
        (["random", "random", "--games", "10" * 9], "from 1 to"),
        (["random", "cmd:false", "--jobs", "2"], "ended with status 1"),
    ],
)
def test_bad_input_is_one_line(words, cause, capsys):
    assert run(["duel", *words]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err


def test_ctrl_c_stops_the_duel_and_the_program_that_it_waits_for(tmp_path):
    note = tmp_path / "pid"
    source = "import os, sys, time; input(); "
    source += "print(os.getpid(), file=open(sys.argv[1], 'w')); time.sleep(999)"
    player = "cmd:" + shlex.join([sys.executable, "-c", source, str(note)])
    with subprocess.Popen(
        [sys.executable, "-m", "nardi", "duel", player, "random", "--games", "2", "--jobs", "2"],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as duel:
        while duel.poll() is None and not (note.exists() and note.read_text()):
            time.sleep(0.05)
        duel.send_signal(signal.SIGINT)
        assert "Traceback" not in duel.communicate()[1]
    assert duel.returncode == 130
    with pytest.raises(ProcessLookupError):
        os.kill(int(note.read_text()), 0)
