"""One decision judged: the choices there were, what the one made lost, and why."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any, Literal

from nardi.analysis.review.phases import Phase, phase_of
from nardi.analysis.tutor import explanations
from nardi.engine.advice import Chances, CubeAdvice
from nardi.engine.engine import Engine
from nardi.formats.ids.nardi_id import nardi_id
from nardi.formats.matches.free_moves import hops_to
from nardi.game.dice import format_dice
from nardi.game.moves.notation import format_hops
from nardi.game.moves.play import Play
from nardi.game.state.actions import Beaver, Double, IllegalPlay, NameDouble, Pass, Roll, Take
from nardi.game.state.moment import Action, Moment
from nardi.game.turn.due import Decision
from nardi.i18n import Message

CHOICES_KEPT = 5
NO_DIFFERENCE = 0.001
OBVIOUS = 0.2
HOPELESS = -0.9

Kind = Literal["play", "double", "take", "name_double"]


class Label(StrEnum):
    DOUBTFUL = "doubtful"
    ERROR = "error"
    BLUNDER = "blunder"
    ILLEGAL = "illegal"


THRESHOLDS = {Label.BLUNDER: 0.08, Label.ERROR: 0.04, Label.DOUBTFUL: 0.02}

_CUBE_WORDS = {
    Roll: Message("No double"),
    Double: Message("Double"),
    Take: Message("Take"),
    Pass: Message("Pass"),
    Beaver: Message("Beaver"),
}


@dataclass(frozen=True, slots=True)
class Choice:
    """One answer to a decision, with its worth to the player who decides."""

    action: Action
    equity: float
    chances: Chances


@dataclass(frozen=True, slots=True)
class DecisionReview:
    moment: Moment
    kind: Kind
    played: Choice
    choices: tuple[Choice, ...]
    """The best first. The one played is always among them, unless it was illegal."""
    counted: bool
    """Whether the decision counts towards the performance rating."""
    plies: int
    reasons: tuple[Message, ...] = ()
    cube: CubeAdvice | None = None

    @property
    def player(self) -> int:
        return self.moment.due.player

    @property
    def best(self) -> Choice:
        return self.choices[0]

    @property
    def loss(self) -> float:
        """In normalised equity: a single game at the present cube is worth 1."""
        return max(self.best.equity - self.played.equity, 0.0)

    @property
    def label(self) -> Label | None:
        if isinstance(self.played.action, IllegalPlay):
            return Label.ILLEGAL
        return next((label for label, least in THRESHOLDS.items() if self.loss >= least), None)

    @property
    def phase(self) -> Phase:
        return phase_of(self.moment)

    @property
    def dice(self) -> str:
        return format_dice(self.moment.dice)

    def text(self, choice: Choice, language: str = "en") -> str:
        """A choice as a player would write it."""
        match choice.action:
            case IllegalPlay(after):
                return format_hops(hops_to(self.moment, after))
            case NameDouble(die):
                return f"{die}-{die}"
            case Play() as play:
                return str(play)
        return _CUBE_WORDS[type(choice.action)].translate(language)

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        return {
            "id": nardi_id(self.moment),
            "player": self.player,
            "kind": self.kind,
            "phase": self.phase.value,
            "dice": list(self.moment.dice),
            "played": self._choice_dict(self.played, language),
            "choices": [self._choice_dict(choice, language) for choice in self.choices],
            "loss": round(self.loss, 6),
            "label": self.label and self.label.value,
            "counted": self.counted,
            "plies": self.plies,
            "cube": self.cube.to_dict() if self.cube else None,
            "reasons": [_stored(reason, language) for reason in self.reasons],
        }

    def _choice_dict(self, choice: Choice, language: str) -> dict[str, Any]:
        return {
            "text": self.text(choice, language),
            "action": choice.action.to_dict(),
            "equity": round(choice.equity, 6),
            "chances": choice.chances.to_dict(),
        }


def _stored(reason: Message, language: str) -> dict[str, Any]:
    """With the template and its values, a stored reason can be shown in any language later."""
    return {
        "template": reason.template,
        "params": reason.params,
        "text": reason.translate(language),
    }


def review_decision(engine: Engine, moment: Moment, action: Action) -> DecisionReview | None:
    """Judge an action, with reasons if it lost enough. None if there was nothing to decide.

    To roll where one could have doubled is the decision not to double.
    """
    review = judge(engine, moment, action)
    return review and with_reasons(review)


def judge(engine: Engine, moment: Moment, action: Action) -> DecisionReview | None:
    """As `review_decision`, without the reasons."""
    match action, moment.due.kind:
        case Play() as play, Decision.PLAY if len(moment.legal_plays) > 1:
            return _judge_play(engine, moment, play)
        case Roll() | Double(), Decision.ROLL if moment.can_double:
            return _judge_double(moment, action, _cube_advice(engine, moment))
        case Take() | Pass() | Beaver(), Decision.TAKE:
            return _judge_answer(moment, action, _cube_advice(engine, moment))
        case NameDouble(), Decision.NAME_DOUBLE:
            ranked = engine.rank_doubles(moment)
            choices = [Choice(double.action, double.equity, double.chances) for double in ranked]
            return _among(moment, "name_double", action, choices, ranked[0].plies)
    return None


def _cube_advice(engine: Engine, moment: Moment) -> CubeAdvice:
    """A double and its answer are judged by one search."""
    before = replace(moment, doubled=False)
    return _recent_advice(engine, before if before.can_double else moment)


_recent_advice = lru_cache(maxsize=8)(Engine.cube)


def _judge_play(engine: Engine, moment: Moment, play: Play) -> DecisionReview:
    ranked = engine.rank(moment, include=[play])
    choices = [Choice(option.play, option.equity, option.chances) for option in ranked]
    plies = next(option.plies for option in ranked if option.play == play)
    return _among(moment, "play", play, choices, plies)


def _judge_double(moment: Moment, action: Action, advice: CubeAdvice) -> DecisionReview:
    choices = [
        Choice(Roll(), advice.no_double, advice.chances),
        Choice(Double(), advice.doubled, advice.chances),
    ]
    made = Double() if isinstance(action, Double) else Roll()
    review = _among(moment, "double", made, choices, advice.plies, advice)
    is_obvious = advice.no_double - advice.doubled > OBVIOUS or advice.no_double < HOPELESS
    return (
        replace(review, counted=False)
        if is_obvious and made == review.best.action == Roll()
        else review
    )


def _judge_answer(moment: Moment, action: Action, advice: CubeAdvice) -> DecisionReview:
    doublers: dict[Action, float | None] = {
        Take(): advice.double_take,
        Pass(): advice.double_pass,
        Beaver(): advice.double_beaver,
    }
    chances = advice.chances.swapped()
    choices = [
        Choice(each, -equity, chances) for each, equity in doublers.items() if equity is not None
    ]
    return _among(moment, "take", action, choices, advice.plies, advice)


def _among(
    moment: Moment,
    kind: Kind,
    action: Action,
    choices: list[Choice],
    plies: int,
    advice: CubeAdvice | None = None,
) -> DecisionReview:
    if advice:
        choices = sorted(choices, key=lambda choice: -choice.equity)
    played = next(choice for choice in choices if choice.action == action)
    kept = choices[:CHOICES_KEPT] + [played] * (played not in choices[:CHOICES_KEPT])
    it_matters = choices[0].equity - choices[-1].equity >= NO_DIFFERENCE
    return DecisionReview(moment, kind, played, tuple(kept), it_matters, plies, cube=advice)


def with_reasons(review: DecisionReview) -> DecisionReview:
    """Counting shots and blocks takes a while, so it is done only for what is flagged."""
    moment, played, best = review.moment, review.played, review.best
    if not review.label:
        return review
    if review.cube:
        reasons = explanations.explain_cube(moment, review.cube)
    elif isinstance(played.action, Play) and isinstance(best.action, Play):
        reasons = explanations.compare_plays(
            moment, played.action, best.action, played.chances, best.chances
        )
    else:
        reasons = explanations.compare_chances(moment.rules, played.chances, best.chances)
    return replace(review, reasons=tuple(reasons))


def without_choice(engine: Engine, moment: Moment, action: Play | IllegalPlay) -> DecisionReview:
    """A forced or an illegal play. Neither is counted, nor loses anything."""
    value = engine.evaluate(moment)
    played = Choice(action, value.equity, value.chances)
    if isinstance(action, Play):
        return DecisionReview(moment, "play", played, (played,), False, engine.plies)
    legal = replace(played, action=engine.choose(moment))
    why = moment.why_illegal(hops_to(moment, action.after)) or Message("That play is not legal.")
    return DecisionReview(moment, "play", played, (legal,), False, engine.plies, (why,))
