"""Every system, with 2 to 64 players and whatever may happen in an evening."""

import copy
import functools
import itertools
import random
from collections import Counter

import msgspec
import pytest
from support.evenings import play_round, tournament_of

from nardi.errors import NardiError
from nardi.tournaments import director, knockout
from nardi.tournaments.facts import Entrant, Result, Tournament
from nardi.tournaments.standings import standings

BYE = 0
SYSTEMS = {
    "knockout": ("knockout", {}),
    "consolation": ("knockout", {"consolation": True}),
    "round_robin": ("round_robin", {}),
    "swiss": ("swiss", {}),
}


def any_result(tournament, chance):
    if chance.random() < 0.02:
        return Result(chance.choice([0, 1, None]), walkover=True)
    return Result(chance.choice([0, 1] * 5 + [None] * (tournament.system != "knockout")))


def mishap(tournament, chance):
    """One untidy thing. If it is refused, nothing may have changed."""
    entrant = chance.choice(list(tournament.entrants))
    matches = [pairing.id for pairing in tournament.pairings if not pairing.is_bye] or [0]
    match = chance.choice(matches)
    change, *arguments = chance.choice(
        [
            (director.enter, Entrant(f"late{tournament.last_number}")),
            (director.withdraw, entrant),
            (director.bring_back, entrant),
            (director.seat_latecomer, max(tournament.entrants)),
            (director.enter_result, match, any_result(tournament, chance)),
            (director.enter_result, match, any_result(tournament, chance)),
            (director.enter_result, match, None),
            (director.unpair_round,),
        ]
    )
    before = msgspec.json.encode(tournament)
    try:
        change(tournament, *arguments)
    except NardiError:
        assert msgspec.json.encode(tournament) == before


def meetings(tournament):
    return Counter(frozenset((*each.players, BYE)[:2]) for each in tournament.pairings)


def can_avoid_repeats(players, met):
    """By trying every way, with no use of the product's matching."""

    @functools.cache
    def can_pair(left):
        if not left:
            return True
        first, *rest = sorted(left)
        free = (other for other in rest if frozenset((first, other)) not in met)
        return any(can_pair(left - {first, other}) for other in free)

    return can_pair(frozenset([*players, *[BYE] * (len(players) % 2)]))


def pair_and_check(tournament):
    met, active = meetings(tournament), tournament.active
    director.pair_round(tournament)
    pairings = tournament.rounds[-1].pairings
    seated = [player for pairing in pairings for player in pairing.players]
    assert len(seated) == len(set(seated))
    if tournament.system == "swiss":
        assert sorted(seated) == sorted(active)
        assert sum(pairing.is_bye for pairing in pairings) == len(active) % 2
        if any(frozenset((*each.players, BYE)[:2]) in met for each in pairings):
            assert not can_avoid_repeats(active, met)


def run_evening(tournament, chance, mishaps):
    while director.status(tournament) != "finished":
        if not tournament.open_pairings:
            if len(tournament.active) < 2:
                director.enter(tournament, Entrant(f"extra{tournament.last_number}"))
                continue
            pair_and_check(tournament)
        for pairing in tournament.open_pairings:
            if mishaps and chance.random() < 3 / len(tournament.entrants):
                mishaps -= 1
                mishap(tournament, chance)
                break
            if pairing.result is None:
                # Through the director, each result takes a pass over the whole tournament.
                result = any_result(tournament, chance)
                if tournament.system == "round_robin" and not result.walkover:
                    pairing.entered = result
                else:
                    director.enter_result(tournament, pairing.id, result)


def check_knockout(tournament):
    lost = {False: set(), True: set()}
    for each, places in zip(tournament.rounds, knockout.bracket(tournament), strict=False):
        assert [one.players for one in each.pairings] == [p.players for p in places if p.players]
        for pairing in each.pairings:
            assert lost[pairing.consolation].isdisjoint(pairing.players)
            assert not pairing.consolation or lost[False].issuperset(pairing.players)
        for pairing in each.pairings:
            sides = enumerate(pairing.players)
            lost[pairing.consolation].update(
                p for side, p in sides if side != pairing.result.winner
            )
    for final in tournament.rounds[knockout.main_rounds(tournament) - 1 :][:1]:
        if (match := final.pairings[:1]) and not match[0].consolation:
            winner = match[0].result.winner
            assert winner is None or standings(tournament)[0].entrant == match[0].players[winner]


def check_round_robin(tournament):
    met = meetings(tournament)
    assert all(count == 1 for pair, count in met.items() if BYE not in pair)
    if len(tournament.active) > 1:
        assert all(frozenset(pair) in met for pair in itertools.combinations(tournament.active, 2))


@pytest.mark.parametrize("name", SYSTEMS)
def test_every_tournament_ends_with_a_full_ranking(name):
    system, settings = SYSTEMS[name]
    for seed, players in enumerate([*range(2, 65), *list(range(2, 13)) * 6]):
        chance = random.Random(f"{name} {seed}")
        tournament = tournament_of(system, players, seed, **settings)
        if system == "swiss":
            tournament.swiss_rounds = chance.choice([None, chance.randint(1, 9)])
        run_evening(tournament, chance, mishaps=chance.randint(1, 8))
        ranked = standings(tournament)
        assert [row.place for row in ranked] == list(range(1, len(tournament.entrants) + 1))
        assert {row.entrant for row in ranked} == set(tournament.entrants)
        assert not tournament.open_pairings
        if system == "knockout":
            check_knockout(tournament)
        else:
            assert [row.points for row in ranked] == sorted(
                (r.points for r in ranked), reverse=True
            )
        if system == "round_robin":
            check_round_robin(tournament)
        assert msgspec.json.decode(msgspec.json.encode(tournament), type=Tournament) == tournament


@pytest.mark.parametrize("players", range(3, 13))
def test_a_swiss_with_as_many_rounds_as_opponents_repeats_nothing(players):
    for seed in range(4):
        rounds, chance = players - 1 + players % 2, random.Random(seed)
        tournament = tournament_of("swiss", players, seed, swiss_rounds=rounds)
        for _ in range(rounds):
            play_round(tournament, chance.choice)
        assert set(meetings(tournament).values()) == {1}


def test_a_correction_that_is_taken_back_restores_the_whole_knockout():
    for seed in range(30):
        chance = random.Random(seed)
        tournament = tournament_of("knockout", chance.randint(3, 20), seed, consolation=True)
        while director.status(tournament) != "finished":
            play_round(tournament, chance.choice)
        before = copy.deepcopy(standings(tournament))
        pairing = chance.choice([each for each in tournament.pairings if not each.is_bye])
        right = pairing.result
        director.enter_result(tournament, pairing.id, Result(1 - right.winner))
        assert standings(tournament) != before
        director.enter_result(tournament, pairing.id, right)
        assert standings(tournament) == before and director.status(tournament) == "finished"
