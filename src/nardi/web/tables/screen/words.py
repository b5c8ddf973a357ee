"""The players' names, and what is due in words, for its player or for anybody else."""

from collections.abc import Sequence
from functools import lru_cache

from nardi.game.dice import format_dice
from nardi.game.moves.play import Play
from nardi.game.moves.step_graph import step_tree
from nardi.game.state.actions import Roll
from nardi.game.state.moment import Moment
from nardi.game.turn.due import Decision, Due, Why
from nardi.game.turn.packing import pack_state
from nardi.i18n import Message
from nardi.web.schemas.actions import Line, action_words, resignation_words
from nardi.web.schemas.screens import Occasion
from nardi.web.tables.settings import Seat

Names = tuple[str, str]

_LEVEL_NAMES = {
    "beginner": Message("Beginner"),
    "casual": Message("Casual"),
    "advanced": Message("Advanced"),
    "expert": Message("Expert"),
    "master": Message("Master"),
    "grandmaster": Message("Grandmaster"),
}
_OCCASIONS = {
    Why.EXTRA_ROLL: Message("Another roll"),
    Why.LADDER: Message("Ladder"),
    Why.HANDED_OVER: Message("Dice handed over"),
    Why.MATADOR: Message("Matador"),
    Why.LAST_ROLL: Message("Last roll"),
}
_ABOUT_DICE = (Decision.ROLL, Decision.PLAY, Decision.NAME_DOUBLE)


def names_of(seats: Sequence[Seat | None], level: str | None, language: str) -> Names:
    first, second = seats
    return _names(first.name if first else None, second.name if second else None, level, language)


@lru_cache(maxsize=2048)
def _names(first: str | None, second: str | None, level: str | None, language: str) -> Names:
    """With a `level`, the second player is the computer."""
    if level:
        level_name = _LEVEL_NAMES[level].translate(language) if level in _LEVEL_NAMES else level
        second = f"{Message('Computer').translate(language)} · {level_name}"
    return _name(first, 1, language), _name(second, 2, language)


def _name(name: str | None, number: int, language: str) -> str:
    if name == f"Player {number}":
        return Message("Player {number}", number=number).translate(language)
    return "…" if name is None else name


def due_in_words(moment: Moment, names: Names, me: int | None = None) -> Message:
    """What is due in an unfinished game. It says "you" to the player `me`, if they must act."""
    due = moment.due
    name, is_mine = names[due.player], due.player == me
    match due.kind:
        case Decision.ROLL:
            return Message("Your roll") if is_mine else Message("{name} to roll", name=name)
        case Decision.PLAY:
            return _play_in_words(moment, name, is_mine)
        case Decision.NAME_DOUBLE if is_mine:
            return Message("Name your double")
        case Decision.NAME_DOUBLE:
            return Message("{name} names a double", name=name)
        case Decision.TAKE | Decision.RESIGNATION if me == 1 - due.player:
            return Message("Waiting for {name} to answer", name=name)
        case Decision.TAKE | Decision.RESIGNATION:
            offer = _offer_in_words(moment, names[1 - due.player])
            waiting = Message("{offer}. Waiting for {name} to answer", offer=offer, name=name)
            return offer if is_mine else waiting
    return Message("Each throws one die. The higher starts.")


def _play_in_words(moment: Moment, name: str, is_mine: bool) -> Message:
    dice = format_dice(moment.dice)
    if step_tree(moment.rules, pack_state(moment.position, moment.colour, moment.turn)).play_count:
        own = Message("Your move: {dice}", dice=dice)
        return own if is_mine else Message("{name} to play {dice}", name=name, dice=dice)
    own = Message("You cannot play {dice}", dice=dice)
    return own if is_mine else Message("{name} cannot play {dice}", name=name, dice=dice)


def _offer_in_words(moment: Moment, name: str) -> Message:
    if moment.resignation:
        loss = resignation_words(moment.rules, moment.resignation.points, moment.cube.value)
        return Message("{name} offers to resign: {loss}", name=name, loss=loss)
    value = moment.cube.raised(moment.rules, None).value
    return Message("{name} doubles to {value}", name=name, value=value)


def caption(line: Line, names: Names) -> Message:
    """What to say of an action while it is shown, to every viewer alike."""
    after = line.after
    if isinstance(line.action, Roll) and line.before.due.kind is Decision.OPENING_ROLL:
        if after.due.kind is Decision.OPENING_ROLL:
            return Message("A tie. Throw again.")
        return Message("{name} starts", name=names[after.player])
    if line.player is None or (isinstance(line.action, Roll | Play) and not after.is_over):
        return due_in_words(after, names)
    return Message("{name}: {action}", name=names[line.player], action=action_words(line))


def occasion(moment: Moment, names: Names, language: str, me: int | None = None) -> Occasion | None:
    """Why the dice that are due are not an ordinary roll; None if they are."""
    due = moment.due
    why = Why.LADDER if due.ladder and due.why is Why.OWN_ROLL else due.why
    if why is Why.OWN_ROLL or due.kind not in _ABOUT_DICE:
        return None
    text = due.message if due.player == me else _somebody_elses(due, names, me is not None)
    rungs = list(range(due.dice[0], 7)) if due.ladder and due.dice else []
    title = _OCCASIONS[why].translate(language)
    return {"title": title, "text": text.translate(language), "rungs": rungs}


def _somebody_elses(due: Due, names: Names, to_opponent: bool) -> Message:
    name, dice = names[due.player], format_dice(due.dice)
    if due.why is Why.HANDED_OVER:
        return _handed_over(due, names, to_opponent)
    if due.why is Why.LAST_ROLL:
        return Message("Last roll: {name} must bear off everything to draw.", name=name)
    if due.kind is Decision.NAME_DOUBLE:
        return Message("Matador! {name} names any double, and plays it.", name=name)
    if due.kind is Decision.ROLL:
        return Message("The double was played in full, so {name} rolls again.", name=name)
    if due.ladder:
        return Message("Ladder up to 6-6: {name} plays the rung {dice}.", name=name, dice=dice)
    if due.why is Why.MATADOR and len(due.dice) == 2:
        return Message("Matador! {name} plays 4-3, then names any double.", name=name)
    if due.why is Why.MATADOR:
        return Message("{name} plays the named double, {dice}.", name=name, dice=dice)
    return Message("{name} plays {dice}.", name=name, dice=dice)


def _handed_over(due: Due, names: Names, to_opponent: bool) -> Message:
    fields = {"name": names[due.player], "dice": format_dice(due.dice)}
    if to_opponent and due.ladder:
        return Message("The rest of your ladder is handed over: {name} plays {dice}.", **fields)
    if to_opponent:
        return Message("Your unplayed dice are handed over: {name} plays {dice}.", **fields)
    if due.ladder:
        return Message("The rest of the ladder is handed over: {name} plays {dice}.", **fields)
    return Message("Unplayed dice are handed over: {name} plays {dice}.", **fields)
