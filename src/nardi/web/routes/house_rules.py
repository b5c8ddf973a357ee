"""A game's options in words, and the conflicts between them."""

from typing import Any

from fastapi import APIRouter
from typing_extensions import TypedDict

from nardi.game.rules.files import built_in
from nardi.game.rules.options import CHOICES, RuleOptions, Rules, conflicts, read_options
from nardi.game.rules.repairs import Changes, playable_part, repair
from nardi.i18n import Message
from nardi.web.http.auth import Language
from nardi.web.schemas.option_names import OF_A_MIXED_MATCH, OPTION_NAMES, value_name
from nardi.web.schemas.requests import RulesRequest
from nardi.web.schemas.search import Word

router = APIRouter(prefix="/rules", tags=["general"])


class ValueView(TypedDict):
    value: bool | int | str
    name: str


class OptionView(TypedDict):
    key: str
    name: str
    values: list[ValueView]


class OptionsView(TypedDict):
    options: list[OptionView]


class FixView(TypedDict):
    label: str
    changes: RuleOptions


class ConflictView(TypedDict):
    options: tuple[str, str]
    text: str
    fixes: list[FixView]
    left_out: str


class CheckView(TypedDict):
    conflict: ConflictView | None
    playable: RuleOptions


@router.get("/options")
def name_the_options(language: Language, variant: Word = "backgammon") -> OptionsView:
    """Every option that a house rule can change, and its values, with their names.

    For a mixed match, only those that suit all of its games.
    """
    keys = OF_A_MIXED_MATCH if built_in(variant).rotation else OPTION_NAMES
    return {"options": [_option_view(key, language) for key in keys if key in CHOICES]}


@router.post("/check")
def check_house_rules(request: RulesRequest, language: Language) -> CheckView:
    """The first conflict among `options`, if any, with fixes that each end all conflicts.

    `playable` is `options` without the ones that conflict; of two, the later is left out.
    """
    base, changes = built_in(request.variant), read_options(request.options)
    kept = playable_part(base, changes)
    return {
        "conflict": None if kept == changes else _conflict_view(base, changes, kept, language),
        "playable": {key: kept[key] if key in CHOICES else request.options[key] for key in kept},
    }


def _option_view(key: str, language: str) -> OptionView:
    values: list[ValueView] = []
    for value in CHOICES[key]:
        name = value_name(key, value)
        text = name if isinstance(name, str) else name.translate(language)
        values.append({"value": value, "name": text})
    return {"key": key, "name": OPTION_NAMES[key].translate(language), "values": values}


def _conflict_view(base: Rules, changes: Changes, kept: Changes, language: str) -> ConflictView:
    def listed(settings: Changes) -> str:
        return "; ".join(_setting(*setting).translate(language) for setting in settings.items())

    pair = conflicts(base, changes)[0]
    one, other = (_setting(key, changes.get(key, getattr(base, key))) for key in pair)
    text = Message("“{one}” cannot be combined with “{other}”.", one=one, other=other)
    chosen = list(changes)
    latest_first = sorted(pair, key=lambda key: -chosen.index(key) if key in chosen else 1)
    fixes: list[FixView] = []
    for key in latest_first:
        fix = repair(base, changes, keep=key)
        if fix and all(fix != earlier["changes"] for earlier in fixes):
            label = Message("Change to “{settings}”", settings=listed(fix))
            fixes.append({"label": label.translate(language), "changes": fix})
    left_out = Message(
        "Left out, because of a conflict with other rules: “{settings}”",
        settings=listed({key: value for key, value in changes.items() if key not in kept}),
    )
    return {
        "options": pair,
        "text": text.translate(language),
        "fixes": fixes,
        "left_out": left_out.translate(language),
    }


def _setting(key: str, value: Any) -> Message:
    if key not in CHOICES:
        return OPTION_NAMES[key]
    return Message("{option}: {value}", option=OPTION_NAMES[key], value=value_name(key, value))
