import shlex
import sys

import numpy as np
import pytest

from benchmarks._gnubg import MONEY, Gnubg, board, context
from benchmarks.legal_plays import played_positions
from nardi.arena.duel import duel
from nardi.arena.programs import open_command, open_gnubg
from nardi.errors import NardiError
from nardi.formats.ids.fibs import after_steps
from nardi.game.rules.files import load_rules
from nardi.game.state.moment import Moment

BACKGAMMON = load_rules("backgammon")

FIRST_LEGAL_PLAY = """
import sys
from nardi import Moment
for line in sys.stdin:
    position, dice = line.rstrip().split("\\t")
    play = Moment.from_position("long", position, dice).legal_plays[0]
    print(play.after, end="\\r\\n", flush=True)
"""


def python(source):
    return [sys.executable, "-c", source]


def command(source):
    return "cmd:" + shlex.join(python(source))


def test_a_program_plays_whole_games():
    result = duel(load_rules("long"), "heuristic", command(FIRST_LEGAL_PLAY), 8)
    assert result.games == 8
    assert result.ppg > 1


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("print(input().split('\\t')[0])", r"answered '24:2 .* to 24:2 .* with \d-\d: .* illegal"),
        ("input(); print('hello')", "answered 'hello' to .*cannot read the position"),
        ("input(); print('24:16 / 24:2')", "16 checkers"),
        ("input(); raise SystemExit('no weights')", "ended with status 1 .*'no weights'"),
        ("pass", "ended with status 0"),
        ("while True: print('x' * 9999, end='')", "answered 'xxx"),
    ],
)
def test_a_faulty_program_ends_the_duel_with_the_cause(source, cause):
    with pytest.raises(NardiError, match=cause) as caught:
        duel(BACKGAMMON, command(source), "random", 2)
    assert "\n" not in str(caught.value)


def test_a_silent_program_is_given_up_on_and_ended(monkeypatch):
    monkeypatch.setattr("nardi.arena.line_process.ANSWER_SECONDS", 0.3)
    states = Moment.from_position(BACKGAMMON, "24:2 13:5 / 24:2 13:5", "3-1").state
    with (
        pytest.raises(NardiError, match="does it flush"),
        open_command(python("import time; time.sleep(3600)"), BACKGAMMON) as player,
    ):
        player(states)
    assert player.program.process.returncode is not None


def test_a_program_is_asked_to_name_a_double_and_to_play_what_is_handed_over():
    rules = load_rules("matador")
    matador = Moment.from_position(rules, "24:14 20 / 24:14 20", "4-3")
    naming = matador.after(matador.legal_plays[0]).state
    # The last checker plays 18/15 and is stopped by the other head, which leaves three threes.
    kush = Moment.from_position(rules, "18 / 24:13 23 20", "3-3")
    handed = kush.after(kush.legal_plays[0]).state
    answers = {"name": "5", "3x3": "24:12 23 15 20 / 15"}
    source = f"while True: print({answers}[input().split()[-1]], flush=True)"
    with open_command(python(source), rules) as player:
        named, played = player(np.concatenate([naming, handed]))
    assert (named["die"], named["die_count"]) == (5, 4)
    assert played["mover"][15] == 1


@pytest.mark.needs("gnubg")
class TestGnubg:
    def test_it_makes_the_five_point(self):
        moment = Moment.from_position(BACKGAMMON, "24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5", "3-1")
        with open_gnubg(0, BACKGAMMON) as gnubg:
            assert gnubg(moment.state)[0] == moment.after(moment.parse_play("8/5 6/5")).state[0]
        assert gnubg.program.process.returncode == 0

    def test_it_plays_as_its_own_move_finder_does(self):
        with Gnubg() as judge:
            for plies, count in ((0, 80), (2, 12)):
                with open_gnubg(plies, BACKGAMMON) as gnubg:
                    for moment in played_positions(count * 4, seed=plies)[::4]:
                        sides = board(moment.position.mover, moment.position.opponent)
                        best = judge.call(
                            "findbestmove", sides, MONEY, context(plies), moment.dice[:2]
                        )
                        steps = zip(best[::2], best[1::2], strict=True)
                        after = gnubg(moment.state)[0]
                        expected = after_steps(moment.position, steps)
                        if tuple(after["opponent"]) != expected.mover:
                            # In a decided game its two interfaces break a tie differently.
                            made = board(after["mover"].tolist(), after["opponent"].tolist())
                            found = board(expected.opponent, expected.mover)
                            verdict = judge.call("evaluate", made, MONEY, context(plies))
                            assert verdict == judge.call("evaluate", found, MONEY, context(plies))
                            assert verdict[0] in (0, 1)

    def test_it_crushes_random_play(self):
        assert duel(BACKGAMMON, "gnubg:0", "random", 40).ppg > 2

    @pytest.mark.parametrize("variant", ["long", "hypergammon"])
    def test_it_is_not_asked_to_play_what_it_does_not_know(self, variant):
        with pytest.raises(NardiError, match=f"cannot play {variant}"):
            duel(load_rules(variant), "gnubg:0", "random", 2)
