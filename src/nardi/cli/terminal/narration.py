"""What a game in the terminal prints: the board, what just happened, and what may be typed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import click

from nardi.drawing.text import SYMBOLS, board_text
from nardi.engine.advice import Chances, CubeAdvice, RankedDouble, RankedPlay
from nardi.game.dice import Throw, format_dice
from nardi.game.match import Match
from nardi.game.moves.play import Play
from nardi.game.state.actions import (
    Accept,
    Beaver,
    Decline,
    Double,
    NameDouble,
    Pass,
    Resign,
    Roll,
    Take,
)
from nardi.game.state.moment import Action, Moment, Numbering
from nardi.game.turn.due import Decision, Why

_VERBS = {Take: "take", Pass: "pass", Beaver: "beaver", Accept: "accept", Decline: "decline"}
_SYMBOL_COLOURS = dict(zip(SYMBOLS, ("bright_yellow", "bright_red"), strict=True))
_DICE_ORIGINS = {
    Why.EXTRA_ROLL: " (extra roll, for a double played in full)",
    Why.LADDER: " (ladder)",
    Why.HANDED_OVER: " (handed over)",
    Why.MATADOR: " (matador)",
    Why.LAST_ROLL: " (last roll)",
}


@dataclass(frozen=True)
class Narrator:
    match: Match
    numbering: Numbering
    mirrored: bool
    two_players: bool
    to_stderr: bool

    def say(self, text: object = "", bold: bool = False, end_line: bool = True) -> None:
        click.secho(str(text), bold=bold or None, err=self.to_stderr, nl=end_line)

    def show_board(self, moment: Moment) -> None:
        board = board_text(
            moment,
            self.match.players,
            viewer=moment.due.player if self.two_players else 0,
            numbering=self.numbering,
            mirrored=self.mirrored,
        )
        checker = rf"\b[{SYMBOLS}]\b"
        self.say(
            "\n" + re.sub(checker, lambda m: click.style(m[0], _SYMBOL_COLOURS[m[0]]), board) + "\n"
        )

    def notation(self, moment: Moment, play: Play) -> str:
        return play.notation(moment.renumber(self.numbering))

    def prompt(self, moment: Moment) -> str:
        name = f"{self.match.players[moment.due.player]}: " * self.two_players
        match moment.due.kind:
            case Decision.ROLL:
                return f"{name}Press Enter to roll, or type double."
            case Decision.TAKE if moment.can_beaver:
                return f"{name}Take the double, pass, or beaver."
            case Decision.NAME_DOUBLE:
                return f"{name}{moment.due.message} Type a number from 1 to 6."
            case Decision.RESIGNATION:
                return f"{name}Accept the resignation, or decline and play on."
        return f"{name}{moment.due.message}"

    def announce(self, before: Moment, action: Action) -> None:
        """Print one line for an action. A roll is printed later, together with its play."""
        player = before.due.player
        match action:
            case Roll(tuple() as dice) if before.opening:
                self.say(self._opening(before, dice))
            case Play():
                self.say(self._play(before, action))
            case Double():
                stake = before.cube.raised(before.rules, None).value
                self.say(f"{self._phrase(player, 'double')} to {stake}.")
            case NameDouble(die):
                self.say(f"{self._phrase(player, 'name')} {die}-{die}.")
            case Resign(resigner, points):
                loss = _points(points * before.cube.value)
                self.say(f"{self._phrase(resigner, 'offer')} to resign for {loss}.")
            case Take() | Pass() | Beaver() | Accept() | Decline():
                self.say(f"{self._phrase(player, _VERBS[type(action)])}.")

    def announce_result(self, one_game: bool) -> None:
        match, result = self.match, self.match.game.result
        if result is None:
            return
        self.show_board(match.game.moment)
        if result.winner is None and not result.points:
            self.say("The game is drawn, and scores nothing.", bold=True)
        elif result.winner is None:
            self.say(f"The game is drawn: {_points(result.points)} each.", bold=True)
        else:
            won = f"{self._phrase(result.winner, 'win')} {_points(result.points)}"
            self.say(f"{won} ({result.kind.message}).", bold=True)
        if not one_game:
            scores = (
                f"{name} {points:g}"
                for name, points in zip(match.players, match.score, strict=True)
            )
            self.say(f"Score: {', '.join(scores)}.")
        if match.winner is not None:
            self.say(f"{self._phrase(match.winner, 'win')} the match.", bold=True)
        elif not one_game:
            self._announce_next_game(match.moment)

    def _announce_next_game(self, start: Moment) -> None:
        if start.mixed:
            self.say(f"The next game is {start.rules.name}.", bold=True)
        if start.crawford:
            self.say("The next game is the Crawford game, without doubling.")
        if not start.opening:
            self.say(f"{self._phrase(start.player, 'start')}, as the winner and as White.")

    def show_ranking(self, moment: Moment, ranked: Sequence[RankedPlay | RankedDouble]) -> None:
        names = [
            self.notation(moment, row.play)
            if isinstance(row, RankedPlay)
            else f"{row.die}-{row.die}"
            for row in ranked
        ]
        for number, (name, row) in enumerate(zip(names, ranked, strict=True), 1):
            label = f"{number:3}." if isinstance(row, RankedPlay) else "    "
            behind = f"({row.equity - ranked[0].equity:+.3f})" if number > 1 else ""
            figures = f"{row.equity:+.3f} {behind:8}  {_chances(row.chances)}"
            self.say(f"{label} {name:{max(map(len, names))}}  {figures}")

    def show_cube(self, advice: CubeAdvice) -> None:
        self.say(f"  {advice.verdict}. For the doubler: {_chances(advice.chances)}.")
        self.say(
            f"  No double {advice.no_double:+.3f}, double and take {advice.double_take:+.3f}, "
            f"double and pass {advice.double_pass:+.3f}."
        )

    def _phrase(self, player: int, verb: str) -> str:
        """`You double`, or `Computer doubles`."""
        if player == 0 and not self.two_players:
            return f"You {verb}"
        return f"{self.match.players[player]} {verb}{'es' if verb.endswith('s') else 's'}"

    def _opening(self, before: Moment, dice: Throw) -> str:
        throws = f"{self._phrase(0, 'throw')} {dice[0]}, {self._phrase(1, 'throw')} {dice[1]}."
        after = before.after(Roll(dice))
        if not after.opening:
            return f"{throws} {self._phrase(after.player, 'start')}, as White."
        raised = f" The stake rises to {after.cube.value}." if after.cube != before.cube else ""
        return f"{throws} A tie, so again.{raised}"

    def _play(self, before: Moment, play: Play) -> str:
        name, due = self.match.players[before.player], before.due
        source = " (handed-over ladder)" if due.ladder and due.why is Why.HANDED_OVER else None
        line = f"{name}, {format_dice(due.dice)}{source or _DICE_ORIGINS.get(due.why, '')}: "
        if not play.steps:
            return line + "cannot be played."
        line += self.notation(before, play)
        if before.player == 1 and self.numbering == "own" and not self.two_players:
            line += f"  [in your numbers: {play.notation(before.rules.opposing_point)}]"
        return line


def _points(points: float) -> str:
    return f"{points:.10g} point{'' if points == 1 else 's'}"


def _chances(chances: Chances) -> str:
    return f"wins {chances.win:.1%}" + (
        f", draws {chances.draw:.1%}" if chances.draw > 0.0005 else ""
    )
