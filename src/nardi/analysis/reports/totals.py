"""Each player's ratings over many matches, pooled by decision."""

from collections import defaultdict
from dataclasses import dataclass, field

from nardi.analysis.reports.wording import Wording
from nardi.analysis.review import MatchReview
from nardi.analysis.review.decisions import Label
from nardi.analysis.review.ratings import Rating
from nardi.text import one_line


@dataclass
class _Total:
    matches: int = 0
    blunders: int = 0
    checker: Rating = field(default_factory=Rating)
    cube: Rating = field(default_factory=Rating)

    @property
    def overall(self) -> Rating:
        return self.checker + self.cube


class Totals:
    """Keeps figures only, so it stays small however many reviews are added."""

    def __init__(self, wording: Wording) -> None:
        self.matches = 0
        self._wording = wording
        self._players: defaultdict[str, _Total] = defaultdict(_Total)

    def add(self, review: MatchReview) -> None:
        self.matches += 1
        for index, player in enumerate(review.players):
            if self._wording.is_listed(review, index):
                total = self._players[self._wording.player or self._wording.name_of(review, index)]
                total.matches += 1
                total.blunders += player.labels[Label.BLUNDER]
                total.checker += player.checker
                total.cube += player.cube

    def rows(self) -> list[tuple[str, ...]]:
        """The headings, then a row for each player, the one with most decisions first."""
        heading = self._wording.heading
        first = heading("totals"), heading("matches"), heading("decisions"), "PR"
        rows: list[tuple[str, ...]] = [(*first, *map(heading, ("checker", "cube", "blunders")))]
        for name, each in sorted(self._players.items(), key=lambda p: -p[1].overall.decisions):
            ratings = each.overall, each.checker, each.cube
            figures = each.matches, each.overall.decisions, *ratings, each.blunders
            rows.append((one_line(name), *map(str, figures)))
        return rows
