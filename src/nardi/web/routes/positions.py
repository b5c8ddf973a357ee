"""Questions about one position or record. The server remembers none of them."""

import asyncio
import secrets

from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

from nardi.engine.rollout import Rollout
from nardi.game.game import Game
from nardi.game.moves.play import Step
from nardi.game.state.moment import Numbering
from nardi.game.state.transitions import not_due
from nardi.game.turn.due import Decision
from nardi.i18n import Message
from nardi.web.config import ROLLOUT_GAMES, ROLLOUT_SECONDS
from nardi.web.http.auth import Language, Visitor
from nardi.web.http.errors import Busy
from nardi.web.jobs.hints import MOST_PLAYS, hint, roll_out
from nardi.web.schemas.actions import Line, LineView, line_view, lines_of, resignation_words
from nardi.web.schemas.hints import HintView
from nardi.web.schemas.moments import MomentView, editors_view, moment_view
from nardi.web.schemas.obstacles import why_not
from nardi.web.schemas.pending import pending_lines
from nardi.web.schemas.requests import (
    ActionRequest,
    DecisionRequest,
    Level,
    Point,
    PositionRequest,
    RecordRequest,
    Steps,
    Text,
)
from nardi.web.services import Server

router = APIRouter(tags=["positions"])


class ApplyRequest(PositionRequest):
    action: ActionRequest


class WhyRequest(PositionRequest):
    steps: Steps = Field([], description="The steps made so far.")
    source: Point
    target: Point | None = None
    numbering: Numbering = Field("own", description="Whose point numbers the reason names.")


class HintRequest(PositionRequest):
    level: Level = "master"
    action: DecisionRequest | None = Field(None, description="An action to judge.")
    limit: int = Field(MOST_PLAYS, ge=1, le=100)


class RolloutRequest(PositionRequest):
    games: int = Field(324, ge=2, le=ROLLOUT_GAMES)
    plays: list[Text] = Field([], max_length=4, description="Rolled out beside the engine's best.")
    seed: int = Field(default_factory=lambda: secrets.randbits(32), ge=0, lt=2**63)


class ReplayRequest(RecordRequest):
    at: int | None = Field(None, ge=0, description="Show the moment before this action.")


class AppliedView(TypedDict):
    moment: MomentView
    entry: LineView


class ReasonView(TypedDict):
    text: str


class LegalPlayView(TypedDict):
    play: str
    after: str
    steps: list[tuple[int, int, int, bool]]


class LegalPlaysView(TypedDict):
    plays: list[LegalPlayView]


class MisfitView(TypedDict):
    """The first action of a record that cannot be made, and why."""

    ply: int
    text: str


class ResignationView(TypedDict):
    """`points` are before the cube. `text` names the loss, and its price with the cube."""

    player: int
    points: int
    text: str


class ReplayView(TypedDict):
    """If `moment` ends a game and the match goes on, `next` is the start of the following one."""

    moment: MomentView
    next: MomentView | None
    log: list[LineView]
    score: tuple[float, float]
    over: bool
    misfit: MisfitView | None
    pending: list[LineView]
    resignations: list[ResignationView]


@router.post("/position")
def read_position(request: PositionRequest, language: Language) -> MomentView:
    """A position in full: its IDs, what is due, and the legal steps."""
    return editors_view(request.moment(), language)


@router.post("/position/apply")
def apply_an_action(request: ApplyRequest, language: Language) -> AppliedView:
    """The position after an action. A roll without dice is thrown at random."""
    game = Game(request.moment())
    action = game.apply(request.action.read(game.start))
    entry = line_view(0, Line(0, game.start, action, game.moment), language)
    return {"moment": editors_view(game.moment, language), "entry": entry}


@router.post("/position/why")
def explain_an_illegal_move(request: WhyRequest, language: Language) -> ReasonView:
    """Why a checker cannot go to `target`; without one, why it cannot move at all."""
    steps = [Step(*step) for step in request.steps]
    reason = why_not(request.moment(), steps, request.source, request.target, request.numbering)
    return {"text": reason.translate(language)}


@router.post("/moves")
def list_legal_plays(request: PositionRequest) -> LegalPlaysView:
    """One play for each distinct result; none if the dice cannot be played."""
    moment = request.moment()
    if moment.due.kind is not Decision.PLAY:
        raise not_due(moment)
    return {
        "plays": [
            {"play": str(play), "after": str(play.after), "steps": list(play.steps)}
            for play in moment.legal_plays
        ]
    }


@router.post("/hint")
async def give_a_hint(
    request: HintRequest, server: Server, visitor: Visitor, language: Language
) -> HintView:
    """The plays, best first; without dice, the cube action."""
    moment = request.moment()
    await server.hub.refuse_help_at_own_table(visitor, moment)
    action = request.action.read(moment) if request.action else None
    return await server.hints.run(hint, moment, request.level, action, language, request.limit)


@router.post("/rollout")
async def roll_a_position_out(
    request: RolloutRequest, server: Server, visitor: Visitor, language: Language
) -> HintView:
    """The same as a hint, by playing the position out. It takes seconds."""
    moment = request.moment()
    await server.hub.refuse_help_at_own_table(visitor, moment)
    plays = [moment.parse_play(text) for text in request.plays]
    settings = Rollout(request.games, seed=request.seed)
    try:
        async with asyncio.timeout(ROLLOUT_SECONDS):
            return await server.rollouts.run(roll_out, moment, plays, settings, language)
    except TimeoutError:
        raise Busy(Message("The rollout took too long. Ask for fewer games.")) from None


@router.post("/record")
async def replay_a_record(request: ReplayRequest, server: Server, language: Language) -> ReplayView:
    """Replay a match that is being entered, up to the first action that does not fit."""
    return await server.files.run(_replay, request, language)


def _replay(request: ReplayRequest, language: str) -> ReplayView:
    match, misfit = request.replay()
    lines = list(lines_of(match))
    is_earlier = request.at is not None and request.at < len(lines)
    moment = lines[request.at or 0].before if is_earlier else match.game.moment
    is_between_games = moment.is_over and not match.is_over
    return {
        "moment": moment_view(moment, language),
        "next": moment_view(match.moment, language) if is_between_games else None,
        "log": [line_view(ply, line, language) for ply, line in enumerate(lines)],
        "score": match.score,
        "over": match.is_over,
        "pending": pending_lines(request.actions, len(lines), len(match.games) - 1, language),
        "resignations": [
            {
                "player": offer.player,
                "points": offer.points,
                "text": resignation_words(moment.rules, offer.points, moment.cube.value).translate(
                    language
                ),
            }
            for offer in (*moment.resignations(0), *moment.resignations(1))
        ],
        "misfit": {"ply": len(lines), "text": misfit.message.translate(language)}
        if misfit
        else None,
    }
