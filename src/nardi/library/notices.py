"""What a page says about an analysis or a hint, beside the figures."""

from collections.abc import Iterator

from nardi.engine.engine import Engine
from nardi.formats.matches.transcript import NOTES
from nardi.game.match import Match
from nardi.i18n import Message


def notices_of(match: Match) -> Iterator[Message]:
    """A review's own notes are in English and name commands, so a page shows these instead."""
    yield from map(Message, match.metadata.get(NOTES, "").splitlines())
    for rules in dict.fromkeys(game.rules for game in match.games):
        if notice := Engine(rules, "expert").notice:
            yield for_a_page(notice)
    if not match.game.is_over:
        yield Message("The last game is unfinished.")


def for_a_page(notice: Message) -> Message:
    """A notice without the advice to run a command, which a visitor cannot follow."""
    if notice.template.endswith("Train one with nardi train."):
        return Message(
            "These rules have no network of their own, so the one for {game} plays them.",
            **notice.params,
        )
    return notice
