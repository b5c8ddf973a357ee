"""A game in words. Every sentence is chosen by the options, so the text cannot drift from play."""

from collections.abc import Iterator
from typing import NamedTuple

from nardi.game.rules.files import Variant, load_rules
from nardi.game.rules.options import Rules, has_oin
from nardi.game.sides import format_side
from nardi.i18n import Message

_KOKS_FROM = 19


class Section(NamedTuple):
    title: Message
    sentences: tuple[Message, ...]

    def __str__(self) -> str:
        return f"{self.title}: {' '.join(map(str, self.sentences))}"


def explain(variant: Variant) -> list[Section]:
    """The whole rules of a game, under the headings that apply to it.

    A mixed match has a section of its own, and then those of each of its games.
    """
    rules = load_rules(variant)
    if not rules.rotation:
        return _sections(rules, Section(Message("The match"), tuple(_match(rules))))
    return [
        Section(Message("The match"), tuple(_match(rules))),
        *(
            Section(Message("{game}: {title}", game=_name(game), title=title), sentences)
            for game in dict.fromkeys(rules.rotation)
            for title, sentences in _sections(game)
        ),
    ]


def _name(rules: Rules) -> Message:
    return Message(rules.name)


def _sections(rules: Rules, *more: Section) -> list[Section]:
    sections = (
        Section(Message("The start"), tuple(_start(rules))),
        Section(Message("Moving"), tuple(_moving(rules))),
        Section(Message("The head"), tuple(_head(rules))),
        Section(Message("The first checker"), tuple(_first_checker(rules))),
        Section(Message("Blocks"), (*_blocks(rules), *_limits_on_blocks(rules))),
        Section(Message("The mother"), tuple(_mother(rules))),
        Section(Message("Doubles and extra rolls"), tuple(_doubles(rules))),
        Section(Message("Handed-over dice"), tuple(_handover(rules))),
        Section(Message("Bearing off"), tuple(_bearing_off(rules))),
        Section(Message("The result"), (*_scoring(rules), *_endings(rules))),
        Section(Message("The stake"), tuple(_stake(rules))),
        *more,
    )
    return [section for section in sections if section.sentences]


def _match(rules: Rules) -> Iterator[Message]:
    if rules.rotation:
        yield Message("A match plays its games in turn, to a number of points, usually 5 or 7.")
    for number, game in enumerate(rules.rotation, 1):
        yield Message("Game {number}: {game}.", number=number, game=_name(game))
    if rules.winner_starts:
        yield Message("In a match, the winner of a game starts the next, and throws both dice.")
        yield Message("After a draw there is a new opening throw.")
    elif rules.rotation:
        yield Message("Every game begins with an opening throw.")


def _start(rules: Rules) -> Iterator[Message]:
    yield Message("Each side counts the points from 24 down to its home, which is 6 to 1.")
    yield Message(
        "Checkers a side: {count}. They start on {start} (point:checkers).",
        count=rules.checkers,
        start=format_side(rules.start),
    )
    if rules.direction == "opposite":
        yield Message("The sides move against each other: your 24 is the opponent's 1.")
    else:
        yield Message("Both sides move the same way round: your 24 is the opponent's 12.")
    yield Message("Each player throws one die, again on a tie, and the higher starts as White.")
    if rules.opening_roll == "keep":
        yield Message("White plays those two numbers.")
    else:
        yield Message("White then throws both dice afresh, so the first roll can be a double.")


def _moving(rules: Rules) -> Iterator[Message]:
    yield Message("Each die moves one checker by exactly its number, and a double is four dice.")
    yield Message("One checker may use several dice, if it can land after each.")
    if rules.hitting:
        yield Message("Two or more checkers hold a point, and the opponent cannot land there.")
        yield Message("A lone checker can be hit, and goes to the bar.")
        yield Message("Checkers on the bar must enter, at the far end, before any other moves.")
    elif rules.pinning:
        yield Message("A checker that lands on a lone opposing checker pins it. Nothing is hit.")
        yield Message("A pinned checker cannot move until every checker on it has left.")
        yield Message(
            "A point is closed to you if it has two or more opposing checkers, or one that pins "
            "yours. You may add checkers to a point where you pin."
        )
    else:
        yield Message("One checker holds a point against the opponent. Nothing is hit.")
    yield Message("You must play as many dice as any order of play allows.")
    if rules.higher_die:
        yield Message("If either die can be played but not both, you must play the higher.")
    else:
        yield Message("If either die can be played but not both, you may choose.")
    if rules.handover == "none":
        yield Message("Dice that cannot be played are lost.")


def _head(rules: Rules) -> Iterator[Message]:
    if rules.head_limit == 0:
        if rules.direction == "same" and not rules.first_checker:
            yield Message("There is no head rule: any number of checkers may leave the start.")
        return
    yield Message(
        "Point {head} is the head. Checkers that may leave it in one turn: {count}.",
        head=rules.head,
        count=rules.head_limit,
    )
    if rules.head_limit == 1 and rules.start[rules.head] == rules.checkers:
        yield from _first_turn(rules)
    if rules.extra_roll or rules.ladder_from_roll or rules.handover != "none":
        yield Message("This counts afresh for every roll, and for every other set of dice.")


def _first_turn(rules: Rules) -> Iterator[Message]:
    if rules.first_turn == "blocked":
        yield Message(
            "While all your checkers are on the head, a second may leave it if the first cannot "
            "play the whole roll alone."
        )
        return
    yield Message(
        "While all your checkers are on the head, a second may leave it with 6-6, 4-4 or 3-3, "
        "if the first cannot play the whole roll alone."
    )
    if rules.first_turn == "strict":
        yield Message(
            "It may not if the first is stopped early by a checker that has left its head."
        )


def _first_checker(rules: Rules) -> Iterator[Message]:
    if rules.first_checker:
        yield Message(
            "Until one of your checkers has passed the opponent's starting point, your {point}, "
            "only your leading checker may move.",
            point=rules.opposing_point(rules.head),
        )
        yield Message("The others are free as soon as it has, within the same play.")


def _mother(rules: Rules) -> Iterator[Message]:
    if rules.mother:
        yield Message("The last checker on your {head} is your mother.", head=rules.head)
        yield Message(
            "If a mother is pinned at the end of a play, and the pinning player has no checker "
            "left on their own {head}, that player wins 2 points.",
            head=rules.head,
        )
        yield Message("If both mothers are pinned, the game is drawn.")


def _limits_on_blocks(rules: Rules) -> Iterator[Message]:
    if rules.open_quarter:
        yield Message(
            "A play may not end with all six of your points from 24 to 19 held. Such plays do "
            "not count when working out how many dice you must use."
        )
    if rules.unblock:
        yield Message(
            "If all the opponent's checkers are on one point, you may not end your play holding "
            "the six points in front of them, unless every legal play does."
        )


def _blocks(rules: Rules) -> Iterator[Message]:
    if rules.block_check == "none":
        if rules.direction == "same" and not (rules.open_quarter or rules.unblock):
            yield Message("There is no block rule: you may hold any number of points in a row.")
        return
    yield Message(
        "You may hold six points in a row, along the opponent's way, only if an opposing checker "
        "is already past all six."
    )
    if rules.block_check == "turn":
        yield Message(
            "This is checked when a play is finished, so a block may be built in passing."
        )
    else:
        yield Message("This is checked after every step, so not even in passing.")


def _doubles(rules: Rules) -> Iterator[Message]:
    if rules.ladder_from_roll:
        yield Message("A double is a ladder: play it, then every higher double up to 6-6.")
        if rules.ladder_from_roll > 1:
            yield Message(
                "Ladders begin with each player's roll number {roll}; until then a double is "
                "four dice.",
                roll=rules.ladder_from_roll,
            )
        yield Message("Each rung is a play of its own. The first unplayable die stops the ladder.")
        if not rules.ladder_at_home:
            yield Message(
                "The ladder stops once all your checkers are home: a double is then four dice."
            )
    if rules.extra_roll and rules.ladder_from_roll:
        yield Message("If you finish the ladder, or a double that is not one, you roll again.")
    elif rules.extra_roll:
        yield Message("If you play all four dice of a double, you roll again.")
    if rules.matador:
        yield Message("4-3 is a matador: play it, then name any double and play it as if rolled.")
        yield Message("A matador that cannot be played in full ends there.")


def _handover(rules: Rules) -> Iterator[Message]:
    if rules.handover == "none":
        return
    yield {
        "doubles": Message("What you cannot play of a double goes to the opponent."),
        "ladders": Message("What you cannot play of a ladder goes to the opponent."),
        "all": Message("Dice that you cannot play go to the opponent."),
    }[rules.handover]
    if rules.ladder_from_roll:
        yield Message("Of a ladder, that is the die which stopped it and every rung above.")
    yield Message("The opponent must play them with their own checkers, and then rolls as usual.")
    yield Message("They are played once: what is left is lost, and they earn no extra roll.")
    if rules.handover != "all":
        yield Message("Other dice that cannot be played are lost.")


def _bearing_off(rules: Rules) -> Iterator[Message]:
    yield Message("You may bear off while all your remaining checkers are home.")
    if rules.pinning:
        yield Message("You may not bear off while a checker of yours is pinned, even at home.")
    if rules.frozen_home:
        yield Message(
            "A checker that is home does not move again, and bears off only by its number."
        )
        return
    yield Message("A die takes a checker from its own point, or moves one inside the home.")
    yield Message("A die higher than your highest point takes a checker from that point.")


def _scoring(rules: Rules) -> Iterator[Message]:
    if rules.giveaway:
        yield Message("The first to bear off everything loses 1 point.")
        return
    yield Message("The first to bear off everything wins.")
    if rules.scoring == "flat":
        yield Message("Every win is 1 point.")
    elif rules.scoring == "margin":
        yield Message(
            "The winner scores a point for each checker that the loser has not borne off."
        )
    elif rules.scoring == "backgammon":
        yield Message("A win is 1 point, and a gammon is 2: the loser has borne off nothing.")
        yield Message("A backgammon is 3: the loser is also on the bar or in the winner's home.")
    elif not has_oin(rules):
        yield Message("A win is 1 point, and a mars is 2: the loser has borne off nothing.")
    else:
        yield Message("Oin is 1 point, and mars is 2: the loser has borne off nothing.")
    if rules.scoring == "amateur":
        if rules.head >= _KOKS_FROM:
            yield Message("Koks is 3: a mars with a checker still on 24 to 19.")
        yield Message("Home mars is 4: a mars with every checker home.")


def _endings(rules: Rules) -> Iterator[Message]:
    if rules.last_roll:
        yield Message(
            "When White bears off the last checker, Black has one more turn, and draws by "
            "bearing off everything too. Otherwise the position after that turn is scored."
        )
    yield Message("If neither side can ever move again, the game is drawn.")
    if rules.draw_score == "none":
        yield Message("A draw scores nothing.")
    elif rules.last_roll or rules.mother:
        share = "½" if rules.draw_score == "half" else "1"
        yield Message("A draw scores {share} for each player, whatever the cube.", share=share)
    yield Message("You may resign any result that is still possible; the opponent may refuse.")


def _stake(rules: Rules) -> Iterator[Message]:
    if rules.cube == "none":
        yield Message("There is no cube.")
        return
    yield Message("Before rolling you may double, if the cube is in the middle or is yours.")
    yield Message("The opponent passes and pays the old stake, or takes and owns the cube.")
    stakes = "2, 4, 8" if rules.cube == "geometric" else "2, 3, 4"
    yield Message("The stake grows to {stakes} and so on.", stakes=stakes)
    if rules.crawford:
        yield Message(
            "Crawford rule: when a player first needs 1 point or less to win a match, the next "
            "game has no doubling."
        )
    if rules.jacoby:
        yield Message("Jacoby rule: for money, every win is single until a double is taken.")
    if rules.beavers:
        yield Message(
            "Beavers: for money, a doubled player may redouble at once and keep the cube."
        )
    if rules.automatic_doubles:
        yield Message(
            "For money, a tie in the opening throw raises the stake. Most such raises: {count}.",
            count=rules.automatic_doubles,
        )
