"""The review of one decision: the choices, the equity lost, and the reasons."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any, Literal

from nardi.analysis.review.phases import Phase, phase_of
from nardi.analysis.tutor.comparison import Candidate, Comparison
from nardi.analysis.tutor.cube import explain_cube
from nardi.analysis.tutor.explanation import Idea, KeyReply, renumbered
from nardi.analysis.tutor.plays import explain_chances, explain_play
from nardi.engine.advice import Chances, CubeAdvice
from nardi.engine.engine import Engine
from nardi.engine.rollout import RolledPlay
from nardi.formats.ids.nardi_id import nardi_id
from nardi.formats.ids.other_programs import fits_backgammon_ids
from nardi.formats.ids.xgid import xgid
from nardi.formats.matches.free_moves import hops_to
from nardi.game.dice import format_dice
from nardi.game.moves.notation import format_hops
from nardi.game.moves.play import Play
from nardi.game.state.actions import Beaver, Double, IllegalPlay, NameDouble, Pass, Roll, Take
from nardi.game.state.moment import Action, Moment, Numbering
from nardi.game.turn.due import Decision
from nardi.i18n import Message

CHOICES_KEPT = 5

# Which decisions count towards the rating, as eXtreme Gammon has it.
SAME_PLAY_EQUITY = 0.0001
SAME_CUBE_EQUITY = 0.001
OBVIOUS_NO_DOUBLE = 0.2
HOPELESS_EQUITY = -0.9

Kind = Literal["play", "double", "take", "name_double"]


class Label(StrEnum):
    """How bad a decision was: it lost 0.02, 0.04 or 0.08 or more, or broke the rules."""

    DOUBTFUL = "doubtful"
    ERROR = "error"
    BLUNDER = "blunder"
    ILLEGAL = "illegal"


THRESHOLDS = {Label.BLUNDER: 0.08, Label.ERROR: 0.04, Label.DOUBTFUL: 0.02}

CUBE_WORDS = {
    Roll: Message("No double"),
    Double: Message("Double"),
    Take: Message("Take"),
    Pass: Message("Pass"),
    Beaver: Message("Beaver"),
}


@dataclass(frozen=True, slots=True)
class Choice:
    """One possible action, with its equity and chances for the player who decides."""

    action: Action
    equity: float
    chances: Chances


@dataclass(frozen=True, slots=True, repr=False)
class DecisionReview:
    """One decision: what was played, the best choices, and why the best is better."""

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
    ideas: tuple[Idea, ...] = ()
    """The ideas in the reasons, the main one first; none if they only say what differs."""
    key_points: tuple[int, ...] = ()
    """The points that the ideas are about, in the numbering of the player who decided."""
    key_replies: tuple[KeyReply, ...] = ()
    """The opponent's rolls against which the best play gains most."""
    games: int = 0
    """The size of the rollout that gave this verdict in a library, if one did."""

    @property
    def player(self) -> int:
        """Who decided: 0 or 1."""
        return self.moment.due.player

    @property
    def best(self) -> Choice:
        """The choice with the highest equity."""
        return self.choices[0]

    @property
    def loss(self) -> float:
        """The equity lost, normalised so that a single game at the present cube is worth 1."""
        return max(self.best.equity - self.played.equity, 0.0)

    @property
    def label(self) -> Label | None:
        """None if the decision was legal and lost too little to be flagged."""
        if isinstance(self.played.action, IllegalPlay):
            return Label.ILLEGAL
        return next((label for label, least in THRESHOLDS.items() if self.loss >= least), None)

    @property
    def phase(self) -> Phase:
        """The phase of the game, for the player who decided."""
        return phase_of(self.moment)

    @property
    def dice(self) -> str:
        """The dice to play, such as "6-5"; empty for a cube decision."""
        return format_dice(self.moment.dice)

    def text(self, choice: Choice, language: str = "en", numbering: Numbering = "own") -> str:
        """One of the choices as text: a play in standard notation, a cube action in words."""
        renumber = self.moment.renumber(numbering)
        match choice.action:
            case IllegalPlay(after):
                return format_hops(hops_to(self.moment, after), renumber)
            case NameDouble(die):
                return f"{die}-{die}"
            case Play() as play:
                return play.notation(renumber)
        return CUBE_WORDS[type(choice.action)].translate(language)

    def explanation(self, language: str = "en", numbering: Numbering = "own") -> list[str]:
        """The reasons as text, with the points in the player's "own" numbering or in "white"'s."""
        if isinstance(action := self.played.action, IllegalPlay):
            return [_why_illegal(self.moment, action, numbering).translate(language)]
        renumber = self.moment.renumber(numbering)
        return [renumbered(reason, renumber).translate(language) for reason in self.reasons]

    def __str__(self) -> str:
        played = f"{self.dice} {self.text(self.played)}".strip()
        if self.label is Label.ILLEGAL:
            return f"{played}, illegal"
        return f"{played}, {self.label}, loses {self.loss:.3f}" if self.label else played

    def __repr__(self) -> str:
        return f"<DecisionReview {self}>"

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        """Plain JSON values, with the words in `language`."""
        return {
            "id": nardi_id(self.moment),
            "xgid": xgid(self.moment) if fits_backgammon_ids(self.moment.rules) else None,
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
            "reasons": [_reason_dict(reason, language) for reason in self.reasons],
            "ideas": [idea.value for idea in self.ideas],
            "key_points": list(self.key_points),
            "key_replies": [reply.to_dict() for reply in self.key_replies],
        }

    def _choice_dict(self, choice: Choice, language: str) -> dict[str, Any]:
        return {
            "text": self.text(choice, language),
            "action": choice.action.to_dict(),
            "equity": round(choice.equity, 6),
            "chances": choice.chances.to_dict(),
        }


def _reason_dict(reason: Message, language: str) -> dict[str, Any]:
    """The template and its values are kept so that the reason can be translated later."""
    return {
        "template": reason.template,
        "params": reason.params,
        "text": reason.translate(language),
    }


def review_decision(engine: Engine, moment: Moment, action: Action) -> DecisionReview | None:
    """Judge `action` at `moment` with `engine`. A flagged decision comes with its reasons.

    Rolling when one could have doubled is judged as the decision not to double. Returns None if
    there was nothing to decide. Raises `IllegalPlayError` for a play that is not legal there.
    """
    review = judge(engine, moment, action)
    return review and with_reasons(engine, review)


def judge(engine: Engine, moment: Moment, action: Action) -> DecisionReview | None:
    """As `review_decision`, without the reasons."""
    match action, moment.due.kind:
        case Play() as play, Decision.PLAY if len(moment.legal_plays) > 1:
            return _judge_play(engine, moment, play)
        case Roll() | Double(), Decision.ROLL if moment.can_double or action == Double():
            return _judge_double(moment, action, _cube_advice(engine, moment))
        case Take() | Pass() | Beaver(), Decision.TAKE:
            return _judge_answer(moment, action, _cube_advice(engine, moment))
        case NameDouble(), Decision.NAME_DOUBLE:
            ranked = engine.rank_doubles(moment)
            choices = [Choice(double.action, double.equity, double.chances) for double in ranked]
            return _review_of(moment, "name_double", action, choices, ranked[0].plies)
    return None


def judge_by_rolled_plays(
    review: DecisionReview, rolled: Sequence[RolledPlay], plies: int
) -> DecisionReview:
    """A play's review with a rollout's figures, and no reasons. The play must be among them."""
    choices = [Choice(each.play, each.equity, each.chances) for each in rolled]
    judged = _review_of(review.moment, "play", review.played.action, choices, plies)
    # Whether a play counts depends on all the legal plays, and only some were rolled out.
    return replace(judged, counted=review.counted)


def judge_by_rolled_cube(review: DecisionReview, advice: CubeAdvice) -> DecisionReview:
    """A cube decision's review with a rollout's figures, and no reasons."""
    judged = _judge_answer if review.kind == "take" else _judge_double
    return judged(review.moment, review.played.action, advice)


def _cube_advice(engine: Engine, moment: Moment) -> CubeAdvice:
    """Cached, so that a double and its answer share one search."""
    before = replace(moment, doubled=False)
    return _recent_advice(engine, before if before.can_double else replace(moment, doubled=True))


_recent_advice = lru_cache(maxsize=8)(Engine.cube)


def _judge_play(engine: Engine, moment: Moment, play: Play) -> DecisionReview:
    ranked = engine.rank(moment, include=[play])
    choices = [Choice(option.play, option.equity, option.chances) for option in ranked]
    plies = next(option.plies for option in ranked if option.play == play)
    return _review_of(moment, "play", play, choices, plies)


def _judge_double(moment: Moment, action: Action, advice: CubeAdvice) -> DecisionReview:
    choices = [
        Choice(Roll(), advice.no_double, advice.chances),
        Choice(Double(), advice.doubled, advice.chances),
    ]
    made = Double() if isinstance(action, Double) else Roll()
    review = _review_of(moment, "double", made, choices, advice.plies, advice)
    gain = advice.doubled - advice.no_double
    is_obvious = gain < -OBVIOUS_NO_DOUBLE or advice.no_double < HOPELESS_EQUITY
    is_trivial = abs(gain) < SAME_CUBE_EQUITY or (is_obvious and gain <= 0)
    return replace(review, counted=made == Double() or not is_trivial)


def _judge_answer(moment: Moment, action: Action, advice: CubeAdvice) -> DecisionReview:
    doublers_equities: dict[Action, float | None] = {
        Take(): advice.double_take,
        Pass(): advice.double_pass,
        Beaver(): advice.double_beaver,
    }
    chances = advice.chances.swapped()
    choices = [
        Choice(each, -equity, chances)
        for each, equity in doublers_equities.items()
        if equity is not None
    ]
    return _review_of(moment, "take", action, choices, advice.plies, advice)


def _review_of(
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
    counted = kind == "take" or choices[0].equity - choices[-1].equity >= SAME_PLAY_EQUITY
    return DecisionReview(moment, kind, played, tuple(kept), counted, plies, cube=advice)


def with_reasons(engine: Engine, review: DecisionReview) -> DecisionReview:
    """The review with the tutor's explanation. That takes time, so only flagged ones get it."""
    moment, played, best = review.moment, review.played, review.best
    if not review.label:
        return review
    if review.cube:
        explanation = explain_cube(engine, moment, review.cube)
    elif isinstance(played.action, Play) and isinstance(best.action, Play):
        made = Candidate(engine, moment, played.action, played.chances)
        better = Candidate(engine, moment, best.action, best.chances)
        explanation = explain_play(Comparison(made, better, review.loss))
    else:
        explanation = explain_chances(engine, moment, played.chances, best.chances)
    return replace(review, **explanation._asdict())


def review_forced_or_illegal(
    engine: Engine, moment: Moment, action: Play | IllegalPlay
) -> DecisionReview:
    """The review of a forced or an illegal play, which loses nothing and is not counted."""
    value = engine.evaluate(moment)
    played = Choice(action, value.equity, value.chances)
    if isinstance(action, Play):
        return DecisionReview(moment, "play", played, (played,), False, engine.plies)
    legal = replace(played, action=engine.choose(moment))
    why = _why_illegal(moment, action)
    return DecisionReview(moment, "play", played, (legal,), False, engine.plies, (why,))


def _why_illegal(moment: Moment, play: IllegalPlay, numbering: Numbering = "own") -> Message:
    hops = hops_to(moment, play.after)
    return moment.why_illegal(hops, numbering) or Message("That play is not legal.")
