"""The result of a game, a match or a money session in words. The winner's score comes first."""

from collections.abc import Iterator

from nardi.game.scoring.result import Ending
from nardi.game.scoring.scores import Score, tidy
from nardi.game.state.moment import Moment
from nardi.i18n import Message
from nardi.web.schemas.actions import points_words
from nardi.web.schemas.moments import game_name
from nardi.web.schemas.screens import ResultText
from nardi.web.schemas.tables import Outcome
from nardi.web.tables.screen.words import Names
from nardi.web.tables.table import Table, leader


def headline(outcome: Outcome, length: int, score: Score, names: Names, began: bool) -> Message:
    """How a table ended, in one line. `began` is false if no opponent ever came."""
    if not began:
        return Message("The invitation was cancelled")
    winner = leader(score) if length == 0 else outcome["winner"]
    if length == 0 and winner is not None:
        net = _net(score)
        return Message("{name} wins the session by {points}", name=names[winner], points=net)
    if length == 0:
        return Message("The session ends level")
    if winner is None:
        is_draw = outcome["reason"] == "played"
        return Message("The game is drawn") if is_draw else Message("Play has ended")
    if length == 1:
        return Message("{name} wins the game", name=names[winner])
    return Message("{name} wins the match, {score}", name=names[winner], score=_high_first(score))


def result_text(table: Table, names: Names, language: str) -> ResultText | None:
    """Of the table if it is over, or else of the game that has just ended."""
    last, score = table.match.game.moment, table.match.score
    details: list[Message | None]
    if table.outcome:
        title = headline(table.outcome, table.length, score, names, all(table.seats))
        details = _final_details(table, table.outcome, names)
    elif last.result:
        winner = last.result.winner
        title = Message("The game is drawn")
        if winner is not None:
            title = Message("{name} wins the game", name=names[winner])
        details = [_points_won(last), _standing(table.length, score, names)]
        details += _next_game(table.match.moment, names, language)
    else:
        return None
    detail = " ".join(each.translate(language) for each in details if each)
    return {"title": title.translate(language), "detail": detail}


def _next_game(start: Moment, names: Names, language: str) -> Iterator[Message]:
    if start.mixed:
        yield Message("Next game: {game}.", game=game_name(start.rules.name, language))
    if start.crawford:
        yield Message("Next is the Crawford game, with no doubling.")
    if not start.opening:
        yield Message("{name} starts.", name=names[start.player])


def _final_details(table: Table, outcome: Outcome, names: Names) -> list[Message | None]:
    last, score = table.match.game.moment, table.match.score
    details: list[Message | None] = []
    if table.forfeited is not None:
        name = names[table.forfeited]
        details.append(
            {
                "time": Message("{name} ran out of time.", name=name),
                "left": Message("{name} left the table.", name=name),
                "abandoned": Message("{name} did not move in time.", name=name),
            }.get(outcome["reason"])
        )
    if table.length == 1:
        return [*details, _points_won(last)]
    if table.forfeited is None or table.length == 0:
        details.append(_last_game(last, names))
    if any(score) and table.length == 0:
        details.append(Message("Final score: {score}.", score=_high_first(score)))
    elif any(score) and outcome["winner"] is None:
        details.append(_standing(table.length, score, names))
    return details


def _points_won(moment: Moment) -> Message | None:
    if moment.result is None:
        return None
    points = points_words(moment.result.points)
    if moment.result.winner is None and not moment.result.points:
        if moment.rules.mother and all(
            moment.rules.head in each for each in moment.position.pinned
        ):
            return Message("Both mothers are pinned, and nobody scores.")
        return Message("Nobody scores.")
    if moment.result.winner is None:
        return Message("{points} each.", points=points)
    return Message("{points} ({ending}).", points=points, ending=_ending(moment))


def _last_game(moment: Moment, names: Names) -> Message | None:
    if moment.result is None:
        return None
    if moment.result.winner is None:
        return Message("The last game was drawn.")
    return Message(
        "Last game: {points} to {name} ({ending}).",
        name=names[moment.result.winner],
        points=points_words(moment.result.points),
        ending=_ending(moment),
    )


def _ending(moment: Moment) -> Message:
    assert moment.result
    if moment.result.kind is not Ending.RESIGNATION:
        return moment.result.kind.message
    resigned = Ending.of(moment.rules, round(moment.result.points / moment.cube.value))
    return Message("{ending}, resigned", ending=resigned.message)


def _standing(length: int, score: Score, names: Names) -> Message:
    ahead, figures = leader(score), _high_first(score)
    if ahead is None:
        return Message("The score is level, {score}.", score=figures)
    if length == 0:
        return Message(
            "{name} is {points} up, {score}.", name=names[ahead], points=_net(score), score=figures
        )
    return Message("{name} leads {score}.", name=names[ahead], score=figures)


def _net(score: Score) -> Message:
    return points_words(abs(score[0] - score[1]))


def _high_first(score: Score) -> str:
    return f"{tidy(max(score))}–{tidy(min(score))}"
