"""Stored analyses, as a page shows them in its reader's language."""

from dataclasses import fields
from typing import Literal, cast

from typing_extensions import TypedDict

from nardi.analysis.review.ratings import Rating
from nardi.engine.advice import Chances, CubeAdvice
from nardi.formats.ids.nardi_id import read_nardi_id
from nardi.formats.ids.reading import read_moment
from nardi.game.dice import format_dice
from nardi.i18n import Message, catalogue
from nardi.library.stored_analysis import (
    GameResult,
    PlayerRating,
    StoredAction,
    StoredAnalysis,
    StoredChoice,
    StoredCube,
    StoredDecision,
    StoredGame,
    StoredMove,
)
from nardi.web.schemas.actions import ActionView
from nardi.web.schemas.hints import (
    CubeAdviceView,
    Heading,
    HintView,
    NamedDoubleView,
    PlayView,
    new_hint,
)
from nardi.web.schemas.moments import MomentView, editors_view, game_name

Grade = Literal["best", "good", "doubtful", "error", "blunder", "illegal"]
DecisionKind = Literal["play", "cube", "take", "name_double"]

_AS_GOOD_AS_THE_BEST = 0.0005


class DecisionSummary(TypedDict):
    n: int
    game: int
    index: int
    number: int
    player: int
    kind: DecisionKind
    id: str
    dice: list[int]
    dice_text: str
    played: str
    best: str
    loss: float
    grade: Grade
    ideas: list[str]
    forced: bool
    luck: float | None
    chance: float


class RatedGame(GameResult):
    """`name` says which game of a mixed match it was. `pr` is each player's in this game alone."""

    name: str | None
    pr: tuple[float | None, float | None]


class ReviewView(Heading):
    players: list[PlayerRating]
    games: list[RatedGame]
    decisions: list[DecisionSummary]


class DecisionView(TypedDict):
    moment: MomentView
    hint: HintView
    played: StoredAction


def review_view(analysis: StoredAnalysis, language: str) -> ReviewView:
    return {
        **_heading(analysis, language),
        "players": list(analysis.players),
        "games": [_rated_game(game, language) for game in analysis.games],
        "decisions": [_summary(n, move, language) for n, move in enumerate(analysis.moves())],
    }


def decision_view(
    analysis: StoredAnalysis, decision: StoredDecision, language: str
) -> DecisionView:
    return {
        "moment": editors_view(read_moment(decision.id), language),
        "hint": judged_view(decision, _heading(analysis, language), language),
        "played": decision.played.action,
    }


def judged_view(decision: StoredDecision, heading: Heading, language: str) -> HintView:
    """A decision as a hint, with the verdict on what was done."""
    best = decision.choices[0]
    action = cast(ActionView, best.action)
    if decision.cube:
        view = new_hint(heading, "cube", action)
        view["cube"] = _cube_view(decision.cube, language)
    elif decision.kind == "name_double":
        view = new_hint(heading, "name_double", action)
        view["doubles"] = [_double_view(choice, best) for choice in decision.choices]
    else:
        view = new_hint(heading, "play", action)
        view["plays"] = [_play_view(choice, best) for choice in decision.choices]
    if decision.games:
        view["games"] = decision.games
    view["verdict"] = {
        "loss": decision.loss,
        "grade": grade_of(decision.label, decision.loss),
        "words": [reason.translate(language) for reason in decision.reasons],
        "ideas": decision.ideas,
        "key_points": decision.key_points,
        "key_replies": decision.key_replies,
    }
    return view


def choice_text(text: str, language: str) -> str:
    """Notation is the same in every language; the names of cube actions are not."""
    return (
        catalogue(language).get(text, text) if text else Message("Cannot move").translate(language)
    )


def decision_kind(stored: str) -> DecisionKind:
    """The API calls the decision whether to double `cube`."""
    return "cube" if stored == "double" else cast(DecisionKind, stored)


def grade_of(label: Grade | None, loss: float) -> Grade:
    return label or ("best" if loss < _AS_GOOD_AS_THE_BEST else "good")


def _heading(analysis: StoredAnalysis, language: str) -> Heading:
    notice = " ".join(each.translate(language) for each in analysis.notices) or None
    return {"level": analysis.level, "engine": analysis.engine, "notice": notice}


def _rated_game(game: StoredGame, language: str) -> RatedGame:
    def pr(player: int) -> float | None:
        losses = [move.loss for move in game.decisions if move.counted and move.player == player]
        return Rating(len(losses), sum(losses)).pr

    first = read_nardi_id(game.decisions[0].id) if game.decisions else None
    name = game_name(first.rules.name, language) if first and first.mixed else None
    return RatedGame.model_validate({**dict(game), "name": name, "pr": (pr(0), pr(1))})


def _summary(n: int, move: StoredMove, language: str) -> DecisionSummary:
    return {
        "n": n,
        "game": move.game,
        "index": move.index,
        "number": move.number,
        "player": move.player,
        "kind": decision_kind(move.kind),
        "id": move.id,
        "dice": move.dice,
        "dice_text": format_dice(move.dice),
        "played": choice_text(move.played.text, language),
        "best": choice_text(move.choices[0].text, language),
        "loss": move.loss,
        "grade": grade_of(move.label, move.loss),
        "ideas": move.ideas,
        "forced": len(move.choices) == 1 and not move.label,
        "luck": move.luck,
        "chance": move.chance,
    }


def _play_view(choice: StoredChoice, best: StoredChoice) -> PlayView:
    view: PlayView = {
        "play": choice.text,
        "steps": choice.action["steps"],
        "after": choice.action["after"],
        "equity": choice.equity,
        "loss": _loss(choice, best),
        "chances": choice.chances,
    }
    if choice.stderr is not None:
        view["stderr"] = choice.stderr
    return view


def _double_view(choice: StoredChoice, best: StoredChoice) -> NamedDoubleView:
    return {"die": choice.action["die"], "equity": choice.equity, "loss": _loss(choice, best)}


def _loss(choice: StoredChoice, best: StoredChoice) -> float:
    return round(best.equity - choice.equity, 6)


def _cube_view(cube: StoredCube, language: str) -> CubeAdviceView:
    figures = cube.model_dump(include={field.name for field in fields(CubeAdvice)})
    figures["chances"] = Chances(())  # the verdict follows from the equities alone
    verdict = CubeAdvice(**figures).verdict.translate(language)
    return cast(CubeAdviceView, cube.model_dump() | {"text": verdict})
