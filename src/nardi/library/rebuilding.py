"""A stored analysis as review objects again: the reverse of `MatchReview.to_dict`."""

from dataclasses import fields
from itertools import pairwise
from typing import Any

from nardi.analysis.review import GameReview, MatchReview, MoveReview
from nardi.analysis.review.decisions import Choice, DecisionReview
from nardi.analysis.review.reviewer import Luck
from nardi.analysis.tutor.explanation import Idea
from nardi.engine.advice import Chances, CubeAdvice
from nardi.formats.ids.nardi_id import read_nardi_id
from nardi.game.match import Match
from nardi.game.rules.options import Rules
from nardi.game.state.moment import action_from_dict
from nardi.i18n import Message

_Json = dict[str, Any]


def match_review(match: Match, stored: _Json) -> MatchReview:
    """Enough for the ratings and the reports. Luck comes as each player's total, not by roll."""
    players = stored["players"]
    luck = tuple(Luck(player, 0, each["luck"]) for player, each in enumerate(players))
    games = tuple(
        GameReview(
            game.moment.score,
            game.result,
            tuple(map(_move, each["decisions"])),
            luck if game is match.games[0] else (),
            game.rules,
        )
        for game, each in zip(match.games, stored["games"], strict=True)
    )
    return MatchReview(
        rules=match.rules,
        length=match.length,
        names=(players[0]["name"], players[1]["name"]),
        score=match.score,
        games=games,
        standing=players[0]["result"] if match.length else None,
        notes=tuple(stored["notes"]),
        **{key: stored[key] for key in ("details", "engine", "level", "plies", "recheck")},
    )


def decision_review(stored: _Json) -> DecisionReview:
    """Without the key replies, which no report shows."""
    moment = read_nardi_id(stored["id"])
    return DecisionReview(
        moment,
        stored["kind"],
        _choice(stored["played"], moment.rules),
        tuple(_choice(choice, moment.rules) for choice in stored["choices"]),
        stored["counted"],
        stored["plies"],
        tuple(Message(each["template"], **each["params"]) for each in stored["reasons"]),
        stored["cube"] and _cube(stored["cube"]),
        tuple(map(Idea, stored.get("ideas", ()))),
        tuple(stored.get("key_points", ())),
        games=stored.get("games", 0),
    )


def _move(stored: _Json) -> MoveReview:
    place = stored["game"], stored["index"], stored["number"]
    return MoveReview(*place, decision_review(stored), stored["luck"], stored["chance"])


def _choice(stored: _Json, rules: Rules) -> Choice:
    action = action_from_dict(stored["action"], rules)
    return Choice(action, stored["equity"], _chances(stored["chances"]))


def _cube(stored: _Json) -> CubeAdvice:
    figures = {each.name: stored[each.name] for each in fields(CubeAdvice) if each.name in stored}
    figures["chances"] = _chances(stored["chances"])
    return CubeAdvice(**figures)


def _chances(stored: _Json) -> Chances:
    wins, losses = (
        [more - less for more, less in pairwise([*stored[key], 0])]
        for key in ("win_at_least", "lose_at_least")
    )
    return Chances((*reversed(losses), stored["draw"], *wins))
