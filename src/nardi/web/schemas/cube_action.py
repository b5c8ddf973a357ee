"""A cube decision in players' words, from the side of whoever decides."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from nardi.analysis.lookahead import WAYS, market_losers
from nardi.analysis.review.decisions import CUBE_WORDS
from nardi.analysis.study.doubling_window import doubling_window
from nardi.analysis.tutor.cube import take_range
from nardi.engine.advice import CubeAdvice
from nardi.engine.engine import Engine
from nardi.game.state.actions import Beaver, Double, Pass, Roll, Take
from nardi.game.state.moment import Moment
from nardi.game.turn.due import Decision
from nardi.i18n import Message
from nardi.web.schemas.hints import CubeActionView, CubeLineView, chances_view

_DOUBLES = {
    Take: Message("Double, take"),
    Beaver: Message("Double, beaver"),
    Pass: Message("Double, pass"),
}


class _Line(NamedTuple):
    label: Message
    action: type | None  # None for a double that gets the wrong answer, which nobody can choose
    equity: float
    stderr: float | None


def cube_action_view(
    engine: Engine,
    moment: Moment,
    advice: CubeAdvice,
    language: str,
    stderrs: Mapping[type, float | None] = {},
) -> CubeActionView:
    """`stderrs` are a rollout's, by the action that they are for."""
    if moment.doubled:
        best: type = type(advice.answer)
        verdict: Message | None = CUBE_WORDS[type(advice.answer)]
        lines = [
            _Line(CUBE_WORDS[answer], answer, -equity, stderrs.get(answer))
            for answer, equity in _answers(advice)
        ]
    else:
        best, lines = Double if advice.double else Roll, list(_doublers_lines(advice, stderrs))
        has_cube = moment.rules.cube != "none" and moment.due.kind is Decision.ROLL
        verdict = advice.verdict if has_cube else None
    top = next(line for line in lines if line.action is best)

    def shown(line: _Line) -> CubeLineView:
        return {
            "label": line.label.translate(language),
            "choice": CUBE_WORDS[line.action].translate(language) if line.action else None,
            "equity": round(line.equity, 6),
            "stderr": line.stderr,
            "difference": None if line is top else round(line.equity - top.equity, 6),
        }

    return {
        "verdict": verdict.translate(language) if verdict else None,
        "lines": list(map(shown, lines)),
        "chances": chances_view(advice.chances.swapped() if moment.doubled else advice.chances),
        "figures": [
            {"name": name.translate(language), "value": str(value)}
            for name, value in _figures(engine, moment, advice, language)
        ],
    }


def _answers(advice: CubeAdvice) -> Iterator[tuple[type[Take | Beaver | Pass], float]]:
    """The doubler's equity after each answer that is allowed."""
    yield Take, advice.double_take
    if advice.double_beaver is not None:
        yield Beaver, advice.double_beaver
    yield Pass, advice.double_pass


def _doublers_lines(advice: CubeAdvice, stderrs: Mapping[type, float | None]) -> Iterator[_Line]:
    label = CUBE_WORDS[Roll] if advice.available else Message("Equity")
    yield _Line(label, Roll, advice.no_double, stderrs.get(Roll))
    for answer, equity in _answers(advice) if advice.available else ():
        action = Double if isinstance(advice.answer, answer) else None
        yield _Line(_DOUBLES[answer], action, equity, stderrs.get(answer))


def _figures(
    engine: Engine, moment: Moment, advice: CubeAdvice, language: str
) -> Iterator[tuple[Message, str]]:
    if not advice.available:
        return
    plain = take_range(doubling_window(engine, moment).take_point)
    full = take_range(doubling_window(engine, moment, advice.chances).take_point)
    yield Message("Take point") if moment.doubled else Message("Opponent's take point"), plain
    if full != plain:
        is_gammon = moment.rules.scoring == "backgammon"
        yield Message("… counting gammons") if is_gammon else Message("… counting marses"), full
    # Where a double is already a pass, the market is lost.
    if not moment.doubled and advice.take:
        losers = sum(WAYS[dice] * count for dice, count in market_losers(engine, moment).items())
        share = Message("{losers} of 1296", losers=losers)
        yield Message("Market losers"), share.translate(language)
