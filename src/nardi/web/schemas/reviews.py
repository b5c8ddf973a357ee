"""Analyses in the reader's language. They arrive as stored: in the form of their `to_dict`."""

from dataclasses import fields
from typing import Any

from typing_extensions import TypedDict

from nardi.engine.advice import Chances, CubeAdvice
from nardi.formats.ids.reading import read_moment
from nardi.i18n import Message, catalogue
from nardi.web.schemas.hints import Heading, HintView, PlayView, new_hint
from nardi.web.schemas.moments import MomentView, editors_view

Stored = dict[str, Any]

_AS_GOOD_AS_THE_BEST = 0.0005


class DecisionSummary(TypedDict):
    n: int
    game: int
    number: int
    player: int
    kind: str
    id: str
    dice: list[int]
    played: str
    best: str
    loss: float
    grade: str
    forced: bool
    luck: float | None
    chance: float


class ReviewView(Heading):
    players: list[dict[str, Any]]
    games: list[dict[str, Any]]
    decisions: list[DecisionSummary]


class DecisionView(TypedDict):
    moment: MomentView
    hint: HintView
    played: dict[str, Any]


def decisions_of(review: Stored) -> list[Stored]:
    return [decision for game in review["games"] for decision in game["decisions"]]


def review_view(review: Stored, language: str) -> ReviewView:
    return {
        **_heading(review, language),
        "players": review["players"],
        "games": [
            {name: game[name] for name in ("winner", "points", "kind", "score")}
            for game in review["games"]
        ],
        "decisions": [_summary(n, each, language) for n, each in enumerate(decisions_of(review))],
    }


def decision_view(review: Stored, decision: Stored, language: str) -> DecisionView:
    return {
        "moment": editors_view(read_moment(decision["id"]), language),
        "hint": judged_view(decision, _heading(review, language), language),
        "played": decision["played"]["action"],
    }


def judged_view(decision: Stored, heading: Heading, language: str) -> HintView:
    """A decision as a hint, with the verdict on what was done."""
    choices, kind = decision["choices"], decision["kind"]
    view = new_hint(heading, "cube" if decision["cube"] else kind, choices[0]["action"])
    view["verdict"] = {
        "loss": decision["loss"],
        "grade": _grade(decision),
        "words": _translated(decision["reasons"], language),
    }
    if kind == "play":
        view["plays"] = [_play_view(choice, choices[0]) for choice in choices]
    elif kind == "name_double":
        view["doubles"] = [{"die": c["action"]["die"], **_price(c, choices[0])} for c in choices]
    else:
        view["cube"] = _cube_view(decision["cube"], language)
    return view


def choice_text(text: str, language: str) -> str:
    """Notation is the same in every language; the names of cube actions are not."""
    return (
        catalogue(language).get(text, text) if text else Message("Cannot move").translate(language)
    )


def _translated(messages: list[Stored], language: str) -> list[str]:
    return [Message(each["template"], **each["params"]).translate(language) for each in messages]


def _heading(review: Stored, language: str) -> Heading:
    notice = " ".join(_translated(review.get("notices", []), language)) or None
    return {"level": review["level"], "engine": review["engine"], "notice": notice}


def _summary(n: int, decision: Stored, language: str) -> DecisionSummary:
    return {
        "n": n,
        "game": decision["game"],
        "number": decision["number"],
        "player": decision["player"],
        "kind": "cube" if decision["kind"] == "double" else decision["kind"],
        "id": decision["id"],
        "dice": decision["dice"],
        "played": choice_text(decision["played"]["text"], language),
        "best": choice_text(decision["choices"][0]["text"], language),
        "loss": decision["loss"],
        "grade": _grade(decision),
        "forced": len(decision["choices"]) == 1 and not decision["label"],
        "luck": decision["luck"],
        "chance": decision["chance"],
    }


def _grade(decision: Stored) -> str:
    return decision["label"] or ("best" if decision["loss"] < _AS_GOOD_AS_THE_BEST else "good")


def _play_view(choice: Stored, best: Stored) -> PlayView:
    return {
        "play": choice["text"],
        "steps": choice["action"]["steps"],
        "after": choice["action"]["after"],
        "equity": choice["equity"],
        "loss": round(best["equity"] - choice["equity"], 6),
        "chances": choice["chances"],
    }


def _price(choice: Stored, best: Stored) -> dict[str, float]:
    return {"equity": choice["equity"], "loss": round(best["equity"] - choice["equity"], 6)}


def _cube_view(cube: Stored, language: str) -> dict[str, Any]:
    figures: Stored = {field.name: cube[field.name] for field in fields(CubeAdvice)}
    figures["chances"] = Chances(())  # the verdict follows from the equities alone
    advice = CubeAdvice(**figures)
    return cube | {"text": advice.verdict.translate(language)}
