"""Performance ratings (PR): 500 times the mean equity lost on the decisions that count."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from nardi.analysis.review.decisions import DecisionReview, Label
from nardi.analysis.review.phases import Phase
from nardi.errors import quoted
from nardi.text import folded

PR_SCALE = 500


def is_same_name(one: str, other: str) -> bool:
    """Whether two names are one player's. Case and the spaces round them do not matter."""
    return folded(one) == folded(other)


@dataclass(frozen=True)
class Rating:
    """Counted decisions and the normalised equity lost on them. Ratings add up over matches."""

    decisions: int = 0
    loss: float = 0.0

    @classmethod
    def of(cls, reviews: Iterable[DecisionReview]) -> "Rating":
        """The rating over those of `reviews` that count."""
        losses = [review.loss for review in reviews if review.counted]
        return cls(len(losses), sum(losses))

    @property
    def pr(self) -> float | None:
        """The performance rating, where lower is better; None if no decision counted."""
        return PR_SCALE * self.loss / self.decisions if self.decisions else None

    def __add__(self, other: "Rating") -> "Rating":
        return Rating(self.decisions + other.decisions, self.loss + other.loss)

    def __str__(self) -> str:
        return "-" if self.pr is None else f"{self.pr:.1f}"

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        pr = None if self.pr is None else round(self.pr, 3)
        return {"pr": pr, "decisions": self.decisions, "loss": round(self.loss, 6)}


@dataclass(frozen=True, repr=False)
class PlayerReview:
    """One player's ratings, counts of errors, and luck.

    Luck and results are in points for money play, and in match-winning chances in a match.
    """

    name: str
    checker: Rating
    cube: Rating
    phases: dict[Phase, Rating]
    labels: Counter[Label]
    luck: float
    """What this player's own rolls gained."""
    result: float
    luck_adjusted: float
    """The result with both players' luck taken out."""
    variants: dict[str, Rating] = field(default_factory=dict)
    """By the id of each game in which the player decided anything: several in a mixed match."""

    @classmethod
    def of(
        cls, name: str, decisions: list[DecisionReview], luck: tuple[float, float], result: float
    ) -> "PlayerReview":
        """Rate a player's `decisions`. `luck` is the player's own, then the opponent's."""
        ids = dict.fromkeys(decision.moment.rules.id for decision in decisions)
        return cls(
            name,
            checker=Rating.of(d for d in decisions if d.kind in ("play", "name_double")),
            cube=Rating.of(d for d in decisions if d.kind in ("double", "take")),
            phases={phase: Rating.of(d for d in decisions if d.phase is phase) for phase in Phase},
            labels=Counter(d.label for d in decisions if d.label),
            luck=luck[0],
            result=result,
            luck_adjusted=result - luck[0] + luck[1],
            variants={
                each: Rating.of(d for d in decisions if d.moment.rules.id == each) for each in ids
            },
        )

    @property
    def overall(self) -> Rating:
        """The rating over checker plays and cube decisions together."""
        return self.checker + self.cube

    def __repr__(self) -> str:
        rating = f"PR {self.overall} over {self.overall.decisions} decisions"
        return f"<PlayerReview {quoted(self.name)}: {rating}>"

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        checker, cube = self.checker.to_dict(), self.cube.to_dict()
        return {
            "name": self.name,
            **self.overall.to_dict(),
            "checker_pr": checker["pr"],
            "cube_pr": cube["pr"],
            "checker": checker,
            "cube": cube,
            "phases": {phase.value: rating.to_dict() for phase, rating in self.phases.items()},
            "variants": {variant: rating.to_dict() for variant, rating in self.variants.items()},
            "doubtful": self.labels[Label.DOUBTFUL],
            "errors": self.labels[Label.ERROR],
            "blunders": self.labels[Label.BLUNDER],
            "illegal": self.labels[Label.ILLEGAL],
            "luck": round(self.luck, 6),
            "result": round(self.result, 6),
            "luck_adjusted": round(self.luck_adjusted, 6),
        }
