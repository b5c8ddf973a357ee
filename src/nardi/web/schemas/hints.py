"""The engine's advice, in one shape for hints, rollouts and the decisions of a review."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from nardi.engine.advice import CubeAdvice, RankedDouble, RankedPlay
from nardi.engine.engine import Engine
from nardi.engine.rollout import RolledPlay
from nardi.game.state.actions import Double, Roll
from nardi.game.state.moment import Action, Moment
from nardi.web.schemas.actions import action_view

Kind = Literal["play", "cube", "name_double"]


class PlayView(TypedDict):
    play: str
    steps: list[list[int | bool]]
    after: str
    equity: float
    loss: float
    chances: dict[str, Any]
    plies: NotRequired[int]
    stderr: NotRequired[float]


class VerdictView(TypedDict):
    loss: float
    grade: str
    words: list[str]


class Heading(TypedDict):
    level: str
    engine: str
    notice: str | None


class HintView(Heading):
    """Equities are the mover's, at a cube of 1. 0 plies is no look-ahead."""

    kind: Kind
    best: dict[str, Any]
    plays: NotRequired[list[PlayView]]
    cube: NotRequired[dict[str, Any]]
    doubles: NotRequired[list[dict[str, Any]]]
    games: NotRequired[int]
    verdict: NotRequired[VerdictView]


def advice_on_plays(
    engine: Engine, moment: Moment, priced: Sequence[RankedPlay | RolledPlay], language: str
) -> HintView:
    view = _begin("play", engine, priced[0].play if priced else moment.legal_actions[0], language)
    view["plays"] = [_play_view(each, priced[0].equity) for each in priced]
    return view


def advice_on_cube(engine: Engine, moment: Moment, advice: CubeAdvice, language: str) -> HintView:
    best = advice.answer if moment.doubled else Double() if advice.double else Roll()
    view = _begin("cube", engine, best, language)
    view["cube"] = cube_view(advice, language)
    return view


def advice_on_doubles(engine: Engine, ranked: list[RankedDouble], language: str) -> HintView:
    view = _begin("name_double", engine, ranked[0].action, language)
    view["doubles"] = [each.to_dict() | {"loss": ranked[0].equity - each.equity} for each in ranked]
    return view


def cube_view(advice: CubeAdvice, language: str) -> dict[str, Any]:
    return advice.to_dict() | {"text": advice.verdict.translate(language)}


def heading_of(engine: Engine, language: str) -> Heading:
    notice = engine.notice.translate(language) if engine.notice else None
    return {"level": engine.level, "engine": engine.version, "notice": notice}


def new_hint(heading: Heading, kind: Kind, best: dict[str, Any]) -> HintView:
    level, engine, notice = heading["level"], heading["engine"], heading["notice"]
    return {"kind": kind, "level": level, "engine": engine, "notice": notice, "best": best}


def _begin(kind: Kind, engine: Engine, best: Action, language: str) -> HintView:
    return new_hint(heading_of(engine, language), kind, action_view(best))


def _play_view(priced: RankedPlay | RolledPlay, best_equity: float) -> PlayView:
    view: PlayView = {
        "play": str(priced.play),
        "steps": action_view(priced.play)["steps"],
        "after": str(priced.play.after),
        "equity": round(priced.equity, 6),
        "loss": round(best_equity - priced.equity, 6),
        "chances": priced.chances.to_dict(),
    }
    if isinstance(priced, RolledPlay):
        view["stderr"] = round(priced.stderr, 6)
    else:
        view["plies"] = priced.plies
    return view
