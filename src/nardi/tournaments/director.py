"""Every change to a tournament. Each either raises NardiError and changes nothing, or is whole."""

import itertools
import random
from typing import Literal

from nardi.errors import NardiError
from nardi.i18n import Message
from nardi.tournaments import knockout, round_robin, swiss
from nardi.tournaments.facts import Entrant, Pairing, Players, Result, Round, Tournament

MAX_PLAYERS = 512
MAX_ROUND_ROBIN = 64
MAX_SWISS_ROUNDS = 30

Status = Literal["entries", "playing", "finished"]

_OVER = Message("The tournament is over.")


class TournamentFullError(NardiError):
    """A tournament that holds as many players as it may."""


class OutdatedError(NardiError):
    """A change to a pairing, entrant or round that is not, or is no longer, in the tournament."""


def total_rounds(tournament: Tournament) -> int:
    if tournament.system == "round_robin":
        return len(tournament.rounds) + round_robin.rounds_left(tournament)
    if tournament.system == "swiss":
        return swiss.total_rounds(tournament)
    return knockout.total_rounds(tournament)


def status(tournament: Tournament) -> Status:
    if not tournament.rounds:
        return "entries"
    has_more = len(tournament.rounds) < total_rounds(tournament) and len(tournament.active) > 1
    goes_on = not tournament.stopped and (has_more or tournament.open_pairings)
    return "playing" if goes_on else "finished"


def find_pairing(tournament: Tournament, pairing_id: int) -> tuple[int, Pairing]:
    """The index of its round, and the pairing."""
    for index, each in enumerate(tournament.rounds):
        for pairing in each.pairings:
            if pairing.id == pairing_id:
                return index, pairing
    raise OutdatedError(Message("That match is not in the tournament. It may have been re-paired."))


def find_entrant(tournament: Tournament, number: int) -> Entrant:
    if number not in tournament.entrants:
        raise OutdatedError(Message("That player is not in the tournament."))
    return tournament.entrants[number]


# Entrants


def why_no_entry(tournament: Tournament) -> NardiError | None:
    most = MAX_ROUND_ROBIN if tournament.system == "round_robin" else MAX_PLAYERS
    if len(tournament.entrants) >= most:
        return TournamentFullError(
            Message("This tournament is full: the limit is {most}.", most=most)
        )
    if not tournament.rounds:
        return None
    return NardiError(_OVER) if status(tournament) == "finished" else _why_no_place(tournament)


def enter(tournament: Tournament, entrant: Entrant) -> int:
    """Add an entrant, at any time that there is room, and return their number."""
    if refusal := why_no_entry(tournament):
        raise refusal
    number = tournament.next_number()
    is_late = bool(tournament.rounds)
    entrant.lot = is_late + random.Random(f"{tournament.seed} {number}").random()
    tournament.entrants[number] = entrant
    if is_late:
        _add_to_draw(tournament, number)
        _settle(tournament)
    return number


def withdraw(tournament: Tournament, number: int) -> None:
    """Their results stand, and an open match is lost. Before the start they are struck off."""
    entrant = find_entrant(tournament, number)
    if not tournament.rounds:
        del tournament.entrants[number]
        return
    entrant.withdrawn, entrant.missed = True, None
    _settle(tournament)


def bring_back(tournament: Tournament, number: int) -> None:
    """Undo a withdrawal, with the walkover that it gave in the present round."""
    entrant = find_entrant(tournament, number)
    if tournament.rounds and number not in tournament.draw:
        if refusal := _why_no_place(tournament):
            raise refusal
        _add_to_draw(tournament, number)
    _reinstate(tournament, number)
    entrant.missed = None
    _settle(tournament)


def idle_opponent(tournament: Tournament, number: int) -> int | None:
    """Whom a latecomer could play in the present round: one with the bye, or another latecomer."""
    if tournament.system == "knockout" or not tournament.rounds or tournament.stopped:
        return None
    pairings = tournament.rounds[-1].pairings
    paired = {player for pairing in pairings for player in pairing.players}
    if number in paired or tournament.entrants[number].withdrawn:
        return None
    met = {one for each in tournament.pairings if number in each.players for one in each.players}
    byes = [pairing.players[0] for pairing in pairings if pairing.is_bye]
    idle = [*(each for each in tournament.active if each not in paired), *byes]
    free = (each for each in idle if each != number and each not in met)
    return next((each for each in free if not tournament.entrants[each].withdrawn), None)


def seat_latecomer(tournament: Tournament, number: int) -> None:
    find_entrant(tournament, number)
    if (opponent := idle_opponent(tournament, number)) is None:
        raise OutdatedError(Message("Nobody is free to play in this round."))
    present = tournament.rounds[-1]
    present.pairings = [each for each in present.pairings if each.players != (opponent,)]
    present.pairings.append(_new_pairing(tournament, (opponent, number)))
    _settle(tournament)


# Rounds


def why_no_round(tournament: Tournament) -> Message | None:
    if status(tournament) == "finished":
        return _OVER
    if count := len(tournament.open_pairings):
        return Message.plural(
            "{count} match still needs a result.",
            "{count} matches still need a result.",
            count=count,
        )
    if len(tournament.active) < 2:
        return Message("A round needs at least two players.")
    return None


def pair_round(tournament: Tournament) -> Tournament:
    """Add the next round, and return the tournament. In a large Swiss this takes a second or so."""
    if refusal := why_no_round(tournament):
        raise NardiError(refusal)
    active = tournament.active
    if not tournament.rounds:
        seeded = sorted(active, key=lambda number: tournament.entrants[number].lot)
        is_knockout = tournament.system == "knockout"
        tournament.draw = knockout.make_draw(seeded) if is_knockout else [*seeded]
    new = Round(tournament.length, absent=sorted(tournament.entrants.keys() - active))
    if tournament.system != "knockout":
        pair = swiss.pair if tournament.system == "swiss" else round_robin.pair
        new.pairings = [_new_pairing(tournament, players) for players in pair(tournament)]
    tournament.rounds.append(new)
    _settle(tournament)
    return tournament


def can_unpair(tournament: Tournament) -> bool:
    results = (pairing.result for each in tournament.rounds[-1:] for pairing in each.pairings)
    return bool(tournament.rounds) and all(each is None or each.walkover for each in results)


def unpair_round(tournament: Tournament) -> None:
    """Take the last round back, so that it can be paired again."""
    if not can_unpair(tournament):
        raise NardiError(Message("Only a round that has no results can be taken back."))
    tournament.rounds.pop()
    if not tournament.rounds:
        tournament.draw, tournament.stopped = [], False


def set_swiss_rounds(tournament: Tournament, rounds: int) -> None:
    if tournament.system != "swiss":
        raise NardiError(Message("Only a Swiss tournament has a number of rounds to choose."))
    if rounds < len(tournament.rounds):
        raise NardiError(Message("Round {number} has been paired.", number=len(tournament.rounds)))
    tournament.swiss_rounds = rounds


# Results


def enter_result(tournament: Tournament, pairing_id: int, result: Result | None) -> None:
    """Enter, correct or clear a result. Whoever loses by walkover is withdrawn."""
    pairing = _match(tournament, pairing_id, result)
    pairing.entered, pairing.by_withdrawal, pairing.reports = result, False, {}
    for side, number in enumerate(pairing.players):
        entrant = tournament.entrants[number]
        if result and result.walkover and result.winner != side:
            if not entrant.withdrawn:
                entrant.withdrawn, entrant.missed = True, pairing.id
        elif entrant.missed == pairing.id:
            entrant.missed = None
            _reinstate(tournament, number)
    _settle(tournament)


def report_result(tournament: Tournament, pairing_id: int, side: int, result: Result) -> None:
    """One player's word. It becomes the result when the other says the same."""
    pairing = _match(tournament, pairing_id, result)
    pairing.reports[side] = result
    if pairing.reports.get(1 - side) == result:
        enter_result(tournament, pairing_id, result)


def table_ended(
    tournament: Tournament, table: str, result: Result | None, score: tuple[float, float]
) -> None:
    """With no result, as with a draw in a knockout, the pairing needs a new table."""
    aside = (pairing for each in tournament.rounds for pairing in each.set_aside)
    for pairing in itertools.chain(tournament.pairings, aside):
        if pairing.table == table:
            if result is None or _is_unsettled_draw(tournament, result):
                pairing.table = None
            else:
                pairing.played, pairing.score = result, score
    _settle(tournament)


def can_be_online(tournament: Tournament, players: Players) -> bool:
    return len(players) == 2 and all(tournament.entrants[each].owner for each in players)


def restart_match(tournament: Tournament, pairing_id: int, online: bool) -> None:
    """Forget all about a match, and have it played at a new table or at a real board."""
    pairing = _match(tournament, pairing_id, None)
    if online and not can_be_online(tournament, pairing.players):
        raise NardiError(Message("To play online, both players need a device."))
    pairing.online, pairing.table, pairing.played, pairing.score = online, None, None, None
    enter_result(tournament, pairing_id, None)


def _match(tournament: Tournament, pairing_id: int, result: Result | None) -> Pairing:
    _, pairing = find_pairing(tournament, pairing_id)
    if pairing.is_bye:
        raise NardiError(Message("A bye has no result to enter."))
    if result and _is_unsettled_draw(tournament, result):
        raise NardiError(Message("A knockout match needs a winner: after a draw, play on."))
    return pairing


def _is_unsettled_draw(tournament: Tournament, result: Result) -> bool:
    return tournament.system == "knockout" and result == Result(None)


def _why_no_place(tournament: Tournament) -> NardiError | None:
    if tournament.system != "knockout" or knockout.free_place(tournament) is not None:
        return None
    return NardiError(Message("The bracket has no free place in its first round."))


def _add_to_draw(tournament: Tournament, number: int) -> None:
    if tournament.system == "knockout" and (place := knockout.free_place(tournament)) is not None:
        tournament.draw[place] = number
    else:
        tournament.draw.append(number)


def _reinstate(tournament: Tournament, number: int) -> None:
    tournament.entrants[number].withdrawn = False
    for present in tournament.rounds[-1:]:
        present.absent = [each for each in present.absent if each != number]
        for pairing in present.pairings:
            if pairing.by_withdrawal and number in pairing.players:
                pairing.entered, pairing.by_withdrawal = None, False


def _new_pairing(tournament: Tournament, players: Players) -> Pairing:
    """It is online if either wants that, since that one may not be in the room."""
    is_wanted = any(tournament.entrants[each].online for each in players)
    online = is_wanted and can_be_online(tournament, players)
    return Pairing(tournament.next_number(), players, online=online)


def _settle(tournament: Tournament) -> None:
    """Draw the consequences of a change, round by round."""
    bracket = knockout.bracket(tournament) if tournament.system == "knockout" else None
    for each in tournament.rounds:
        if bracket:
            _follow_bracket(tournament, each, next(bracket))
        taken = {pairing.board for pairing in each.pairings}
        boards = (board for board in itertools.count(1) if board not in taken)
        for pairing in each.pairings:
            if not pairing.board and not pairing.is_bye:
                pairing.board = next(boards)
            if pairing.result is None:
                _give_walkover(tournament, pairing)


def _give_walkover(tournament: Tournament, pairing: Pairing) -> None:
    sides = enumerate(pairing.players)
    present = [side for side, number in sides if not tournament.entrants[number].withdrawn]
    if len(present) < 2:
        pairing.entered = Result(present[0] if present else None, walkover=True)
        pairing.by_withdrawal = True


def _follow_bracket(tournament: Tournament, round_: Round, places: list[knockout.Place]) -> None:
    known = {
        (each.consolation, each.slot, each.players): each
        for each in (*round_.set_aside, *round_.pairings)
    }
    for pairing in round_.set_aside:
        pairing.board = 0  # another match may have it by now
    round_.pairings = []
    for place in places:
        if place.players and knockout.UNDECIDED not in place.players:
            found = known.pop((place.consolation, place.slot, place.players), None)
            pairing = found or _new_pairing(tournament, place.players)
            pairing.consolation, pairing.slot = place.consolation, place.slot
            round_.pairings.append(pairing)
    round_.set_aside = [each for each in known.values() if _is_worth_keeping(each)]


def _is_worth_keeping(pairing: Pairing) -> bool:
    return bool(pairing.table or (pairing.entered and not pairing.by_withdrawal))
