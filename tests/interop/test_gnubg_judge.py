import pytest
from support.threads import interleaved

from benchmarks._gnubg import Gnubg

pytestmark = pytest.mark.needs("gnubg")


def test_several_threads_each_read_their_own_judge():
    def read_boards():
        with Gnubg() as gnubg:
            return {gnubg.call("positionfromid", "4HPwATDgc/ABMA") for _ in range(100)}

    side = (0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0)
    assert interleaved(read_boards) == [{(side, side)}] * 4


def test_a_judge_that_ends_is_reported():
    with Gnubg() as gnubg, pytest.raises(RuntimeError, match="GNU Backgammon ended"):
        gnubg.command("quit")
