"""The study tools' work for one request. It is slow, and belongs on a worker."""

from typing import cast

from nardi.analysis.lookahead import roll_name
from nardi.analysis.study.book import BookPlay, OpeningBook, book_variants, opening_book
from nardi.analysis.study.cube import cube_by_score, moments_by_score, study_cube
from nardi.analysis.study.match_equities import equity_rows, post_crawford_row
from nardi.analysis.study.race import count_race, keith_advice
from nardi.analysis.study.rolls import rank_rolls
from nardi.engine.advice import CubeAdvice
from nardi.formats.ids.nardi_id import nardi_id
from nardi.game.rules.options import Rules
from nardi.game.state.actions import Roll, Take
from nardi.game.state.moment import Moment
from nardi.parallel import stop_if_abandoned
from nardi.web.jobs.engines import engine_for
from nardi.web.schemas.hints import cube_view, heading_of, play_view
from nardi.web.schemas.study import (
    BookPlayView,
    BookView,
    CubeStudyView,
    MatchEquitiesView,
    RaceView,
    RollsView,
    RollView,
    ScoresView,
    ScoreView,
)


def cube_in_depth(moment: Moment, level: str, language: str) -> CubeStudyView:
    engine = engine_for(moment.rules, level)
    study = study_cube(engine, moment)
    figures, chances = study.to_dict(), study.advice.chances
    if window := figures["window"]:
        window["cash_point"] = {cube: round(1 - at, 6) for cube, at in window["take_point"].items()}
        window["wins"] = round(chances.win / (chances.win + chances.lose or 1), 6)
    figures["cube"] = cube_view(study.advice, language)
    return cast(CubeStudyView, {**heading_of(engine, language), **figures})


def every_score(moment: Moment, length: int, level: str, language: str) -> ScoresView:
    engine, moments = engine_for(moment.rules, level), moments_by_score(moment, length)
    scores: list[ScoreView] = []
    for away, advice in cube_by_score(engine, moment, length):
        place = {"away": away, "id": nardi_id(moments[away]), "action": _action(advice)}
        scores.append(cast(ScoreView, {**cube_view(advice, language), **place}))
        stop_if_abandoned()
    return {**heading_of(engine, language), "scores": scores}


def every_roll(moment: Moment, level: str, language: str) -> RollsView:
    engine = engine_for(moment.rules, level)
    moment = moment.after(Take()) if moment.doubled else moment
    rolls = rank_rolls(engine, moment)
    return {
        **heading_of(engine, language),
        "average": round(rolls[0].equity - rolls[0].luck, 6),
        "rolls": [
            cast(RollView, roll.to_dict() | {"id": nardi_id(moment.after(Roll(roll.dice)))})
            for roll in rolls
        ],
    }


def race(moment: Moment, language: str) -> RaceView:
    counts = count_race(moment)
    advice = keith_advice(counts, moment.rules)
    return cast(RaceView, counts.to_dict() | {"text": advice and advice.translate(language)})


def match_equities(rules: Rules, length: int, language: str) -> MatchEquitiesView:
    engine = engine_for(rules, "expert")
    return {
        "table": equity_rows(engine, length),
        "post_crawford": post_crawford_row(engine, length),
        "notice": heading_of(engine, language)["notice"],
    }


def book_rolls(moment: Moment) -> BookView:
    book = opening_book(moment.rules)
    view: BookView = {
        "variants": book_variants(),
        "engine": book.engine,
        "method": dict(book.method),
        "rolls": [],
    }
    for dice, plays in book.rolls(moment).items():
        rolled = moment.after(Roll(dice))
        listed = [_book_play(book, rolled, each, plays[0].equity) for each in plays]
        view["rolls"].append({"dice": roll_name(dice), "id": nardi_id(rolled), "plays": listed})
    return view


def _book_play(book: OpeningBook, rolled: Moment, priced: BookPlay, best: float) -> BookPlayView:
    after = rolled.after(priced.play)
    more = {"tied": priced.tied, "replies": nardi_id(after) if book.has(after) else None}
    return cast(BookPlayView, {**play_view(priced, best), "games": priced.games, **more})


def _action(advice: CubeAdvice) -> str:
    if advice.double:
        return "double_take" if advice.take else "double_pass"
    return "too_good" if advice.too_good else "no_double"
