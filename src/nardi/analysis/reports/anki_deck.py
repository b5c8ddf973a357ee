"""Errors as a deck of flash cards for Anki."""

import io
import zlib
from importlib.resources import files

import genanki

from nardi.analysis.reports.html_report import macros
from nardi.analysis.reports.wording import DEFAULT, Wording
from nardi.analysis.review import MatchReview
from nardi.analysis.review.decisions import DecisionReview, Label
from nardi.formats.ids.nardi_id import nardi_id
from nardi.i18n import Message

NOTE_TYPE = 1_709_423_651
"""Anki knows our kind of note by this number. Changing its fields needs a new number."""

_QUESTIONS = {
    "play": Message("What is the best play?"),
    "double": Message("Double, or roll?"),
    "take": Message("Take the double, or pass."),
    "name_double": Message("Which double is best?"),
}


class AnkiDeck:
    """One card for each position. Importing a position again updates its card."""

    def __init__(self, name: str, least_loss: float, wording: Wording = DEFAULT) -> None:
        self._name, self._least_loss, self._wording = name, least_loss, wording
        self._notes: dict[str, genanki.Note] = {}
        self._model = genanki.Model(
            NOTE_TYPE,
            "Nardi position",
            fields=[{"name": field} for field in ("Nardi ID", "Question", "Answer")],
            templates=[{"name": "Position", "qfmt": "{{Question}}", "afmt": "{{Answer}}"}],
            css=(files("nardi.analysis.reports") / "templates" / "card.css").read_text("utf-8"),
        )

    def __len__(self) -> int:
        return len(self._notes)

    def add(self, review: MatchReview) -> None:
        """Make a card of each legal decision that lost enough."""
        for move in self._wording.listed(review, review.flagged):
            decision = move.decision
            if decision.label is not Label.ILLEGAL and decision.loss >= self._least_loss:
                position = nardi_id(decision.moment)
                self._notes[position] = self._note(position, decision, review)

    def to_bytes(self) -> bytes:
        """The deck as an .apkg file."""
        deck = genanki.Deck(2**30 + zlib.crc32(self._name.encode(errors="replace")), self._name)
        for note in self._notes.values():
            deck.add_note(note)
        file = io.BytesIO()
        genanki.Package(deck).write_to_file(file)
        return file.getvalue()

    def _note(self, position: str, decision: DecisionReview, review: MatchReview) -> genanki.Note:
        page, question = macros(self._wording), self._wording.say(_QUESTIONS[decision.kind])
        sides = page.card_question(decision, question), page.card_answer(review, decision)
        tags = [f"nardi::{word}" for word in (decision.label, decision.phase, *decision.ideas)]
        fields = [position, *(str(side).encode(errors="replace").decode() for side in sides)]
        return genanki.Note(self._model, fields, tags=tags, guid=genanki.guid_for(position))
