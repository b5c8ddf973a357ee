"""A tournament as one visitor sees it. It holds no token's hash, and only their own keys."""

import contextlib
from collections.abc import Iterator

import sqlalchemy as sa

from nardi.club import entries, tables, tournaments
from nardi.game.scoring.scores import tidy
from nardi.i18n import Message
from nardi.storage.schema import Row
from nardi.tournaments import director, knockout
from nardi.tournaments.facts import Pairing
from nardi.tournaments.standings import TIE_BREAKS, Standing, standings
from nardi.web.club import words
from nardi.web.club.choices import Choices
from nardi.web.club.permissions import Role, check_key
from nardi.web.config import Site
from nardi.web.http.errors import Forbidden
from nardi.web.schemas.club import (
    BracketPlace,
    BracketView,
    DutiesView,
    LinksView,
    MenuView,
    PairingState,
    PairingView,
    StandingView,
    TieBreakView,
    TournamentView,
)

_DUTIES = 5


class Page:
    """Reads a tournament, and words it for one visitor."""

    def __init__(
        self, connection: sa.Connection, tournament_id: str, owner: str | None, language: str
    ) -> None:
        self.stored = tournaments.load(connection, tournament_id)
        self._connection = connection
        self._facts = self.stored.facts
        self._language = language
        self._players = entries.players_of(connection, self.stored)
        self._names = words.names_of(self._players, language)
        self._role = Role(self.stored, owner)
        self.choices = Choices(self.stored, self._role, self._names, language)

    @property
    def refresh(self) -> int:
        """A whole field behind one address must stay within that address's rate limit."""
        return 1000 if self._role.is_organiser else max(2000, 60 * len(self._players))

    def view(self, site: Site, join_key: str | None = None) -> TournamentView:
        stored, facts, status = self.stored, self._facts, director.status(self._facts)
        scores = tables.unfinished(self._connection, stored.id)
        analyses = tables.analyses(self._connection, stored.library)
        ranked = standings(facts)
        if status == "entries":
            ranked.sort(key=lambda row: row.entrant)  # the draw is not known yet
        leader = self._names[ranked[0].entrant] if ranked else ""
        no_entry = director.why_no_entry(facts)
        return {
            "id": stored.id,
            "version": stored.version,
            "refresh": self.refresh,
            "live": bool(scores)
            or any(r.status in ("queued", "running") for r in analyses.values()),
            "name": stored.name,
            "system": facts.system,
            "variant": stored.variant,
            "options": stored.options,
            "length": facts.length,
            "total_rounds": director.total_rounds(facts),
            "venue": stored.venue,
            "rated": stored.rated,
            "listed": stored.listed,
            "open": stored.open,
            "terms": words.terms(stored, self._language),
            "status": status,
            "headline": self._say(words.headline(facts, leader)),
            "rounds": [
                [self._pairing(pairing, scores, analyses) for pairing in each.pairings]
                for each in facts.rounds
            ],
            "round_titles": [self._round_title(index) for index in range(len(facts.rounds))],
            "standings": [
                self._standing(row, place, status) for place, row in enumerate(ranked, 1)
            ],
            "tie_breaks": list(self._tie_breaks()),
            "ranking": self._say(words.ranking(facts.system)),
            "brackets": self._brackets() if facts.system == "knockout" else [],
            "organiser": self._role.is_organiser,
            "entrant": self._role.entrant,
            "duty": self.choices.duty(),
            "no_entry": self._say(no_entry.message) if no_entry else None,
            "next": self.choices.next_step(),
            "choices": list(self.choices.for_tournament()),
            "links": self._links(site, join_key),
        }

    def match_menu(self, pairing_id: int) -> MenuView:
        index, pairing = director.find_pairing(self._facts, pairing_id)
        text = words.pairing_note(pairing, self._names, self._facts.stopped)
        if pairing.result and not pairing.is_bye:
            text = text or words.result_words(pairing, pairing.result, self._names)
        return {
            "title": " – ".join(self._names[player] for player in pairing.players),
            "text": self._say(text),
            "choices": list(self.choices.for_match(index, pairing)),
            "link": None,
            "can_rename": False,
        }

    def entrant_menu(self, number: int, site: Site) -> MenuView:
        self._role.must_organise()
        director.find_entrant(self._facts, number)
        player, key = self._players[number], self.stored.entrant_key(number)
        return {
            "title": self._names[number],
            "text": self._say(self._whereabouts(number)),
            "choices": list(self.choices.for_entrant(number)),
            "link": f"{self._address(site)}?entrant={number}&key={key}",
            "can_rename": bool(player.name and not player.owner),
        }

    def _pairing(
        self, pairing: Pairing, scores: dict[str, list[float]], analyses: dict[str, Row]
    ) -> PairingView:
        result, table = pairing.result, pairing.table or ""
        analysis, is_live = analyses.get(table), table in scores and not result
        score = scores[table] if is_live else None if pairing.entered else pairing.score
        return {
            "id": pairing.id,
            "players": [self._names[player] for player in pairing.players],
            "entrants": list(pairing.players),
            "board": pairing.board or None,
            "consolation": pairing.consolation,
            "state": _state(pairing),
            "winner": result.winner if result else None,
            "note": self._say(words.pairing_note(pairing, self._names, self._facts.stopped)),
            "table": pairing.table,
            "live": is_live,
            "score": [tidy(each) for each in score]
            if score and _state(pairing) != "walkover"
            else None,
            "pr": analysis.outline.get("pr") if analysis else None,
            "review": analysis is not None,
            "editable": self._role.is_organiser and not pairing.is_bye,
        }

    def _standing(self, row: Standing, place: int, status: director.Status) -> StandingView:
        player, entrant = self._players[row.entrant], self._facts.entrants[row.entrant]
        note = None
        if entrant.withdrawn or status == "entries":
            note = self._whereabouts(row.entrant)
        elif status == "finished" and row.by_lot:
            note = Message("Placed by the draw")
        return {
            "place": place,
            "entrant": row.entrant,
            "player": player.id if player.name else None,
            "name": self._names[row.entrant],
            "points": tidy(row.points),
            "wins": row.wins,
            "draws": row.draws,
            "losses": row.losses,
            "tie_breaks": [tidy(getattr(row, name)) for name in TIE_BREAKS[self._facts.system]],
            "withdrawn": entrant.withdrawn,
            "note": self._say(note),
        }

    def _whereabouts(self, number: int) -> Message:
        entrant = self._facts.entrants[number]
        if entrant.withdrawn:
            return Message("Withdrawn")
        if not entrant.owner:
            return Message("No device")
        return Message("Online") if entrant.online else Message("At a real board")

    def _round_title(self, index: int) -> str:
        title, length = (
            Message("Round {number}", number=index + 1),
            self._facts.rounds[index].length,
        )
        if length == self._facts.length:
            return self._say(title)
        return f"{self._say(title)} · {self._say(Message('Match to {length}', length=length))}"

    def _tie_breaks(self) -> Iterator[TieBreakView]:
        for each in TIE_BREAKS[self._facts.system]:
            name, short, meaning = map(self._say, words.TIE_BREAK_WORDS[each])
            yield {"id": each, "name": name, "short": short, "meaning": meaning}

    def _brackets(self) -> list[BracketView]:
        facts = self._facts
        ids = {
            (index, pairing.consolation, pairing.slot): pairing.id
            for index, each in enumerate(facts.rounds)
            for pairing in each.pairings
        }
        brackets: list[BracketView] = [
            {"title": self._say(title), "columns": []}
            for title in (Message("Main draw"), Message("Consolation"))
        ]
        for index, places in enumerate(knockout.bracket(facts)):
            for lower in (False, True):
                column: list[BracketPlace] = [
                    {
                        "seats": [self._names[seat] if seat else None for seat in place.seats],
                        "pairing": ids.get((index, lower, place.slot)),
                        "is_empty": not place.players,
                    }
                    for place in places
                    if place.consolation == lower
                ]
                if column:
                    title = self._say(words.round_title(facts, index, lower))
                    brackets[lower]["columns"].append({"title": title, "places": column})
        return [bracket for bracket in brackets if bracket["columns"]]

    def _links(self, site: Site, join_key: str | None) -> LinksView:
        stored, address, may_invite = self.stored, self._address(site), self._role.is_organiser
        with contextlib.suppress(Forbidden):
            check_key(join_key or "", stored.join_key)
            may_invite = True
        organise = f"{address}?organise={stored.organiser_key}"
        return {
            "watch": address,
            "join": f"{address}?join={stored.join_key}" if may_invite else None,
            "screen": f"{address}/screen" + f"?join={stored.join_key}" * may_invite,
            "organise": organise if self._role.is_organiser else None,
            "local_only": site.local_only,
        }

    def _address(self, site: Site) -> str:
        return f"{site.address}/#/tournament/{self.stored.id}"

    def _say(self, message: Message | None) -> str:
        return message.translate(self._language) if message else ""


def duties_of(connection: sa.Connection, owner: str, language: str) -> DutiesView:
    entered = tournaments.entered_by(connection, owner, _DUTIES)
    pages = [Page(connection, tournament_id, owner, language) for tournament_id in entered]
    return {
        "duties": [duty for page in pages if (duty := page.choices.duty())],
        "refresh": 2 * max((page.refresh for page in pages), default=0),
    }


def _state(pairing: Pairing) -> PairingState:
    if pairing.is_bye:
        return "bye"
    if pairing.result is None:
        return "open"
    if pairing.result.walkover:
        return "walkover"
    return "drawn" if pairing.result.winner is None else "won"
