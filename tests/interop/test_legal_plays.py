import pytest

from benchmarks.legal_plays import disagreements, played_positions
from nardi.game.sides import BAR, HOME, rearmost


@pytest.mark.needs("gnubg")
def test_backgammon_has_the_legal_plays_that_gnu_backgammon_finds():
    moments = played_positions(600, seed=2)
    assert sum(moment.position.mover[BAR] > 0 for moment in moments) > 50
    assert sum(rearmost(moment.position.mover) <= HOME for moment in moments) > 50
    assert disagreements(moments, processes=4) == []
