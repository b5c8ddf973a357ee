"""Backgammon, long nardi and their variants.

These names are the public API. Each is imported on first use, so `import nardi` is instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING

# `make_env` is public too. It needs PettingZoo, so `from nardi import *` leaves it out.
__all__ = [
    "Accept",
    "Action",
    "AmbiguousPlayError",
    "Beaver",
    "Chances",
    "Cube",
    "CubeAdvice",
    "Decision",
    "Decline",
    "Dice",
    "DiceError",
    "Double",
    "Due",
    "Ending",
    "Engine",
    "Evaluation",
    "FileError",
    "Forfeit",
    "Game",
    "GameBatch",
    "IllegalActionError",
    "IllegalPlay",
    "IllegalPlayError",
    "Match",
    "MatchReview",
    "Message",
    "Moment",
    "NameDouble",
    "NardiError",
    "NotationError",
    "Pass",
    "Play",
    "Position",
    "PositionError",
    "RankedDouble",
    "RankedPlay",
    "Resign",
    "Result",
    "Roll",
    "Rollout",
    "Rules",
    "RulesError",
    "ScriptedDice",
    "SeededDice",
    "SetUp",
    "Step",
    "Take",
    "Why",
    "board_png",
    "board_svg",
    "board_text",
    "explain",
    "gnubg_id",
    "load_rules",
    "nardi_id",
    "read_match",
    "read_moment",
    "review_match",
    "rollout_cube",
    "rollout_plays",
    "variant_ids",
    "write_match",
    "xgid",
]

_NAMES_BY_MODULE = {
    "analysis.review": ("MatchReview", "review_match"),
    "drawing": ("board_png", "board_svg", "board_text"),
    "engine.advice": ("Chances", "CubeAdvice", "Evaluation", "RankedDouble", "RankedPlay"),
    "engine.engine": ("Engine",),
    "engine.rollout": ("Rollout", "rollout_cube", "rollout_plays"),
    "errors": (
        "AmbiguousPlayError",
        "DiceError",
        "FileError",
        "IllegalActionError",
        "IllegalPlayError",
        "NardiError",
        "NotationError",
        "PositionError",
        "RulesError",
    ),
    "formats.ids": ("gnubg_id", "nardi_id", "read_moment", "xgid"),
    "formats.matches": ("read_match", "write_match"),
    "game.actions": (
        "Accept",
        "Action",
        "Beaver",
        "Decline",
        "Double",
        "Forfeit",
        "IllegalPlay",
        "NameDouble",
        "Pass",
        "Resign",
        "Roll",
        "SetUp",
        "Take",
    ),
    "game.cube": ("Cube",),
    "game.dice": ("Dice", "ScriptedDice", "SeededDice"),
    "game.due": ("Decision", "Due", "Why"),
    "game.explain": ("explain",),
    "game.game": ("Game",),
    "game.match": ("Match",),
    "game.moment": ("Moment",),
    "game.play": ("Play", "Step"),
    "game.position": ("Position",),
    "game.result": ("Ending", "Result"),
    "game.rule_files": ("load_rules", "variant_ids"),
    "game.rules": ("Rules",),
    "i18n": ("Message",),
    "interop.batch": ("GameBatch",),
    "interop.environment": ("make_env",),
}

if TYPE_CHECKING:
    from nardi.analysis.review import MatchReview, review_match
    from nardi.drawing import board_png, board_svg, board_text
    from nardi.engine.advice import Chances, CubeAdvice, Evaluation, RankedDouble, RankedPlay
    from nardi.engine.engine import Engine
    from nardi.engine.rollout import Rollout, rollout_cube, rollout_plays
    from nardi.errors import (
        AmbiguousPlayError,
        DiceError,
        FileError,
        IllegalActionError,
        IllegalPlayError,
        NardiError,
        NotationError,
        PositionError,
        RulesError,
    )
    from nardi.formats.ids import gnubg_id, nardi_id, read_moment, xgid
    from nardi.formats.matches import read_match, write_match
    from nardi.game.actions import (
        Accept,
        Action,
        Beaver,
        Decline,
        Double,
        Forfeit,
        IllegalPlay,
        NameDouble,
        Pass,
        Resign,
        Roll,
        SetUp,
        Take,
    )
    from nardi.game.cube import Cube
    from nardi.game.dice import Dice, ScriptedDice, SeededDice
    from nardi.game.due import Decision, Due, Why
    from nardi.game.explain import explain
    from nardi.game.game import Game
    from nardi.game.match import Match
    from nardi.game.moment import Moment
    from nardi.game.play import Play, Step
    from nardi.game.position import Position
    from nardi.game.result import Ending, Result
    from nardi.game.rule_files import load_rules, variant_ids
    from nardi.game.rules import Rules
    from nardi.i18n import Message
    from nardi.interop.batch import GameBatch
    from nardi.interop.environment import make_env as make_env
else:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return import_module("importlib.metadata").version("nardi")
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                globals()[name] = getattr(import_module(f"nardi.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'nardi' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "make_env"]
