"""The buttons that a player is offered, each with its price in its label."""

from functools import lru_cache

from nardi.game.rules.options import Rules
from nardi.game.state.actions import Resign
from nardi.game.state.moment import Moment
from nardi.game.state.stakes import possible_losses
from nardi.i18n import Message
from nardi.web.schemas.actions import ActionView, points_words, resignation_words
from nardi.web.schemas.screens import Choice, ChoiceId, CommandView
from nardi.web.tables.forfeits import forfeit_points, leaving_points
from nardi.web.tables.screen.words import Names
from nardi.web.tables.table import Table


class Choices:
    """Makes the choices of the viewer who holds the seats `mine`."""

    def __init__(self, table: Table, mine: list[int], names: Names, language: str) -> None:
        self._table = table
        self._mine = mine
        self._names = names
        self._language = language

    def roll(self) -> Choice:
        return self._act("roll", Message("Roll"), {"type": "roll", "dice": None}, primary=True)

    def double(self, moment: Moment) -> Choice:
        value = moment.cube.raised(moment.rules, None).value
        question = Message("Double to {value}?", value=value)
        return self._act("double", Message("Double"), {"type": "double"}, confirm=question)

    def answers(self, moment: Moment) -> list[Choice]:
        """To a resignation or a double."""
        if moment.resignation:
            points = moment.resignation.points * moment.cube.value
            label = Message("Accept {points}", points=points_words(points))
            return [
                self._act("decline", Message("Play on"), {"type": "decline"}),
                self._act("accept", label, {"type": "accept"}, points=points, primary=True),
            ]
        points = moment.cube.value
        label = Message("Pass: {points}", points=points_words(points))
        question = Message("Give up this game for {points}?", points=points_words(points))
        answers = [self._act("pass", label, {"type": "pass"}, points=points, confirm=question)]
        if moment.can_beaver:
            value = moment.cube.raised(moment.rules, None).raised(moment.rules, None).value
            question = Message("Take, and double again to {value}?", value=value)
            answers.append(
                self._act("beaver", Message("Beaver"), {"type": "beaver"}, confirm=question)
            )
        return [*answers, self._act("take", Message("Take"), {"type": "take"}, primary=True)]

    def next_game(self) -> Choice:
        label = Message("Next game") if self._table.match.game.is_over else Message("Start")
        command: CommandView = {"do": "ready", "ply": self._table.ply}
        return _choice(self._language, "next_game", label, command, primary=True)

    def end_session(self) -> Choice:
        return _choice(
            self._language, "end_session", Message("End the session"), {"do": "leave", "stake": 0}
        )

    def cancel(self) -> Choice:
        return _choice(self._language, "cancel", Message("Cancel"), {"do": "leave", "stake": 0})

    def rematch(self) -> Choice:
        is_offered = any(self._table.rematch_offers)
        label = Message("Accept the rematch") if is_offered else Message("Rematch")
        return _choice(self._language, "rematch", label, {"do": "rematch"}, primary=True)

    def more_time(self, after: int) -> Choice:
        label = Message("I am still thinking")
        return _choice(self._language, "more_time", label, {"do": "more_time"}, after=after)

    def claim(self, after: int) -> Choice:
        points = forfeit_points(self._table, self._table.awaited[0])
        label = Message("Claim the game: {points}", points=points_words(points))
        if self._table.length > 1:
            label = Message("Claim the match: {points}", points=points_words(points))
        return _choice(self._language, "claim", label, {"do": "claim"}, points=points, after=after)

    def exits(self) -> list[Choice]:
        """Each resignation that can be offered now, and then leaving."""
        table, moment, is_both = self._table, self._table.match.game.moment, len(self._mine) == 2
        player = moment.due.player if is_both else self._mine[0]
        can_offer = not table.throwing and not moment.opening
        losses = possible_losses(moment, player) if can_offer else []
        if table.offers_this_turn:
            losses = [each for each in losses if Resign(player, each) not in table.offers_this_turn]
        name = self._names[player] if is_both else None
        offers = _resignations(
            moment.rules, moment.cube.value, player, tuple(losses), name, self._language
        )
        stake = leaving_points(table, self._mine)
        if not stake and table.length == 0 and table.is_between_games:
            return [*offers, self.end_session()]
        return [*offers, _leaving(stake, table.length, self._language)]

    def _act(
        self,
        name: ChoiceId,
        label: Message,
        action: ActionView,
        *,
        points: int | None = None,
        confirm: Message | None = None,
        primary: bool = False,
    ) -> Choice:
        command: CommandView = {"do": "act", "ply": self._table.ply, "action": action}
        return _choice(
            self._language, name, label, command, points=points, confirm=confirm, primary=primary
        )


# Every screen has its exits, and they seldom change, so they are cached. Nobody may alter one.


@lru_cache(maxsize=1024)
def _resignations(
    rules: Rules, cube: int, player: int, losses: tuple[int, ...], name: str | None, language: str
) -> list[Choice]:
    """`name` says who would resign, where one viewer holds both seats."""
    offers = []
    for points in losses:
        loss, stake = resignation_words(rules, points, cube), points * cube
        label = Message("Resign: {loss}", loss=loss)
        if name:
            label = Message("{name} resigns: {loss}", name=name, loss=loss)
        command: CommandView = {"do": "resign", "player": player, "points": points, "stake": stake}
        offers.append(_choice(language, "resign", label, command, points=stake))
    return offers


@lru_cache(maxsize=256)
def _leaving(stake: int, length: int, language: str) -> Choice:
    points = points_words(stake)
    if not stake:
        label, question = Message("Stop playing"), Message("Stop, and leave this unfinished?")
    elif length > 1:
        label = Message("Leave and lose the match: {points}", points=points)
        question = Message("Leaving gives your opponent the whole match. Leave?")
    else:
        label = Message("Leave and lose this game: {points}", points=points)
        question = Message("Leaving in the middle of a game costs {points}. Leave?", points=points)
        if length == 0:
            question = Message("Leaving costs {points} and ends the session. Leave?", points=points)
    command: CommandView = {"do": "leave", "stake": stake}
    return _choice(language, "leave", label, command, points=stake or None, confirm=question)


def _choice(
    language: str,
    name: ChoiceId,
    label: Message,
    command: CommandView,
    *,
    points: int | None = None,
    confirm: Message | None = None,
    primary: bool = False,
    after: int = 0,
) -> Choice:
    return {
        "id": name,
        "label": label.translate(language),
        "command": command,
        "points": points,
        "confirm": confirm.translate(language) if confirm else None,
        "primary": primary,
        "after": after,
    }
