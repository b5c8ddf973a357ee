"""Who must do what. A game is a sequence of such decisions, and the sides need not alternate."""

from dataclasses import dataclass
from enum import StrEnum

from nardi.game.dice import format_dice
from nardi.i18n import Message


class Decision(StrEnum):
    """The kinds of decision that can be due."""

    OPENING_ROLL = "opening_roll"
    ROLL = "roll"  # or double, where `Moment.can_double`
    PLAY = "play"
    TAKE = "take"
    NAME_DOUBLE = "name_double"
    RESIGNATION = "resignation"
    NONE = "none"


class Why(StrEnum):
    """Where a roll, or the dice to be played, come from."""

    OWN_ROLL = "own_roll"
    EXTRA_ROLL = "extra_roll"
    LADDER = "ladder"
    HANDED_OVER = "handed_over"
    MATADOR = "matador"
    LAST_ROLL = "last_roll"


@dataclass(frozen=True, slots=True)
class Due:
    """The decision that `player` must make. `dice` are those to be played: four for a double."""

    kind: Decision
    player: int
    dice: tuple[int, ...] = ()
    why: Why = Why.OWN_ROLL
    ladder: bool = False  # the dice are a rung of a ladder, one's own or handed over

    @property
    def message(self) -> Message:
        """The decision in words, addressed to the player who must make it."""
        if self.kind is Decision.PLAY:
            return self._play_message()
        if self.kind is Decision.ROLL and self.why is Why.EXTRA_ROLL:
            return Message("The double was played in full, so roll again.")
        if self.kind is Decision.ROLL and self.why is Why.LAST_ROLL:
            return Message("Last roll: bear off everything to draw.")
        return _PLAIN[self.kind]

    def _play_message(self) -> Message:
        dice = format_dice(self.dice)
        if self.why is Why.HANDED_OVER and self.ladder:
            return Message("The rest of the ladder is handed over: play {dice}.", dice=dice)
        if self.why is Why.HANDED_OVER:
            return Message("The opponent's unplayed dice are handed over: play {dice}.", dice=dice)
        if self.ladder:
            return Message("Ladder up to 6-6: play the rung {dice}.", dice=dice)
        if self.why is Why.MATADOR and len(self.dice) == 2:
            return Message("Matador! Play 4-3, then name any double.")
        if self.why is Why.MATADOR:
            return Message("Play the named double, {dice}.", dice=dice)
        return Message("Play {dice}.", dice=dice)


_PLAIN = {
    Decision.OPENING_ROLL: Message("Each player throws one die, and the higher starts."),
    Decision.ROLL: Message("Roll the dice."),
    Decision.TAKE: Message("Take the double, or pass."),
    Decision.NAME_DOUBLE: Message("Matador! Name any double, and play it."),
    Decision.RESIGNATION: Message("Accept the resignation, or play on."),
    Decision.NONE: Message("The game is over."),
}
