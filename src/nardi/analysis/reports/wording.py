"""The lines and tables that the reports share, in the reader's language and numbering."""

from collections.abc import Iterable
from dataclasses import dataclass

from nardi.analysis.review import GameReview, MatchReview, MoveReview
from nardi.analysis.review.decisions import Choice, DecisionReview, Label
from nardi.analysis.review.phases import Phase
from nardi.analysis.review.ratings import PlayerReview, Rating, is_same_name
from nardi.engine.levels import LEVELS
from nardi.formats.ids.gnubg_id import gnubg_id
from nardi.formats.ids.nardi_id import nardi_id
from nardi.formats.ids.other_programs import fits_backgammon_ids
from nardi.formats.ids.xgid import xgid
from nardi.game.rules.options import Rules
from nardi.game.state.moment import Moment, Numbering
from nardi.i18n import Message, catalogue
from nardi.text import one_line

HEADINGS = {
    "better": Message("Better"),
    "blunders": Message("Blunders"),
    "checker": Message("Checker PR"),
    "choice": Message("Choice"),
    "cube": Message("Cube PR"),
    "decisions": Message("Decisions"),
    "dice": Message("Dice"),
    "equity": Message("Equity"),
    "every_move": Message("Every move"),
    "lose_more": Message("Lose 2+"),
    "loss": Message("Equity lost"),
    "luck": Message("Luck"),
    "matches": Message("Matches"),
    "played": Message("Played"),
    "player": Message("Player"),
    "totals": Message("Over all files"),
    "turn": Message("Turn"),
    "win": Message("Win"),
    "win_more": Message("Win 2+"),
}
_LABELS = {
    Label.DOUBTFUL: Message("Doubtful"),
    Label.ERROR: Message("Error"),
    Label.BLUNDER: Message("Blunder"),
    Label.ILLEGAL: Message("Illegal play"),
}
_PHASES = {
    Phase.OPENING: Message("Opening"),
    Phase.MIDDLE: Message("Middle game"),
    Phase.RACE: Message("Race"),
    Phase.BEAROFF: Message("Bearing off"),
}


def position_ids(moment: Moment) -> dict[str, str]:
    """The Nardi ID, and the XGID and GNU Backgammon's ID where the game has them."""
    ids = {"id": nardi_id(moment)}
    if fits_backgammon_ids(moment.rules):
        ids |= {"xgid": xgid(moment), "gnubg_id": gnubg_id(moment)}
    return ids


@dataclass(frozen=True)
class Wording:
    """How a report is to be written, and whose decisions it lists: both players' if None."""

    language: str = "en"
    numbering: Numbering = "own"
    player: str | None = None
    side: int | None = None
    """Lists only this player, 0 or 1, whatever the name."""

    def say(self, message: Message) -> str:
        return message.translate(self.language)

    def heading(self, key: str) -> str:
        return self.say(HEADINGS[key])

    def is_listed(self, review: MatchReview, player: int) -> bool:
        is_named = not self.player or is_same_name(self.player, review.names[player])
        return is_named and self.side in (None, player)

    def listed(self, review: MatchReview, moves: Iterable[MoveReview]) -> list[MoveReview]:
        return [move for move in moves if self.is_listed(review, move.decision.player)]

    def name_of(self, review: MatchReview, player: int) -> str:
        """A player's name for display: never empty, and without control characters."""
        name = one_line(review.names[player]).strip()
        return name or self.say(Message("Player {number}", number=player + 1))

    def title(self, review: MatchReview) -> str:
        left, right = review.score
        return f"{self.name_of(review, 0)} {left:.10g} – {right:.10g} {self.name_of(review, 1)}"

    def subtitle(self, review: MatchReview) -> str:
        match = Message("Match to {length}", length=review.length)
        kind = self.say(match if review.length else Message("Money session"))
        return one_line(", ".join([self.game_name(review.rules), kind, *review.details.values()]))

    def game_name(self, rules: Rules) -> str:
        return catalogue(self.language).get(rules.name, rules.name)

    def settings(self, review: MatchReview) -> str:
        depth = Message(
            "Judged at {plies}-ply. As in GNU Backgammon, 0-ply is no look-ahead.",
            plies=review.plies,
        )
        again = Message("Errors are judged again at {plies}-ply.", plies=review.plies + 1)
        if LEVELS[review.level].short_rollouts:
            again = Message("Each choice that lost anything is judged again by short rollouts.")
        return " ".join(map(self.say, [depth, again] if review.recheck else [depth]))

    def game_title(self, review: MatchReview, number: int, game: GameReview) -> str:
        if not (result := game.result):
            outcome = Message("unfinished")
        elif result.winner is None:
            outcome = Message("draw")
        else:
            outcome = Message(
                "{name} wins {points} ({kind})",
                name=self.name_of(review, result.winner),
                points=f"{result.points:.10g}",
                kind=result.kind.message,
            )
        title = self.say(Message("Game {number}", number=number))
        if review.rules.rotation and game.rules:
            title += f", {self.game_name(game.rules)}"
        return f"{title}: {self.say(outcome)}"

    def game_ratings(self, review: MatchReview, game: GameReview) -> str:
        """Such as "PR: Ann 4.2, Bob 7.0"."""
        ratings = (f"{self.name_of(review, p)} {rating}" for p, rating in enumerate(game.ratings))
        return f"PR: {', '.join(ratings)}"

    def graph_title(self, review: MatchReview) -> str:
        return self.say(Message("Winning chances of {name}", name=self.name_of(review, 0)))

    def choice(self, decision: DecisionReview, choice: Choice) -> str:
        return decision.text(choice, self.language, self.numbering)

    def reasons(self, decision: DecisionReview) -> list[str]:
        return decision.explanation(self.language, self.numbering)

    def label(self, decision: DecisionReview) -> str:
        return self.say(_LABELS[decision.label]) if decision.label else ""

    def verdict(self, decision: DecisionReview) -> str:
        """Such as "Blunder, loses 0.123", or "Error, loses 0.050; rollout, 288 games"."""
        if not decision.loss:
            return self.label(decision)
        loss = f"{decision.loss:.3f}"
        verdict = self.say(Message("{label}, loses {loss}", label=self.label(decision), loss=loss))
        return f"{verdict}; {self.rollout(decision)}" if decision.games else verdict

    def rollout(self, decision: DecisionReview) -> str:
        count = decision.games
        return self.say(
            Message.plural("rollout, {count} game", "rollout, {count} games", count=count)
        )

    def judgement(self, decision: DecisionReview) -> str:
        """What was played, how bad it is, and what is better."""
        played = f"{decision.dice} {self.choice(decision, decision.played)}".strip()
        if decision.label is Label.ILLEGAL:
            return self.say(Message("{play} is illegal", play=played))
        better = f"{self.heading('better')}: {self.choice(decision, decision.best)}"
        return f"{played} ({self.verdict(decision)}). {better}"

    def summary_rows(self, review: MatchReview) -> list[tuple[str, ...]]:
        """A heading and a cell for each player, in each row."""
        left, right = (self._summary(review, each) for each in review.players)
        return [(heading, left[heading], right[heading]) for heading in left]

    def _summary(self, review: MatchReview, player: PlayerReview) -> dict[str, str]:
        is_money = review.standing is None
        share, gain = ("{:+.2f}", "{:+.2f}") if is_money else ("{:.1%}", "{:+.1%}")
        result = Message("Result, in points") if is_money else Message("Result, in match chances")
        return {
            "PR": str(player.overall),
            self.heading("checker"): str(player.checker),
            self.heading("cube"): str(player.cube),
            **{
                f"PR: {self.game_name(rules)}": str(player.variants.get(rules.id, Rating()))
                for rules in review.rules.rotation
            },
            **{f"PR: {self.say(_PHASES[phase])}": str(player.phases[phase]) for phase in Phase},
            self.heading("decisions"): str(player.overall.decisions),
            self.say(_LABELS[Label.DOUBTFUL]): str(player.labels[Label.DOUBTFUL]),
            self.say(Message("Errors")): str(player.labels[Label.ERROR]),
            self.heading("blunders"): str(player.labels[Label.BLUNDER]),
            self.say(result): share.format(player.result),
            self.say(Message("Luck of own rolls")): gain.format(player.luck),
            self.say(Message("Result without luck")): share.format(player.luck_adjusted),
        }


DEFAULT = Wording()
