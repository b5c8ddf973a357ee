"""The buttons that one visitor is offered in a tournament, and what an entrant should do now."""

from collections.abc import Iterator

from nardi.club.tournaments import StoredTournament
from nardi.i18n import Message
from nardi.tournaments import director, knockout
from nardi.tournaments.facts import Pairing, Result
from nardi.web.club.permissions import Role
from nardi.web.club.words import Names, result_words
from nardi.web.schemas.club import DutyView, TournamentChoice, TournamentCommandView


class Choices:
    def __init__(self, stored: StoredTournament, role: Role, names: Names, language: str) -> None:
        self._stored = stored
        self._facts = stored.facts
        self._role = role
        self._names = names
        self._language = language

    def next_step(self) -> TournamentChoice | None:
        if not self._role.is_organiser or director.why_no_round(self._facts):
            return None
        number = len(self._facts.rounds) + 1
        label = Message("Pair round {number}", number=number)
        return self._choice(label, {"do": "pair", "round": number}, primary=True)

    def for_tournament(self) -> Iterator[TournamentChoice]:
        facts = self._facts
        if not self._role.is_organiser:
            return
        if director.can_unpair(facts):
            number = len(facts.rounds)
            label = Message("Take back round {number}", number=number)
            question = Message("Its pairings are dropped, and matches in progress will not count.")
            yield self._choice(label, {"do": "unpair", "round": number}, question)
        if facts.stopped:
            yield self._choice(Message("Resume the tournament"), {"do": "resume"})
        elif director.status(facts) == "playing":
            label = Message("End the tournament now")
            yield self._choice(label, {"do": "stop"}, self._before_stopping())
        question = Message(
            "Other organisers lose their role. The organisers' link and the personal links that "
            "you have given out stop working."
        )
        yield self._choice(Message("Replace the organisers' link"), {"do": "new_links"}, question)

    def for_match(self, index: int, pairing: Pairing) -> Iterator[TournamentChoice]:
        """`index` is that of its round."""
        if pairing.is_bye or not self._role.is_organiser:
            yield from self._reports(pairing)
            return
        warning = self._warning(index, pairing)
        walkovers = [Result(winner, walkover=True) for winner in (1, 0, None)]
        for result in (*self._played_results(), *walkovers):
            if result != pairing.result:
                yield self._result(pairing, result, warning)
        if pairing.entered and not pairing.by_withdrawal:
            label = (
                Message("Use the table's result") if pairing.played else Message("Clear the result")
            )
            yield self._choice(label, {"do": "clear", "pairing": pairing.id}, warning)
        restart = Message("The match starts again, and what has been played will not count.")
        question = restart if pairing.table or pairing.result else None
        if pairing.online:
            label = Message("Move to a real board")
            yield self._choice(label, {"do": "play_at_board", "pairing": pairing.id}, question)
        if director.can_be_online(self._facts, pairing.players):
            label = Message("Play again online") if pairing.online else Message("Move online")
            yield self._choice(label, {"do": "play_online", "pairing": pairing.id}, question)

    def for_entrant(self, number: int) -> Iterator[TournamentChoice]:
        for choice in self._entrant_changes(number):
            if not self._role.why_not(choice["command"]["do"], number):
                yield choice

    def duty(self) -> DutyView | None:
        number, facts = self._role.entrant, self._facts
        if number is None or director.status(facts) == "finished":
            return None
        own = [
            (index, pairing)
            for index, each in enumerate(facts.rounds)
            for pairing in each.pairings
            if number in pairing.players
        ]
        index, pairing = next((each for each in own if not each[1].result), (0, None))
        if pairing:
            title, text = self._summons(index, pairing)
        else:
            title, text = (
                Message("You are entered as {name}", name=self._names[number]),
                self._wait(own),
            )
        return {
            "tournament": self._stored.id,
            "name": self._stored.name,
            "title": title.translate(self._language),
            "text": text.translate(self._language),
            "pairing": pairing.id if pairing else None,
            "table": pairing.table if pairing else None,
            "choices": list(self._reports(pairing) if pairing else self.for_entrant(number)),
        }

    def _before_stopping(self) -> Message:
        question = Message("The standings become final as they are. You can resume later.")
        unfinished = self._facts.open_pairings
        if unfinished:
            warning = Message.plural(
                "{count} match has no result.",
                "{count} matches have no result.",
                count=len(unfinished),
            )
            question = Message("{first} {second}", first=warning, second=question)
        if any(pairing.table for pairing in unfinished):
            exception = Message("An online match that has begun still counts if it is finished.")
            question = Message("{first} {second}", first=question, second=exception)
        return question

    def _summons(self, index: int, pairing: Pairing) -> tuple[Message, Message]:
        side = self._role.side_in(pairing) or 0
        opponent = pairing.players[1 - side]
        name, length = self._names[opponent], self._facts.rounds[index].length
        title = Message("Round {number}: you play {name}", number=index + 1, name=name)
        mine, theirs = pairing.reports.get(side), pairing.reports.get(1 - side)
        if pairing.online:
            return title, Message("Your table is ready.")
        if mine and theirs:
            return title, Message(
                "You gave different results. Correct yours, or call the organiser."
            )
        if theirs:
            said = result_words(pairing, theirs, self._names)
            return title, Message("{result}, says {name}", result=said, name=name)
        if mine and self._facts.entrants[opponent].owner:
            return title, Message("Waiting for {name} to confirm the result.", name=name)
        if mine:
            return title, Message("Waiting for the organiser to confirm the result.")
        return title, Message(
            "Play to {length} at board {board}, and then enter the result here.",
            length=length,
            board=pairing.board,
        )

    def _wait(self, own: list[tuple[int, Pairing]]) -> Message:
        facts, number = self._facts, self._role.entrant
        if number and facts.entrants[number].withdrawn:
            return Message("You are withdrawn. The organiser can bring you back.")
        if not facts.rounds:
            return Message("Your first match will appear here.")
        if own and own[-1][0] == len(facts.rounds) - 1 and own[-1][1].is_bye:
            return Message("You have a bye in this round.")
        has_more = len(facts.rounds) < director.total_rounds(facts)
        if facts.system == "knockout":
            to_come = list(knockout.bracket(facts))[own[-1][0] + 1 if own else 0 :]
            has_more = any(number in place.players for places in to_come for place in places)
        if has_more:
            return Message("Your next match will appear here.")
        return Message("You have played all your matches.")

    def _reports(self, pairing: Pairing) -> Iterator[TournamentChoice]:
        side = self._role.side_in(pairing)
        if side is None or self._role.why_no_report(pairing):
            return
        theirs = pairing.reports.get(1 - side)
        if theirs:
            label = Message("Confirm: {result}", result=result_words(pairing, theirs, self._names))
            yield self._result(pairing, theirs, None) | {
                "label": label.translate(self._language),
                "primary": True,
            }
        for result in self._played_results():
            if result not in (theirs, pairing.reports.get(side)):
                yield self._result(pairing, result, None) | {"primary": False}

    def _entrant_changes(self, number: int) -> Iterator[TournamentChoice]:
        facts, entrant = self._facts, director.find_entrant(self._facts, number)
        if entrant.withdrawn:
            yield self._choice(Message("Bring back"), {"do": "bring_back", "entrant": number})
            return
        if director.status(facts) == "finished":
            return
        if opponent := director.idle_opponent(facts, number):
            label = Message("Pair with {name} now", name=self._names[opponent])
            yield self._choice(label, {"do": "seat", "entrant": number}, primary=True)
        if self._stored.venue == "both" and entrant.owner:
            if entrant.online:
                yield self._choice(
                    Message("Switch to real boards"), {"do": "at_board", "entrant": number}
                )
            else:
                yield self._choice(
                    Message("Switch to online play"), {"do": "online", "entrant": number}
                )
        name = self._names[number]
        question = Message("Take {name} off the list?", name=name)
        if facts.rounds:
            question = Message("{name} keeps their results, and plays no more matches.", name=name)
        if any(number in pairing.players for pairing in facts.open_pairings):
            question = Message(
                "{name} loses the match in progress, keeps earlier results, and plays no more.",
                name=name,
            )
        yield self._choice(Message("Withdraw"), {"do": "withdraw", "entrant": number}, question)

    def _played_results(self) -> list[Result]:
        return [Result(0), Result(1), *[Result(None)] * (self._facts.system != "knockout")]

    def _warning(self, index: int, pairing: Pairing) -> Message | None:
        if pairing.table and not pairing.result:
            return Message("This match is online. Your result will count instead of the table's.")
        if not pairing.result or index == len(self._facts.rounds) - 1:
            return None
        if self._facts.system == "knockout":
            return Message("Later matches that depend on this one get their new players.")
        return Message("The standings and ratings are corrected. Later rounds keep their pairings.")

    def _result(
        self, pairing: Pairing, result: Result, warning: Message | None
    ) -> TournamentChoice:
        return self._choice(
            result_words(pairing, result, self._names),
            {
                "do": "result",
                "pairing": pairing.id,
                "winner": result.winner,
                "walkover": result.walkover,
            },
            warning,
            primary=result.winner is not None and not result.walkover,
        )

    def _choice(
        self,
        label: Message,
        command: TournamentCommandView,
        confirm: Message | None = None,
        primary: bool = False,
    ) -> TournamentChoice:
        return {
            "label": label.translate(self._language),
            "command": command,
            "confirm": confirm.translate(self._language) if confirm else None,
            "primary": primary,
        }
