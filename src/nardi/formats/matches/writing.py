"""What the writers of other programs' formats share: a game as turns, and safe names."""

import copy
from datetime import date
from numbers import Real
from typing import NamedTuple

from nardi.errors import FileError, quoted
from nardi.formats.matches.free_moves import hops_to, on_roll, position_after
from nardi.formats.matches.transcript import DEFAULT_NAMES
from nardi.formats.matches.variations import SWITCHES, VARIATIONS
from nardi.game.game import Game
from nardi.game.match import Match
from nardi.game.moves.notation import Hop
from nardi.game.moves.play import Play
from nardi.game.rules.files import built_in
from nardi.game.state.actions import Beaver, Double, IllegalPlay, Pass, Take
from nardi.game.state.moment import Action, Moment, SetUp
from nardi.game.turn.due import Decision
from nardi.text import one_line

MAX_NAME = 31

_SAID_APART = {*SWITCHES, "automatic_doubles", "cube"}


class Turn(NamedTuple):
    """A play, a cube action or a set-up. Without an action it is a roll that was never played."""

    moment: Moment
    action: Action | None
    comment: str = ""

    @property
    def player(self) -> int:
        return self.moment.due.player if self.action else self.moment.player

    @property
    def dice(self) -> str:
        return f"{self.moment.dice[0]}{self.moment.dice[1]}"

    @property
    def hops(self) -> list[Hop]:
        if isinstance(self.action, Play):
            return [Hop(step.source, step.target, step.hit) for step in self.action.steps]
        assert isinstance(self.action, IllegalPlay)
        hops = hops_to(self.moment, self.action.after)
        if len(hops) > 4 or position_after(self.moment, hops) != self.action.after:
            raise cannot_hold("an illegal play of this kind")
        return hops


def turns(game: Game) -> list[Turn]:
    """A comment goes with the turn that it is part of. One before the first action has no turn."""
    found: list[Turn] = []
    comments: list[str] = []
    for count, (moment, action) in enumerate(game.history(), 1):
        if count in game.comments:
            comments.append(game.comments[count])
        if isinstance(action, Play | IllegalPlay | Double | Take | Beaver | Pass) or (
            isinstance(action, SetUp) and not _only_starts_the_game(moment, action.moment)
        ):
            found.append(Turn(moment, action, "\n".join(comments)))
            comments = []
    if game.moment.dice and not game.moment.opening:
        found.append(Turn(game.moment, None))
    if found and comments:
        found[-1] = found[-1]._replace(comment="\n".join([found[-1].comment, *comments]).strip())
    return found


def _only_starts_the_game(before: Moment, after: Moment) -> bool:
    """The score, and who moves first, need no set-up in any format."""
    start = Moment.start(after.rules, after.match_length, after.score, after.crawford)
    return before.due.kind is Decision.OPENING_ROLL and after in (
        start,
        on_roll(start, after.player),
    )


def variation(match: Match) -> str:
    """The id of the match's game, if other programs know it."""
    rules = match.rules
    for variant in VARIATIONS if rules.cube != "arithmetic" else ():
        if rules.differences(built_in(variant)).keys() <= _SAID_APART:
            return variant
    raise cannot_hold(f"the rules of {match.rules.id}")


def cannot_hold(what: str) -> FileError:
    return FileError(f"this format cannot hold {what}: save the match as .nardi")


def plain_names(match: Match) -> list[str]:
    """Names that GNU Backgammon accepts: short, on one line, not empty and not the same."""
    names = [one_line(name.replace(":", " ")) for name in match.players]
    names = [name.encode()[:MAX_NAME].decode(errors="ignore").strip() for name in names]
    names = [name or default for name, default in zip(names, DEFAULT_NAMES, strict=True)]
    return list(DEFAULT_NAMES) if names[0].lower() == names[1].lower() else names


def with_text_details(match: Match) -> Match:
    """A copy whose metadata is all text. Numbers and dates become text, and None is left out."""
    if len(match.players) != 2 or not all(isinstance(name, str) for name in match.players):
        raise FileError(f"a match's players are two names, not {quoted(match.players)}")
    for key, value in match.metadata.items():
        if not isinstance(key, str) or not isinstance(value, str | Real | date | None):
            raise FileError(
                f"cannot write the metadata {quoted(key)}: a key is text, and a value is text, "
                "a number or a date"
            )
    written = copy.copy(match)
    written.metadata = {k: str(value) for k, value in match.metadata.items() if value is not None}
    return written
