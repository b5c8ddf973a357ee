"""Reviewing files one by one, on any worker, so that a bad file spoils only itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from nardi.analysis.review import MatchReview, review_match
from nardi.analysis.review.ratings import is_same_name
from nardi.errors import NardiError, quoted
from nardi.formats.matches import read_match_file
from nardi.formats.matches.sources import MatchFile
from nardi.game.match import Match
from nardi.game.rules.options import Rules
from nardi.parallel import Pool


class Outcome(NamedTuple):
    name: str
    match: Match | None = None
    review: MatchReview | None = None
    error: str = ""
    skipped: bool = False
    """The file is sound, but the player who was asked for is not in it. `error` says so."""


@dataclass(frozen=True)
class Job:
    level: str
    plies: int | None
    recheck: bool
    rules: Rules | None
    options: Mapping[str, str]
    encoding: str | None = None
    player: str | None = None

    def run(
        self,
        file: MatchFile,
        progress: Callable[[int, int], object] | None = None,
        pool: Pool | None = None,
    ) -> Outcome:
        try:
            match = read_match_file(file, self.rules, self.options, self.encoding)
        except NardiError as error:
            return Outcome(file.name, error=str(error))
        if self.player and not any(is_same_name(self.player, name) for name in match.players):
            names = " and ".join(map(quoted, match.players))
            why = f"{file.name}: skipped, since its players are {names}"
            return Outcome(file.name, error=why, skipped=True)
        review = review_match(match, self.level, self.plies, self.recheck, progress, pool)
        return Outcome(file.name, match, review)
