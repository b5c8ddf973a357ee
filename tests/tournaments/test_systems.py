"""Each system, the tie-breaks and the ratings, on cases that can be checked by hand."""

import pytest
from support.evenings import beat, match_of, play_round, tournament_of

from nardi.errors import NardiError
from nardi.tournaments import director
from nardi.tournaments.facts import Entrant, Result
from nardi.tournaments.ratings import RatedMatch, Ratings, winning_chance
from nardi.tournaments.standings import points_of, standings


def last_round(tournament):
    return [pairing.players for pairing in tournament.rounds[-1].pairings]


def order(tournament):
    return [row.entrant for row in standings(tournament)]


def finish(tournament, winner=min):
    while director.status(tournament) != "finished":
        play_round(tournament, winner)
    return tournament


def test_a_knockout_gives_the_byes_to_the_first_seeds_and_keeps_them_apart():
    tournament = director.pair_round(tournament_of("knockout", 6))
    assert last_round(tournament) == [(1,), (4, 5), (2,), (3, 6)]


def test_the_consolation_gives_everybody_a_second_match_and_decides_third_place():
    tournament = finish(tournament_of("knockout", 8, consolation=True))
    assert len(tournament.rounds) == 4
    assert all(row.wins + row.losses >= 2 for row in standings(tournament))
    assert order(tournament)[:4] == [1, 2, 3, 4]


def test_a_correction_puts_the_right_player_into_the_next_round_of_a_knockout():
    tournament = tournament_of("knockout", 4)
    play_round(tournament), play_round(tournament)
    beat(tournament, 4, 1)
    assert last_round(tournament) == [(4, 2)] and director.status(tournament) == "playing"
    beat(tournament, 4, 2)
    assert order(tournament)[:2] == [4, 2]


def test_a_latecomer_takes_a_bye_or_the_place_of_a_no_show_but_no_other():
    tournament = director.pair_round(tournament_of("knockout", 3))
    late = director.enter(tournament, Entrant("late"))
    assert last_round(tournament) == [(1, late), (2, 3)]
    with pytest.raises(NardiError, match="no free place"):
        director.enter(tournament, Entrant("later"))
    director.enter_result(tournament, match_of(tournament, 2).id, Result(0, walkover=True))
    later = director.enter(tournament, Entrant("later"))
    assert last_round(tournament) == [(1, late), (2, later)]


def test_a_knockout_match_cannot_be_drawn():
    tournament = director.pair_round(tournament_of("knockout", 2))
    with pytest.raises(NardiError, match="needs a winner"):
        director.enter_result(tournament, match_of(tournament, 1).id, Result(None))


@pytest.mark.parametrize(("players", "rounds"), [(2, 1), (5, 5), (6, 5), (9, 9), (12, 11)])
def test_a_round_robin_takes_no_more_rounds_than_it_must(players, rounds):
    tournament = tournament_of("round_robin", players)
    assert director.total_rounds(tournament) == len(finish(tournament).rounds) == rounds
    assert list(points_of(tournament).values()) == [rounds - index for index in range(players)]


def test_a_latecomer_in_a_round_robin_gains_nothing_and_costs_nobody_a_point():
    tournament = tournament_of("round_robin", 4)
    play_round(tournament)
    director.enter(tournament, Entrant("late"))
    assert list(points_of(finish(tournament)).values()) == [5, 4, 3, 2, 1]


def test_swiss_pairs_equal_scores_and_gives_the_bye_to_the_lowest():
    for players in (7, 16, 101):
        tournament = tournament_of("swiss", players)
        play_round(tournament)
        points = points_of(tournament)
        pairs = last_round(director.pair_round(tournament))
        assert sum(points[each[0]] != points[each[-1]] for each in pairs) <= 1
        assert all(points[each[0]] == 0 for each in pairs if len(each) == 1)


def test_a_latecomer_in_a_swiss_plays_the_bye_at_once_or_else_is_spared_the_next():
    tournament = director.pair_round(tournament_of("swiss", 3))
    [resting] = last_round(tournament)[-1]
    late = director.enter(tournament, Entrant("late"))
    director.seat_latecomer(tournament, late)
    assert last_round(tournament)[-1] == (resting, late) and points_of(tournament)[resting] == 0
    for seed in range(10):
        tournament = tournament_of("swiss", 4, seed)
        play_round(tournament)
        late = director.enter(tournament, Entrant("late"))
        assert (late,) not in last_round(director.pair_round(tournament))


def test_a_no_show_is_withdrawn_until_the_result_is_corrected():
    tournament = director.pair_round(tournament_of("swiss", 4))
    pairing = match_of(tournament, 1)
    director.enter_result(tournament, pairing.id, Result(0, walkover=True))
    assert pairing.players[1] not in tournament.active
    director.enter_result(tournament, pairing.id, None)
    assert len(tournament.active) == 4 and pairing.result is None


def test_a_withdrawal_loses_the_open_match_and_can_be_undone():
    tournament = director.pair_round(tournament_of("swiss", 4))
    pairing = match_of(tournament, 1)
    director.withdraw(tournament, pairing.players[0])
    assert pairing.result == Result(1, walkover=True)
    director.bring_back(tournament, pairing.players[0])
    assert pairing.result is None


def test_the_tie_breaks_are_as_stated():
    tournament = finish(tournament_of("round_robin", 4))
    beat(tournament, 4, 1)
    director.enter_result(tournament, match_of(tournament, 2, 3).id, Result(None))
    rows = {row.entrant: row for row in standings(tournament)}
    assert [rows[each].points for each in (1, 2, 3, 4)] == [2, 1.5, 1.5, 1]
    assert [rows[each].buchholz for each in (1, 2, 4)] == [4, 4.5, 5]
    assert [rows[each].sonneborn_berger for each in (1, 2, 4)] == [3, 1.75, 2]
    assert [rows[each].by_lot for each in (1, 2, 3, 4)] == [False, True, True, False]
    beat(tournament, 3, 2)
    assert order(tournament) == [1, 3, 2, 4]  # 1 beat 3, and 2 beat 4


def test_ratings_follow_the_fibs_formula():
    first = Ratings([RatedMatch("m", "a", "b", 0, 1)]).players
    assert (first["a"].value, first["b"].value) == pytest.approx((1509.98, 1490.02))
    assert winning_chance(100, 9) == pytest.approx(1 - 1 / (10 ** (100 * 3 / 2000) + 1))
    drawn = [RatedMatch(str(number), "a", "b", None, 100) for number in range(4)]
    seasoned = Ratings([*drawn, RatedMatch("m", "a", "b", 1, 9)])
    assert seasoned.changes["m", "b"] == pytest.approx((1506, 4 * 3 * 0.5))
    assert seasoned.players["a"].experience == 409
