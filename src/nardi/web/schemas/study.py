"""What the study tools answer. The mover is the player who is about to roll, or has doubled."""

from typing import Literal

from typing_extensions import TypedDict

from nardi.web.schemas.hints import ChancesView, CubeAdviceView, Heading, PlayView


class RangeView(TypedDict):
    """A threshold from 0 to 1, if the taker could never redouble, and if always in time."""

    dead: float
    live: float


class WindowView(TypedDict):
    """The mover's thresholds with this position's gammons, and the opponent's take point."""

    doubling_point: float
    take_point: RangeView
    cash_point: RangeView
    too_good_point: float | None
    wins: float


class GammonValuesView(TypedDict):
    mover: float
    opponent: float


class MarketLoserView(TypedDict):
    dice: str
    replies: int


class CubeStudyView(Heading):
    """As `nardi cube --json`. `window.wins` is the mover's share of the undrawn games."""

    cube: CubeAdviceView
    take_point: RangeView | None
    window: WindowView | None
    gammon_value: float | None
    gammon_values: GammonValuesView | None
    gammon_values_doubled: GammonValuesView | None
    market_losers: int | None
    market_losing_rolls: list[MarketLoserView]


class ScoreView(CubeAdviceView):
    """`away` is what the mover and the opponent need, and `id` the position at that score."""

    away: tuple[int, int]
    id: str
    action: Literal["no_double", "double_take", "double_pass", "too_good"]


class ScoresView(Heading):
    scores: list[ScoreView]


class RollView(TypedDict):
    """`id` is the position with these dice to play."""

    dice: str
    id: str
    play: str
    after: str
    equity: float
    luck: float
    chances: ChancesView


class RollsView(Heading):
    average: float
    rolls: list[RollView]


class RaceView(TypedDict):
    """Pairs are the mover's, then the opponent's. `text` is what Keith's rule says of the cube."""

    pips: tuple[int, int]
    effective_pips: tuple[float | None, float | None]
    keith: tuple[int, int] | None
    keith_verdict: dict[str, bool] | None
    text: str | None


class MatchEquitiesView(TypedDict):
    """`table[m][n]` is the chance of a player who needs m + 1 points against n + 1."""

    table: list[list[float]]
    post_crawford: list[float] | None
    notice: str | None


class BookPlayView(PlayView):
    """`replies` is the position after the play, if the book has its replies."""

    tied: bool
    replies: str | None


class BookRollView(TypedDict):
    dice: str
    id: str
    plays: list[BookPlayView]


class BookView(TypedDict):
    """`variants` are the games that have a book. `rolls` is empty for a position outside it."""

    variants: list[str]
    engine: str
    method: dict[str, float]
    rolls: list[BookRollView]
