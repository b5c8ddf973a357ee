"""Carrying out a command on a tournament, inside the transaction that stores it."""

import sqlalchemy as sa

from nardi.club import entries
from nardi.club.errors import ClubLimitError
from nardi.club.tournaments import MAX_ORGANISERS, StoredTournament, new_key
from nardi.errors import NardiError
from nardi.i18n import Message
from nardi.tournaments import director
from nardi.web.club.commands import (
    AddPlayers,
    BecomeOrganiser,
    ChangeEntrant,
    ChangeMatch,
    ChangeSettings,
    Direct,
    EnterResult,
    JoinTournament,
    RenameGuest,
    TournamentCommand,
    UnpairRound,
)
from nardi.web.club.permissions import Role, check_key
from nardi.web.http.errors import Forbidden, Stale


def apply(
    connection: sa.Connection, stored: StoredTournament, owner: str, command: TournamentCommand
) -> None:
    """Any command but `pair`, which is too slow for a transaction. Raises NardiError to refuse."""
    role = Role(stored, owner)
    match command:
        case JoinTournament(entrant=None):
            check_key(command.key, stored.join_key)
            entries.join(connection, stored, owner, command.name, command.online)
        case JoinTournament(entrant=int(number)):
            check_key(command.key, stored.entrant_key(number))
            entries.take_over(connection, stored, owner, number, command.online)
        case BecomeOrganiser():
            check_key(command.key, stored.organiser_key)
            _add_organiser(stored, owner)
        case EnterResult() if not role.is_organiser:
            _report(stored, role, command)
        case ChangeEntrant():
            if refusal := role.why_not(command.do, command.entrant):
                raise Forbidden(refusal)
            _change_entrant(stored, command)
        case _:
            role.must_organise()
            _organise(connection, stored, owner, command)


def check_round(expected: int | None, number: int) -> None:
    if expected not in (None, number):
        raise Stale(Message("The tournament has moved on."))


def _organise(
    connection: sa.Connection, stored: StoredTournament, owner: str, command: TournamentCommand
) -> None:
    facts = stored.facts
    match command:
        case EnterResult():
            director.enter_result(facts, command.pairing, command.result)
        case ChangeMatch(do="clear"):
            director.enter_result(facts, command.pairing, None)
        case ChangeMatch():
            director.restart_match(facts, command.pairing, online=command.do == "play_online")
        case UnpairRound():
            check_round(command.round, len(facts.rounds))
            director.unpair_round(facts)
        case AddPlayers():
            entries.add_names(connection, stored, command.players)
        case RenameGuest():
            entries.rename_guest(connection, stored, command.entrant, command.name)
        case ChangeSettings():
            _change_settings(stored, command)
        case Direct(do="new_links"):
            stored.organiser_key, stored.organisers = new_key(), [owner]
        case Direct():
            if not facts.rounds:
                raise NardiError(Message("The tournament has not started."))
            facts.stopped = command.do == "stop"


def _add_organiser(stored: StoredTournament, owner: str) -> None:
    if owner in stored.organisers:
        return
    if len(stored.organisers) >= MAX_ORGANISERS:
        raise ClubLimitError(Message("The limit is {most} organisers.", most=MAX_ORGANISERS))
    stored.organisers.append(owner)


def _report(stored: StoredTournament, role: Role, command: EnterResult) -> None:
    _, pairing = director.find_pairing(stored.facts, command.pairing)
    side = role.side_in(pairing)
    if side is not None and pairing.result == command.result:
        return  # sent again, or the organiser was quicker
    if refusal := role.why_no_report(pairing):
        raise Forbidden(refusal)
    if command.walkover:
        role.must_organise()
    assert side is not None
    director.report_result(stored.facts, pairing.id, side, command.result)


def _change_entrant(stored: StoredTournament, command: ChangeEntrant) -> None:
    match command.do:
        case "withdraw":
            director.withdraw(stored.facts, command.entrant)
        case "bring_back":
            director.bring_back(stored.facts, command.entrant)
        case "seat":
            director.seat_latecomer(stored.facts, command.entrant)
        case _:
            entries.choose_venue(stored, command.entrant, command.do == "online")


def _change_settings(stored: StoredTournament, command: ChangeSettings) -> None:
    if command.rounds:
        director.set_swiss_rounds(stored.facts, command.rounds)
    stored.name = command.name or stored.name
    stored.facts.length = command.length or stored.facts.length
    stored.listed = stored.listed if command.listed is None else command.listed
    stored.open = stored.open if command.open is None else command.open
