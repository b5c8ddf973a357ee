"""`nardi moves`."""

from typing import TYPE_CHECKING, Any

import click

from nardi.cli.options import json_option
from nardi.cli.output import echo_json
from nardi.cli.positions import PositionArguments, batch_option, position_options
from nardi.errors import DiceError, PositionError
from nardi.game.turn.due import Decision

if TYPE_CHECKING:
    from nardi.game.state.moment import Moment


@click.command("moves")
@position_options
@batch_option
@json_option
def command(question: PositionArguments, batch: str | None, as_json: bool) -> None:
    """List the legal plays of a roll, one for each distinct result.

    POSITION is start, text such as '24:14 13 / 24:15', any text with an ID in it (Nardi ID, XGID,
    GNU Backgammon ID or OGID), a position file (.xgp, .sgf), or - for standard input.
    For a ladder, the answer is one rung.
    """
    if batch:
        question.answer_batch(batch, _answer)
        return
    answer = _answer(question.moment())
    if as_json:
        echo_json(answer)
        return
    width = max((len(play["play"]) for play in answer["plays"]), default=0)
    lines = [f"{play['play']:{width}}   {play['after']}" for play in answer["plays"]]
    click.echo("\n".join(lines) or "The dice cannot be played.")


def _answer(moment: "Moment") -> dict[str, Any]:
    from nardi.formats.ids.nardi_id import nardi_id

    if moment.is_over:
        raise PositionError("the game is over in that position")
    if moment.due.kind is not Decision.PLAY:
        raise DiceError("there are no dice to play: give them after the position, such as 6-5")
    plays = [{"play": str(play), "after": str(play.after)} for play in moment.legal_plays]
    return {"id": nardi_id(moment), "plays": plays}
