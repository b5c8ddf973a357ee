"""Each sentence about long nardi's relatives, in a position worked out from the rules.

My p is the opponent's p ± 12, so the opposing head stands on my 12. A checker on 1 cannot move
while others are out, which is how these positions keep to one or two that can.
"""

import pytest
from support.moments import at, due, plays, then

from nardi import Ending, Moment, NameDouble, Result, explain, load_rules

START = "24:15 / 24:15"
# The runner plays 6s to 18 and is stopped by the opposing head: one 6 of 6-6.
ONE_SIX = "24 1:14 / 24:13 21 20"
# The runner may play a 6 to 18, but neither 19 nor 13 is open for the 5.
NO_FIVE = "24 1:14 / 24:12 21 7 1"
# The runner's 4 and 3, to 20 and 21, are both held.
NO_MATADOR = "24 1:14 / 24:13 9 8"
# Enough free checkers for 5-5 and 6-6 in full.
FREE = "23:5 22:5 21:5 / 6:15"


class TestHandover:
    def test_an_unplayable_die_goes_to_the_opponent(self):
        assert due(then(at("handover", NO_FIVE, "6-5"), "24/18")) == "1 play 5 handed_over"

    def test_a_whole_unplayable_roll_goes_over(self):
        assert due(then(at("handover", NO_MATADOR, "4-3"), "")) == "1 play 43 handed_over"

    def test_the_opponent_must_play_it_with_their_own_checkers_and_then_rolls(self):
        handed = then(at("handover", NO_FIVE, "6-5"), "24/18")
        assert plays(handed) == {"24/19", "21/16", "7/2"}
        assert handed.legal_actions == handed.legal_plays
        assert due(then(handed, "21/16")) == "1 roll"

    def test_a_double_earns_no_extra_roll(self):
        assert due(then(at("handover", START, "5-5"), "24/4")) == "1 roll"

    def test_in_plain_long_nardi_the_die_is_lost(self):
        assert due(then(at("long", NO_FIVE, "6-5"), "24/18")) == "1 roll"


class TestKush:
    @pytest.mark.parametrize("variant", ["kush", "matador", "gulbar"])
    def test_all_four_dice_of_a_double_earn_another_roll(self, variant):
        assert due(then(at(variant, START, "5-5"), "24/4")) == "0 roll extra_roll"

    def test_an_ordinary_roll_does_not(self):
        assert due(then(at("kush", START, "6-5"), "24/13")) == "1 roll"

    @pytest.mark.parametrize("variant", ["kush", "matador", "gulbar"])
    def test_the_opponent_plays_what_is_left_of_a_double_and_then_rolls(self, variant):
        handed = then(at(variant, ONE_SIX, "6-6"), "24/18")
        assert due(handed) == "1 play 666 handed_over"
        assert due(then(handed, "21/9 20/14")) == "1 roll"

    @pytest.mark.parametrize("variant", ["kush", "matador"])
    def test_other_unplayable_dice_are_lost(self, variant):
        assert due(then(at(variant, NO_FIVE, "6-5"), "24/18")) == "1 roll"

    def test_handing_over_every_die_as_well_gives_gulbar(self):
        assert load_rules("kush", handover="all") == load_rules("gulbar")
        assert due(then(at("gulbar", NO_FIVE, "6-5"), "24/18")) == "1 play 5 handed_over"


class TestHandedOverDice:
    def test_what_the_receiver_cannot_play_is_lost(self):
        # Black may take one checker from the head, and it stops on 18, as White's did.
        handed = then(at("gulbar", "24:15 / 24:14 1", "6-6"), "24/18(2)")
        assert due(handed) == "1 play 66 handed_over"
        assert plays(handed) == {"24/18"}
        assert due(then(handed, "24/18")) == "1 roll"

    def test_finishing_all_four_earns_no_extra_roll(self):
        handed = then(at("kush", "18 1:14 / 24:11 21:4", "6-6"), "")
        assert due(handed) == "1 play 6666 handed_over"
        own_roll = then(handed, "21/15(4)")
        assert due(own_roll) == "1 roll"
        assert due(then(own_roll, (2, 1), "24/21")) == "0 roll"


class TestMatador:
    def test_after_4_3_the_player_names_a_double_plays_it_and_rolls_again(self):
        naming = then(at("matador", START, "4-3"), "24/17")
        assert due(naming) == "0 name_double matador"
        named = then(naming, NameDouble(2))
        assert due(named) == "0 play 2222 matador"
        assert due(then(named, "17/9")) == "0 roll extra_roll"

    def test_4_3_is_an_ordinary_roll_in_kush(self):
        assert due(then(at("kush", START, "4-3"), "24/17")) == "1 roll"

    def test_one_that_cannot_be_played_in_full_ends_there(self):
        # 24/20 is open, but 21 and 17 are not.
        assert due(then(at("matador", "24 1:14 / 24:13 9 5", "4-3"), "24/20")) == "1 roll"
        assert due(then(at("matador", NO_MATADOR, "4-3"), "")) == "1 roll"

    def test_any_double_may_be_named_and_an_unplayable_one_goes_to_the_opponent(self):
        naming = then(at("matador", "24 1:14 / 24:15", "4-3"), "24/17")
        assert naming.legal_actions == tuple(map(NameDouble, range(1, 7)))
        fives = then(naming, NameDouble(5))  # 17 to 12 is the opposing head
        assert plays(fives) == set()
        assert due(then(fives, "")) == "1 play 5555 handed_over"

    def test_a_handed_over_4_3_is_no_matador(self):
        handed = then(at("matador", NO_MATADOR, "4-3", handover="all"), "")
        assert due(then(handed, "24/17")) == "1 roll"


class TestCrossed:
    @pytest.mark.parametrize("variant", ["crossed", "crossed-kush"])
    def test_all_start_on_the_first_point_of_the_opposing_home(self, variant):
        start = Moment.start(variant)
        assert str(start.position) == "18:15 / 18:15"
        assert start.rules.opposing_point(18) == 6

    def test_that_point_is_the_head(self):
        assert plays(at("crossed", "18:15 / 18:15", "2-1")) == {"18/15"}
        assert plays(at("crossed", "18:15 / 18:15", "6-6")) == {"18/12(2)"}

    def test_only_crossed_kush_rolls_again_and_hands_over(self):
        assert due(then(at("crossed", "18:15 / 18:15", "2-2"), "18/10")) == "1 roll"
        kush = at("crossed-kush", "18:15 / 18:15")
        assert due(then(kush, (2, 2), "18/10")) == "0 roll extra_roll"
        assert due(then(kush, (6, 6), "18/12(2)")) == "1 play 66 handed_over"

    def test_there_is_no_koks(self):
        end = then(at("crossed", "1 / 18:15", "2-1", scoring="amateur"), "1/off")
        assert end.result == Result(0, 2, Ending.MARS)
        assert "Koks" not in " ".join(map(str, explain(end.rules)))


class TestLadder:
    @pytest.mark.parametrize("variant", ["crazy-gulbar", "crazy", "gul-bara"])
    def test_a_double_is_followed_by_every_higher_one(self, variant):
        fours = at(variant, FREE, "4-4")
        assert due(fours) == "0 play 4444 ladder"
        fives = then(fours, "23/19(4)")
        assert due(fives) == "0 play 5555 ladder"
        assert due(then(fives, "22/17(4)")) == "0 play 6666 ladder"

    @pytest.mark.parametrize(
        ("variant", "expected"),
        [("crazy-gulbar", "0 roll extra_roll"), ("crazy", "1 roll"), ("gul-bara", "1 roll")],
    )
    def test_only_crazy_gulbar_rolls_again_after_it(self, variant, expected):
        assert due(then(at(variant, FREE, "5-5"), "22/17(4)", "23/17(4)")) == expected

    def test_gulbar_has_none(self):
        assert due(then(at("gulbar", FREE, "5-5"), "22/17(4)")) == "0 roll extra_roll"

    @pytest.mark.parametrize("variant", ["crazy-gulbar", "crazy", "gul-bara"])
    def test_it_stops_at_the_first_unplayable_die_and_the_rest_goes_over(self, variant):
        # The runner's 4s end on 16, before the opposing head; its 5s would have been playable.
        handed = then(at(variant, "24 1:14 / 24:3 23:12", "4-4"), "24/16")
        assert due(handed) == "1 play 44 handed_over"
        fives = then(handed, "23/19(2)")
        assert due(fives) == "1 play 5555 handed_over"
        sixes = then(fives, "23/18(4)")
        assert due(sixes) == "1 play 6666 handed_over"
        assert due(then(sixes, "23/17(4)")) == "1 roll"

    def test_the_receiver_loses_the_rest_of_a_ladder_at_their_first_unplayable_die(self):
        # My 17 faces the opposing head, so all four 5s go over. The receiver can play just 24/19:
        # its 14 and 13 are my 2 and 1. Its 6s, though playable, are never reached.
        handed = then(at("crazy", "17 2 1:13 / 24 18 1:13", "5-5"), "")
        assert (due(handed), plays(handed)) == ("1 play 5555 handed_over", {"24/19"})
        assert due(then(handed, "24/19")) == "1 roll"

    def test_using_as_many_dice_as_possible_is_judged_rung_by_rung(self):
        # 23/18(4) leaves no 6 at all, as 18 faces the opposing head. 23/3 would leave three.
        fives = at("crazy", "23:4 1:11 / 24:15", "5-5")
        assert {"23/18(4)", "23/3"} <= plays(fives)
        assert plays(then(fives, "23/18(4)")) == set()
        assert plays(then(fives, "23/3"))

    @pytest.mark.parametrize(
        ("variant", "expected"),
        [("crazy-gulbar", "0 roll extra_roll"), ("crazy", "1 roll"), ("gul-bara", "1 roll")],
    )
    def test_with_every_checker_home_a_double_is_four_dice(self, variant, expected):
        twos = at(variant, "6:10 2:5 / 6:15", "2-2")
        assert not twos.due.ladder
        assert due(then(twos, "2/off(4)")) == expected

    def test_it_stops_when_the_last_checker_comes_home(self):
        assert due(then(at("crazy-gulbar", "10 6:14 / 6:15", "1-1"), "10/6")) == "0 roll extra_roll"

    def test_a_house_may_climb_on_at_home(self):
        twos = at("crazy-gulbar", "6:10 2:5 / 6:15", "2-2", ladder_at_home=True)
        assert due(then(twos, "2/off(4)")) == "0 play 3333 ladder"


class TestHeadCountsAfresh:
    def test_for_an_extra_roll(self):
        assert "24/21" in plays(then(at("kush", START, "5-5"), "24/4", (2, 1)))

    def test_for_every_rung(self):
        twos = then(at("crazy", START, "1-1"), "24/20")
        assert {play.after.mover[24] for play in twos.legal_plays} == {13}

    def test_for_the_named_double(self):
        ones = then(at("matador", START, "4-3"), "24/17", NameDouble(1))
        assert {play.after.mover[24] for play in ones.legal_plays} == {13, 14}

    def test_for_handed_over_dice_and_the_roll_after_them(self):
        own_roll = then(at("handover", NO_FIVE, "6-5"), "24/18", "24/19", (2, 1))
        assert {play.after.mover[24] for play in own_roll.legal_plays} == {10, 11}

    def test_for_each_rung_of_a_handed_over_ladder(self):
        fives = then(at("crazy", "17 1:14 / 24:7 21:8", "5-5"), "")
        assert {play.after.mover[24] for play in fives.legal_plays} == {6, 7}
        sixes = then(fives, "24/19 21/16(3)")
        assert {play.after.mover[24] for play in sixes.legal_plays} == {5, 6}


class TestCrazy:
    def test_any_unplayable_die_is_handed_over(self):
        assert due(then(at("crazy", NO_FIVE, "6-5"), "24/18")) == "1 play 5 handed_over"

    def test_a_checker_that_is_home_does_not_move_again(self):
        assert plays(at("crazy", "10 6:14 / 6:15", "2-1")) == {"10/7"}
        assert plays(at("crazy", "7 6:14 / 6:15", "2-1")) == {"7/5"}

    def test_it_bears_off_by_its_exact_number_only(self):
        assert plays(at("crazy", "5 3 / 6:15", "6-3")) == {"3/off"}
        assert plays(at("crazy", "5 3 / 6:15", "6-2")) == set()


class TestGulBara:
    def test_there_is_no_head_rule(self):
        assert "24/19(4)" in plays(at("gul-bara", START, "5-5"))

    def test_there_is_no_block_rule(self):
        assert "13/6" in plays(at("gul-bara", "24:8 13 11:2 10 9 8 7 / 24:15", "4-3"))

    def test_doubles_are_ladders_from_a_players_own_fourth_roll(self):
        moment = then(Moment.start("gul-bara"), (2, 1))
        for _ in range(6):
            moment = then(moment, (1, 1))
            assert not moment.due.ladder
            moment = then(moment, "24/23(4)" if moment.position.mover[24] > 3 else "23/22(4)")
        assert due(then(moment, (1, 1))) == "0 play 1111 ladder"

    def test_what_is_left_of_an_early_double_or_a_plain_roll_is_lost(self):
        assert due(then(at("gul-bara", ONE_SIX, "6-6", rolls=(2, 2)), "24/18")) == "1 roll"
        assert due(then(at("gul-bara", NO_FIVE, "6-5"), "24/18")) == "1 roll"

    def test_in_some_houses_what_is_left_of_a_ladder_is_lost(self):
        assert due(then(at("gul-bara", ONE_SIX, "6-6"), "24/18")) == "1 play 666 handed_over"
        assert due(then(at("gul-bara", ONE_SIX, "6-6", handover="none"), "24/18")) == "1 roll"


class TestKhachapuri:
    def test_it_starts_with_four_on_the_head_and_eleven_home(self):
        assert str(Moment.start("khachapuri").position) == "24:4 6:11 / 24:4 6:11"

    def test_there_is_no_head_rule(self):
        assert "24/19(4)" in plays(at("khachapuri", "24:4 6:11 / 24:4 6:11", "5-5"))

    @pytest.mark.parametrize(("loser", "points"), [("3", 1), ("6:5 2:2", 7), ("24:4 6:11", 15)])
    def test_the_winner_scores_each_checker_not_borne_off(self, loser, points):
        end = then(at("khachapuri", f"1 / {loser}", "2-1"), "1/off")
        assert end.result == Result(0, points, Ending.MARGIN)


@pytest.mark.parametrize("other", ["3", "24:15"])
def test_in_giveaway_the_first_to_bear_off_loses_one_point(other):
    assert then(at("giveaway", f"1 / {other}", "2-1"), "1/off").result == Result(
        1, 1, Ending.SINGLE
    )


def test_if_neither_side_can_ever_move_again_the_game_is_drawn():
    # In crazy, each home is frozen and full, and each last checker waits right behind the other's.
    locked = "19 6:9 5 4 3 2 1 / 19 6:9 5 4 3 2 1"
    assert at("crazy", locked, block_check="none").result == Result(None, 0.5, Ending.DRAW)
    one_step_before = at("crazy", "22 6:9 5 4 3 2 1 / 19 6:9 5 4 3 2 1", "2-1", block_check="none")
    assert then(one_step_before, "22/19").result == Result(None, 0.5, Ending.DRAW)
