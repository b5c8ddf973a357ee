"""The engine's advice, in one shape for hints, rollouts and the decisions of a review."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NotRequired, cast

from typing_extensions import TypedDict

from nardi.engine.advice import Chances, CubeAdvice, RankedDouble, RankedPlay
from nardi.engine.engine import Engine
from nardi.engine.rollout import RolledPlay
from nardi.game.state.actions import Double, Roll
from nardi.game.state.moment import Action, Moment
from nardi.library.notices import for_a_page
from nardi.library.stored_analysis import StoredReply
from nardi.web.schemas.actions import ActionView, action_view

Kind = Literal["play", "cube", "name_double"]


class ChancesView(TypedDict):
    """Item n of `win_at_least` is the chance of winning n + 1 points or more."""

    win: float
    lose: float
    draw: float
    win_at_least: list[float]
    lose_at_least: list[float]


class PlayView(TypedDict):
    play: str
    steps: list[tuple[int, int, int, bool]]
    after: str
    equity: float
    loss: float
    chances: ChancesView
    plies: NotRequired[int]
    games: NotRequired[int]
    stderr: NotRequired[float]


class CubeAdviceView(TypedDict):
    """The doubler's equities. A rollout adds its number of games and its standard errors."""

    double: bool
    take: bool
    too_good: bool
    beaver: bool
    available: bool
    plies: int
    no_double: float
    double_take: float
    double_pass: float
    double_beaver: float | None
    chances: ChancesView
    text: str
    games: NotRequired[int]
    stderr: NotRequired[float]
    no_double_stderr: NotRequired[float]
    double_take_stderr: NotRequired[float]


class CubeLineView(TypedDict):
    """`choice` is the action that leads to this line, and `difference` is null for the best."""

    label: str
    choice: str | None
    equity: float
    stderr: float | None
    difference: float | None


class FigureView(TypedDict):
    name: str
    value: str


class CubeActionView(TypedDict):
    """The cube in words, with the equities and the chances of whoever decides."""

    verdict: str | None
    lines: list[CubeLineView]
    chances: ChancesView
    figures: list[FigureView]


class NamedDoubleView(TypedDict):
    """One of the doubles that may be named after a matador."""

    die: int
    equity: float
    loss: float
    plies: NotRequired[int]
    chances: NotRequired[ChancesView]


class VerdictView(TypedDict):
    loss: float
    grade: str
    words: list[str]
    ideas: NotRequired[list[str]]
    key_points: NotRequired[list[int]]
    key_replies: NotRequired[list[StoredReply]]


class Heading(TypedDict):
    level: str
    engine: str
    notice: str | None


class HintView(Heading):
    """Equities are the mover's, at a cube of 1. 0 plies is no look-ahead."""

    kind: Kind
    best: ActionView
    plays: NotRequired[list[PlayView]]
    cube: NotRequired[CubeAdviceView]
    cube_action: NotRequired[CubeActionView]
    doubles: NotRequired[list[NamedDoubleView]]
    games: NotRequired[int]
    verdict: NotRequired[VerdictView]


def advice_on_plays(
    engine: Engine, moment: Moment, priced: Sequence[RankedPlay | RolledPlay], language: str
) -> HintView:
    view = _advice("play", engine, priced[0].play if priced else moment.legal_actions[0], language)
    view["plays"] = [play_view(each, priced[0].equity) for each in priced]
    return view


def advice_on_cube(engine: Engine, moment: Moment, advice: CubeAdvice, language: str) -> HintView:
    best = advice.answer if moment.doubled else Double() if advice.double else Roll()
    view = _advice("cube", engine, best, language)
    view["cube"] = cube_view(advice, language)
    return view


def advice_on_doubles(engine: Engine, ranked: list[RankedDouble], language: str) -> HintView:
    view = _advice("name_double", engine, ranked[0].action, language)
    view["doubles"] = [
        cast(NamedDoubleView, each.to_dict() | {"loss": ranked[0].equity - each.equity})
        for each in ranked
    ]
    return view


def cube_view(advice: CubeAdvice, language: str) -> CubeAdviceView:
    return cast(CubeAdviceView, advice.to_dict() | {"text": advice.verdict.translate(language)})


def read_cube_view(cube: CubeAdviceView) -> CubeAdvice:
    """The reverse of `cube_view`."""

    def exactly(at_least: list[float]) -> list[float]:
        return [chance - more for chance, more in pairwise([*at_least, 0.0])]

    chances = cube["chances"]
    wins, losses = exactly(chances["win_at_least"]), exactly(chances["lose_at_least"])
    return CubeAdvice(
        cube["no_double"],
        cube["double_take"],
        Chances((*reversed(losses), chances["draw"], *wins)),
        cube["plies"],
        cube["double_beaver"],
        cube["available"],
        cube["double_pass"],
    )


def chances_view(chances: Chances) -> ChancesView:
    return cast(ChancesView, chances.to_dict())


def heading_of(engine: Engine, language: str) -> Heading:
    notice = for_a_page(engine.notice).translate(language) if engine.notice else None
    return {"level": engine.level, "engine": engine.version, "notice": notice}


def new_hint(heading: Heading, kind: Kind, best: ActionView) -> HintView:
    level, engine, notice = heading["level"], heading["engine"], heading["notice"]
    return {"kind": kind, "level": level, "engine": engine, "notice": notice, "best": best}


def _advice(kind: Kind, engine: Engine, best: Action, language: str) -> HintView:
    return new_hint(heading_of(engine, language), kind, action_view(best))


def play_view(priced: RankedPlay | RolledPlay, best_equity: float) -> PlayView:
    view: PlayView = {
        "play": str(priced.play),
        "steps": list(priced.play.steps),
        "after": str(priced.play.after),
        "equity": round(priced.equity, 6),
        "loss": round(best_equity - priced.equity, 6),
        "chances": chances_view(priced.chances),
    }
    if isinstance(priced, RolledPlay):
        view["stderr"] = round(priced.stderr, 6)
    else:
        view["plies"] = priced.plies
        if priced.games:
            view["games"] = priced.games
    return view
