"""A tournament in words: its players' names, its terms, its rounds and its results."""

from collections import Counter

from nardi.club.players import Player
from nardi.club.tournaments import StoredTournament
from nardi.game.rules.options import Rules
from nardi.i18n import Message
from nardi.tournaments import director, knockout
from nardi.tournaments.facts import Pairing, Result, System, Tournament
from nardi.tournaments.standings import TieBreak
from nardi.web.club.seating import table_settings
from nardi.web.schemas.moments import game_name
from nardi.web.tables.screen.terms import terms_of

Names = dict[int, str]

SYSTEMS: dict[System, Message] = {
    "knockout": Message("Knockout"),
    "round_robin": Message("Round robin"),
    "swiss": Message("Swiss"),
}
TIE_BREAK_WORDS: dict[TieBreak, tuple[Message, Message, Message]] = {
    "buchholz": (
        Message("Buchholz"),
        Message("Buch."),
        Message("The opponents' points. A bye counts as an opponent with one's own points."),
    ),
    "sonneborn_berger": (
        Message("Sonneborn-Berger"),
        Message("S-B"),
        Message("The points of the opponents beaten, and half of those drawn with."),
    ),
    "head_to_head": (
        Message("Head to head"),
        Message("H2H"),
        Message("The points won from those who are still level."),
    ),
    "wins": (Message("Wins"), Message("Wins"), Message("Wins in matches that were played.")),
}
"""Each tie-break's name, the heading of its column, and its meaning."""


def shown_name(player: Player, language: str) -> str:
    return player.name or Message("Removed player").translate(language)


def names_of(players: dict[int, Player], language: str) -> Names:
    """A name that two entrants have come to share is numbered the second time."""
    names, seen = {}, Counter[str]()
    for number, player in players.items():
        name = shown_name(player, language)
        seen[name] += 1
        names[number] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return names


def terms(stored: StoredTournament, language: str) -> list[str]:
    facts, settings = stored.facts, table_settings(stored, stored.facts.length)
    rules = Rules.from_dict(settings.rules)
    system = Message("Knockout with a consolation") if facts.consolation else SYSTEMS[facts.system]
    game = game_name(rules.name, language)
    return [game, system.translate(language), *terms_of(settings, rules, language)]


def ranking(system: System) -> Message:
    if system == "knockout":
        return Message(
            "Places go by the round reached, then points, these tie-breaks, and the draw."
        )
    return Message("Places go by points, then these tie-breaks in order, and last by the draw.")


def round_title(facts: Tournament, index: int, consolation: bool = False) -> Message:
    if facts.system == "knockout":
        last = knockout.total_rounds(facts) if consolation else knockout.main_rounds(facts)
        if index == last - 1:
            return Message("Final")
        if index == last - 2 and not consolation:
            return Message("Semi-finals")
    return Message("Round {number}", number=index + 1)


def headline(facts: Tournament, leader: str) -> Message:
    status = director.status(facts)
    if status == "entries":
        count = len(facts.active)
        return Message.plural(
            "{count} player has entered", "{count} players have entered", count=count
        )
    if status == "finished":
        return Message("{name} wins the tournament", name=leader)
    where = {"number": len(facts.rounds), "total": director.total_rounds(facts)}
    if count := len(facts.open_pairings):
        return Message.plural(
            "Round {number} of {total}: {count} match to finish",
            "Round {number} of {total}: {count} matches to finish",
            count=count,
            **where,
        )
    return Message("Round {number} of {total} is over", **where)


def result_words(pairing: Pairing, result: Result, names: Names) -> Message:
    if result.winner is None:
        return Message("Neither came") if result.walkover else Message("Drawn")
    if result.walkover:
        return Message("{name} did not come", name=names[pairing.players[1 - result.winner]])
    return Message("{name} won", name=names[pairing.players[result.winner]])


def pairing_note(pairing: Pairing, names: Names, stopped: bool) -> Message | None:
    """What its names and its winner leave unsaid. `stopped` is for a tournament ended early."""
    if pairing.is_bye:
        return Message("Bye")
    if result := pairing.result:
        if result.winner is None:
            return result_words(pairing, result, names)
        return Message("Walkover") if result.walkover else None
    if stopped and not pairing.table:
        return Message("Not played")
    reports = [
        Message(
            "{result}, says {name}",
            result=result_words(pairing, report, names),
            name=names[pairing.players[side]],
        )
        for side, report in sorted(pairing.reports.items())
    ]
    if len(reports) == 2:
        return Message(
            "The players disagree. {first}. {second}.", first=reports[0], second=reports[1]
        )
    if reports:
        return reports[0]
    return Message("Online") if pairing.online else None
