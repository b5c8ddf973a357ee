"""Reviewing files one by one, on any worker, so that a bad file spoils only itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from nardi.analysis.review import MatchReview, review_match
from nardi.errors import NardiError
from nardi.formats.matches import MAX_BYTES, read_match
from nardi.game.match import Match
from nardi.game.rules.options import Rules
from nardi.parallel import Pool
from nardi.text import read_bytes


class Upload(NamedTuple):
    """A file by value, since a worker may share no disk with us; or why it could not be read."""

    name: str
    data: bytes = b""
    error: str = ""

    @classmethod
    def read(cls, path: Path) -> "Upload":
        try:
            return cls(str(path), read_bytes(path, MAX_BYTES))
        except NardiError as error:
            return cls(str(path), error=str(error))


class Outcome(NamedTuple):
    name: str
    match: Match | None = None
    review: MatchReview | None = None
    error: str = ""


@dataclass(frozen=True)
class Job:
    level: str
    plies: int | None
    recheck: bool
    rules: Rules | None
    options: Mapping[str, str]

    def run(
        self,
        upload: Upload,
        progress: Callable[[int, int], object] | None = None,
        pool: Pool | None = None,
    ) -> Outcome:
        if upload.error:
            return Outcome(upload.name, error=upload.error)
        try:
            match = read_match(upload.data, upload.name, self.rules, self.options)
        except NardiError as error:
            return Outcome(upload.name, error=str(error))
        review = review_match(match, self.level, self.plies, self.recheck, progress, pool)
        return Outcome(upload.name, match, review)
