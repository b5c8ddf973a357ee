"""What later games need of the core: pins, new rule options, and matches of several games."""

from dataclasses import dataclass

import pytest

from nardi import Forfeit, Match, Position, PositionError, Rules, RulesError, load_rules
from nardi.engine.evaluation.registry import own_network_path
from nardi.game.kernels.turns import swap_sides
from nardi.game.moves.legal import LegalPlays
from nardi.game.rules.options import later_options
from nardi.game.sides import parse_side
from nardi.game.turn.packing import Turn, as_record, pack_state, unpack_state

# One checker of each side is on the mover's 18, which is the opponent's 7.
SIDES = parse_side("24 18"), parse_side("24 7")
MOVER_PINNED = Position(*SIDES, (frozenset({18}), frozenset()))
OPPONENT_PINNED = Position(*SIDES, (frozenset(), frozenset({7})))


def test_a_state_says_who_pins_whom():
    assert str(MOVER_PINNED) == "24 18p / 24 7"
    assert str(MOVER_PINNED.swapped()) == "24 7 / 24 18p"
    assert pack_state(MOVER_PINNED, 0, Turn()) != pack_state(OPPONENT_PINNED, 0, Turn())
    for position in (MOVER_PINNED, OPPONENT_PINNED):
        record, memory = as_record(pack_state(position, 0, Turn()))
        assert unpack_state(bytes(memory))[0] == position
        swap_sides(record)
        assert unpack_state(bytes(memory))[0] == position.swapped()


def test_a_pinned_checker_stays_where_it_is():
    state = pack_state(MOVER_PINNED, 0, Turn(phase=1, dice=(2, 1)))
    plays = LegalPlays(load_rules(), state).plays
    assert [str(play.after) for play in plays] == ["21 18p / 24 7"]


def test_a_pin_is_refused_in_a_game_without_pins():
    with pytest.raises(PositionError, match="a checker is pinned, but backgammon has no pins"):
        Position.parse("24:14 18p / 24:14 7", load_rules())
    with pytest.raises(RulesError, match="no checker can be pinned here"):
        load_rules(start="24p")


@dataclass(frozen=True, kw_only=True, repr=False)
class LaterRules(Rules):
    pinning: bool = False


def test_a_new_option_changes_stored_hashes_only_where_it_is_used():
    assert later_options(LaterRules()) == []
    assert own_network_path(LaterRules()) == own_network_path(Rules())
    assert later_options(LaterRules(pinning=True)) == [("pinning", True)]
    assert own_network_path(LaterRules(pinning=True)) != own_network_path(Rules())


class Alternating(Match):
    def rules_of_game(self, index):
        return load_rules(("backgammon", "long")[index % 2])


def test_the_games_of_a_match_can_have_different_rules():
    match = Alternating(length=3)
    match.apply(Forfeit(1))
    assert (match.moment.rules.id, match.uniform_rules().id) == ("long", "backgammon")
    match.apply(Forfeit(1))
    match.apply(Forfeit(1))
    assert [game.rules.id for game in match.games] == ["backgammon", "long", "backgammon"]
    assert match.winner == 0
    with pytest.raises(RulesError, match="all have the same rules"):
        match.uniform_rules()
