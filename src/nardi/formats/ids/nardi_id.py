"""The Nardi ID: one URL-safe word for any moment of any game (docs/reference/positions.md)."""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache

from nardi.arguments import expect
from nardi.errors import PositionError
from nardi.formats.ids.board_letters import (
    EMPTY,
    read_letters,
    read_side_letters,
    side_letters,
    write_letters,
)
from nardi.game.kernels import state
from nardi.game.position import Position
from nardi.game.rules.files import built_in, nearest_built_in
from nardi.game.rules.options import Rules
from nardi.game.scoring.cube import Cube
from nardi.game.scoring.result import Ending, Result
from nardi.game.scoring.scores import tidy
from nardi.game.sides import POINTS
from nardi.game.state.actions import Resign
from nardi.game.state.moment import Moment
from nardi.game.state.serialisation import PHASES, word_for
from nardi.game.state.validation import checked
from nardi.game.turn.due import Why
from nardi.game.turn.packing import Turn
from nardi.i18n import Message

VERSION = "N1"
LOOKS_LIKE = re.compile(r"N[0-9]{1,3}_")

_WHY_TAGS = {
    Why.EXTRA_ROLL: "extra",
    Why.HANDED_OVER: "handed",
    Why.MATADOR: "matador",
    Why.LAST_ROLL: "last",
}
_WHY_BY_TAG = {tag: why for why, tag in _WHY_TAGS.items()}
_ENDINGS = {ending.replace("_", ""): ending for ending in Ending}
_OWN_ROTATION, _AND = "mixed", "_and_"
_POINTS = "[0-9]{1,10}h?"
_FIELDS = re.compile(
    rf"""{VERSION}_(?P<game>[a-z-]+)(?P<options>(?:_[a-z-]+-[A-Za-z0-9]+)*)
    _(?P<board>[A-Pa-p0-9]+)
    _(?P<colour>[wb])(?P<player>[01])
    _(?P<due>open|roll|take|name|over|play(?P<dice>[1-6]{{1,4}}))
        (?:-(?P<why>{"|".join(_WHY_BY_TAG)}))? (?P<ladder>-ladder)?
        (?:-rolls(?P<rolls>[0-9]{{2}}))?
        (?:-resign(?P<resigner>[mo])(?P<offer>[0-9]{{1,2}}))?
        (?:-won(?P<winner>[mon])(?P<points>{_POINTS})-(?P<ending>{"|".join(_ENDINGS)}))?
    _(?P<cube>[0-9]{{1,7}})(?P<owner>[mo])?
    _(?P<length>[0-9]{{1,4}})-(?P<mine>{_POINTS})-(?P<theirs>{_POINTS})(?P<crawford>c)?
    (?:_g(?P<place>[0-9]{{1,2}})_(?P<mixed>[A-Za-z0-9_-]+))?""",
    re.VERBOSE,
)


def nardi_id(moment: Moment) -> str:
    """The moment as one word, such as `N1_long_1O11o12_w0_play65_1_0-0-0_9bf4`."""
    expect(moment, Moment, "the argument", "a Moment, such as game.moment", PositionError)
    mine, theirs = (_points(moment.score[player]) for player in (moment.player, 1 - moment.player))
    fields = [
        VERSION,
        _write_rules(moment.rules, moment.rules.id),
        _write_board(moment.position, moment.rules),
        f"{'wb'[moment.colour]}{moment.player}",
        _write_decision(moment),
        f"{moment.cube.value}{_side_letter(moment, moment.cube.owner)}",
        f"{moment.match_length}-{mine}-{theirs}{'c' * moment.crawford}",
    ]
    if moment.mixed:
        fields += [f"g{moment.place + 1}", _write_mixed(moment.mixed)]
    body = "_".join(fields)
    return f"{body}_{_check_digits(body)}"


def read_nardi_id(text: str) -> Moment:
    body, _, digits = text.rpartition("_")
    if (version := text.partition("_")[0]) != VERSION:
        raise PositionError(
            Message(
                "this Nardi ID is of version {version}: it needs a newer release", version=version
            )
        )
    if digits != _check_digits(body):
        raise PositionError(Message("the Nardi ID is damaged: its check digits do not match"))
    if not (found := _FIELDS.fullmatch(body)):
        raise PositionError(Message("the Nardi ID is damaged: its fields cannot be read"))
    return checked(_read_fields(found, _read_rules(found["game"], found["options"])))


def _check_digits(body: str) -> str:
    return f"{zlib.crc32(body.encode(errors='replace')) & 0xFFFF:04x}"


def _write_board(position: Position, rules: Rules) -> str:
    cells = list(write_letters(position, rules))
    for point in position.pinned[0]:
        cells[point] += "P"
    for point in position.pinned[1]:
        cells[rules.opposing_point(point)] += "p"
    return _shorten(cells)


def _read_board(board: str, rules: Rules) -> Position:
    cells = re.findall("([Pp]*)([^Pp]|(?<=[Pp])$)", _lengthen(board))
    marked = {point: mark for point, (mark, _) in enumerate(cells) if mark}
    if any(len(mark) > 1 for mark in marked.values()):
        raise PositionError(Message("the Nardi ID is damaged: two checkers are pinned on a point"))
    if marked.keys() - set(POINTS):
        raise PositionError(Message("the Nardi ID is damaged: its fields cannot be read"))
    mine = frozenset(point for point in marked if marked[point] == "P")
    theirs = frozenset(rules.opposing_point(point) for point in marked.keys() - mine)
    return read_letters("".join(letter for _, letter in cells), rules, (mine, theirs))


def _shorten(cells: Sequence[str]) -> str:
    """From the bar downwards, as position text runs, with each run of empty cells counted."""
    return re.sub(f"{EMPTY}+", lambda run: str(len(run[0])), "".join(cells[::-1]))


def _lengthen(board: str) -> str:
    return re.sub("[0-9]{1,2}", lambda run: EMPTY * int(run[0]), board)[::-1]


def _points(points: float) -> str:
    return f"{int(points)}{'h' if points % 1 else ''}"


def _read_points(text: str) -> float:
    return tidy(int(text.rstrip("h")) + text.endswith("h") / 2)


def _side_letter(moment: Moment, player: int | None) -> str:
    return "" if player is None else "m" if player == moment.player else "o"


@lru_cache(maxsize=64)
def _write_rules(rules: Rules, own_id: str) -> str:
    """A built-in game, and each option that differs from it."""
    game = nearest_built_in(rules)
    fields = [game.id]
    for key, value in rules.differences(game).items():
        word = _shorten(side_letters(rules.start)) if key == "start" else str(value).lower()
        fields.append(f"{key.replace('_', '-')}-{word}")
    return "_".join(fields)


@lru_cache(maxsize=64)
def _write_mixed(rules: Rules) -> str:
    """A built-in mixed match with options for all its games, or else each game in turn."""
    if "rotation" not in rules.differences(nearest_built_in(rules)):
        return _write_rules(rules, rules.id)
    match = _OWN_ROTATION + "_winner-starts-false" * (not rules.winner_starts)
    return _AND.join([match, *(_write_rules(game, game.id) for game in rules.rotation)])


def _read_mixed(text: str) -> Rules:
    match, *games = (part.partition("_") for part in text.split(_AND))
    if match[0] != _OWN_ROTATION:
        if games:
            raise PositionError(Message("the Nardi ID is damaged: its fields cannot be read"))
        return _read_rules(match[0], "".join(match[1:]))
    rotation = [_read_rules(game, "".join(options)) for game, *options in games]
    mixed = Rules(name="Mixed match").replace(rotation=rotation)
    return mixed.replace(**_read_options("".join(match[1:])))


def _read_rules(game: str, fields: str) -> Rules:
    return built_in(game).replace(**_read_options(fields)) if fields else built_in(game)


def _read_options(fields: str) -> dict[str, object]:
    options: dict[str, object] = {}
    for field in fields.split("_")[1:]:
        key, _, word = field.rpartition("-")
        options[key.replace("-", "_")] = (
            read_side_letters(_lengthen(word)) if key == "start" else word
        )
    return options


def _write_decision(moment: Moment) -> str:
    turn = moment.turn
    due = word_for(PHASES, turn.phase) + "".join(map(str, turn.dice))
    tags = ["open" if moment.opening else "take" if moment.doubled else due]
    if turn.why in _WHY_TAGS:
        tags.append(_WHY_TAGS[turn.why])
    if turn.throw == state.LADDER:
        tags.append("ladder")
    if any(turn.rolls):
        tags.append(f"rolls{turn.rolls[0]}{turn.rolls[1]}")
    if offer := moment.resignation:
        tags.append(f"resign{_side_letter(moment, offer.player)}{offer.points}")
    if result := moment.result:
        winner = _side_letter(moment, result.winner) or "n"
        tags += [f"won{winner}{_points(result.points)}", result.kind.replace("_", "")]
    return "-".join(tags)


def _read_fields(found: re.Match[str], rules: Rules) -> Moment:
    player = int(found["player"])
    sides = {"m": player, "o": 1 - player}
    mine, theirs = _read_points(found["mine"]), _read_points(found["theirs"])
    resignation = result = None
    if found["resigner"]:
        resignation = Resign(sides[found["resigner"]], int(found["offer"]))
    if found["winner"]:
        points = _read_points(found["points"])
        result = Result(sides.get(found["winner"]), points, _ENDINGS[found["ending"]])
    return Moment(
        rules=rules,
        position=_read_board(found["board"], rules),
        player=player,
        colour="wb".index(found["colour"]),
        turn=_read_turn(found),
        cube=Cube(int(found["cube"]), sides.get(found["owner"])),
        match_length=int(found["length"]),
        score=(theirs, mine) if player else (mine, theirs),
        crawford=bool(found["crawford"]),
        opening=found["due"] == "open",
        doubled=found["due"] == "take",
        resignation=resignation,
        result=result,
        mixed=_read_mixed(found["mixed"]) if found["mixed"] else None,
        place=int(found["place"] or 1) - 1,
    )


def _read_turn(found: re.Match[str]) -> Turn:
    dice = tuple(map(int, found["dice"] or ""))
    why = _WHY_BY_TAG.get(found["why"], Why.LADDER if found["ladder"] else Why.OWN_ROLL)
    if found["ladder"]:
        throw = state.LADDER
    elif len(dice) > 1 and dice[0] == dice[1]:
        throw = state.DOUBLE
    else:
        throw = state.MATADOR if dice and why is Why.MATADOR else state.PLAIN
    mover_rolls, opponent_rolls = map(int, found["rolls"] or "00")
    phase = state.PLAY if dice else PHASES.get(found["due"], state.ROLL)
    return Turn(phase, dice, throw, (mover_rolls, opponent_rolls), why)
