"""One moment of a game, with all that a board needs to draw it and to play from it."""

from collections.abc import Callable
from typing import NotRequired

from typing_extensions import TypedDict

from nardi.errors import NardiError
from nardi.formats.ids.gnubg_id import gnubg_id
from nardi.formats.ids.nardi_id import nardi_id
from nardi.formats.ids.xgid import xgid
from nardi.game.dice import FACES, format_dice
from nardi.game.moves.step_graph import StepGraph, step_graph
from nardi.game.position import Position
from nardi.game.rules.files import nearest_built_in
from nardi.game.rules.options import RuleOptions, Rules
from nardi.game.scoring.result import Result
from nardi.game.scoring.scores import add_result, match_winner
from nardi.game.sides import Side
from nardi.game.state.moment import Moment
from nardi.game.turn.due import Decision, Why
from nardi.i18n import catalogue
from nardi.web.schemas.actions import resignation_words
from nardi.web.schemas.numbering import light_player


class RulesView(TypedDict):
    id: str
    name: str
    direction: str
    hitting: bool
    pinning: bool
    checkers: int
    cube: str
    max_points: int
    head: int | None


class MixedView(TypedDict):
    """The mixed match that a game is part of. `next` names the game after it, if one can follow."""

    name: str
    next: str | None
    variant: NotRequired[str]
    options: NotRequired[RuleOptions]


class CubeView(TypedDict):
    value: int
    owner: int | None


class DueView(TypedDict):
    kind: Decision
    player: int | None
    dice: tuple[int, ...]
    dice_text: str
    why: Why | None
    rungs: list[int] | None
    text: str | None


class ResultView(TypedDict):
    winner: int | None
    points: float
    kind: str
    text: str


class MomentView(TypedDict):
    """Pairs are indexed by player. Each side has its own point numbers: 0 is off, 25 the bar.

    `pinned` has the points on which a player's checker lies under opposing ones. `white` is who
    starts the game, and `light` who has the white checkers on the board.
    """

    id: str
    text: str
    rules: RulesView
    mixed: MixedView | None
    sides: tuple[Side, Side]
    pinned: tuple[list[int], list[int]]
    white: int
    light: int
    player: int
    pips: tuple[int, int]
    cube: CubeView
    score: tuple[float, float]
    match_length: int
    crawford: bool
    due: DueView
    can_double: bool
    can_beaver: bool
    offered: int | None
    resign_points: list[list[int]]
    result: ResultView | None
    moves: StepGraph | None
    forced: bool
    resignation: NotRequired[str]
    variant: NotRequired[str]
    options: NotRequired[RuleOptions]
    xgid: NotRequired[str | None]
    gnubg_id: NotRequired[str | None]


def moment_view(moment: Moment, language: str, with_steps: bool = True) -> MomentView:
    """A board that is only looked at can do without the legal steps."""
    board = moment.position.swapped() if moment.player else moment.position
    needs_steps = with_steps and moment.due.kind is Decision.PLAY
    moves = step_graph(moment.rules, moment.state) if needs_steps else None
    view: MomentView = {
        "id": nardi_id(moment),
        "text": str(moment.position),
        "rules": _rules_view(moment.rules, language),
        "mixed": _mixed_view(moment, language),
        "sides": (board.mover, board.opponent),
        "pinned": pinned_points(board),
        "white": moment.white,
        "light": light_player(moment),
        "player": moment.player,
        "pips": board.pips,
        "cube": {"value": moment.cube.value, "owner": moment.cube.owner},
        "score": moment.score,
        "match_length": moment.match_length,
        "crawford": moment.crawford,
        "due": _due_view(moment, language),
        "can_double": moment.can_double,
        "can_beaver": moment.can_beaver,
        "offered": _offered(moment),
        "resign_points": [[each.points for each in moment.resignations(p)] for p in (0, 1)],
        "result": _result_view(moment.result, language) if moment.result else None,
        "moves": moves.graph if moves else None,
        "forced": moves is not None and moves.plays <= 1,
    }
    if offer := moment.resignation:
        loss = resignation_words(moment.rules, offer.points, moment.cube.value)
        view["resignation"] = loss.translate(language)
    return view


def editors_view(moment: Moment, language: str) -> MomentView:
    """`moment_view`, plus every kind of ID and the rules in the form that a request takes."""
    view = moment_view(moment, language)
    view["variant"], view["options"] = variant_and_options(moment.rules)
    if mixed := view["mixed"]:
        mixed["variant"], mixed["options"] = variant_and_options(moment.match_rules)
    view["xgid"], view["gnubg_id"] = _if_it_exists(xgid, moment), _if_it_exists(gnubg_id, moment)
    return view


def variant_and_options(rules: Rules) -> tuple[str, RuleOptions]:
    """What a request must say to get these rules."""
    base = nearest_built_in(rules)
    names: RuleOptions = {} if rules.id == base.id else {"id": rules.id, "name": rules.name}
    return base.id, names | rules.differences(base)


def pinned_points(position: Position) -> tuple[list[int], list[int]]:
    return sorted(position.pinned[0]), sorted(position.pinned[1])


def game_name(name: str, language: str) -> str:
    return catalogue(language).get(name, name)


def _if_it_exists(write: Callable[[Moment], str], moment: Moment) -> str | None:
    try:
        return write(moment)
    except NardiError:
        return None


def _rules_view(rules: Rules, language: str) -> RulesView:
    return {
        "id": rules.id,
        "name": game_name(rules.name, language),
        "direction": rules.direction,
        "hitting": rules.hitting,
        "pinning": rules.pinning,
        "checkers": rules.checkers,
        "cube": rules.cube,
        "max_points": rules.max_points,
        "head": rules.head if rules.head_limit else None,
    }


def _mixed_view(moment: Moment, language: str) -> MixedView | None:
    if moment.mixed is None:
        return None
    if moment.result:
        score = add_result(moment.score, moment.result)
        is_last = match_winner(moment.match_length, score) is not None
    else:
        is_last = moment.match_length == 1
    following = None if is_last else game_name(moment.next_rules.name, language)
    return {"name": game_name(moment.mixed.name, language), "next": following}


def _due_view(moment: Moment, language: str) -> DueView:
    due = moment.due
    is_about_dice = due.kind in (Decision.ROLL, Decision.PLAY, Decision.NAME_DOUBLE)
    needs_explaining = is_about_dice and due.why is not Why.OWN_ROLL
    return {
        "kind": due.kind,
        "player": None if moment.is_over else due.player,
        "dice": due.dice,
        "dice_text": format_dice(due.dice),
        "why": due.why if is_about_dice else None,
        "rungs": [die for die in FACES if die > due.dice[0]] if due.ladder else None,
        "text": due.message.translate(language) if needs_explaining else None,
    }


def _offered(moment: Moment) -> int | None:
    if moment.resignation:
        return moment.resignation.points
    return moment.cube.raised(moment.rules, None).value if moment.doubled else None


def _result_view(result: Result, language: str) -> ResultView:
    text = result.kind.message.translate(language)
    return {"winner": result.winner, "points": result.points, "kind": result.kind, "text": text}
