"""Who may do what to a tournament. Commands are refused, and choices offered, by these rules."""

import secrets

from nardi.club.tournaments import StoredTournament
from nardi.i18n import Message
from nardi.tournaments.facts import Pairing
from nardi.web.http.errors import Forbidden

_ONLY_THE_ORGANISER = Message("Only the organiser can do that.")


class Role:
    """What one token is in one tournament."""

    def __init__(self, stored: StoredTournament, owner: str | None) -> None:
        self._facts = stored.facts
        self.is_organiser = owner in stored.organisers
        self.entrant = stored.entrant_of(owner)

    def must_organise(self) -> None:
        if not self.is_organiser:
            raise Forbidden(_ONLY_THE_ORGANISER)

    def side_in(self, pairing: Pairing) -> int | None:
        return pairing.players.index(self.entrant) if self.entrant in pairing.players else None

    def why_no_report(self, pairing: Pairing) -> Message | None:
        """A player may report only their own unfinished match at a real board."""
        if self.side_in(pairing) is None:
            return Message("Only its players or the organiser can enter a result.")
        if pairing.result or self._facts.stopped:
            return Message("Only the organiser can change this result now.")
        if pairing.online:
            return Message("The result of an online match enters itself.")
        return None

    def why_not(self, change: str, entrant: int) -> Message | None:
        """A player may choose where they play, and withdraw between matches."""
        if self.is_organiser:
            return None
        if entrant != self.entrant or change not in ("withdraw", "online", "at_board"):
            return _ONLY_THE_ORGANISER
        is_playing = any(entrant in pairing.players for pairing in self._facts.open_pairings)
        if change == "withdraw" and is_playing:
            return Message("Finish your match first, or ask the organiser.")
        return None


def check_key(given: str, key: str) -> None:
    if not secrets.compare_digest(given.encode(errors="replace"), key.encode()):
        raise Forbidden(Message("This link is damaged, or has been replaced. Ask the organiser."))
