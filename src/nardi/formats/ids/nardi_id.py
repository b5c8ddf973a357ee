"""The Nardi ID: one URL-safe word for any moment of any game (docs/reference/positions.md)."""

import re
import zlib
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
from nardi.game.rules.files import built_in, variant_ids
from nardi.game.rules.options import Rules
from nardi.game.scoring.cube import Cube
from nardi.game.scoring.result import Ending, Result
from nardi.game.scoring.scores import tidy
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
_POINTS = "[0-9]{1,10}h?"
_FIELDS = re.compile(
    rf"""{VERSION}_(?P<game>[a-z-]+)(?P<options>(?:_[a-z-]+-[A-Za-z0-9]+)*)
    _(?P<board>[A-Oa-o0-9]+)
    _(?P<colour>[wb])(?P<player>[01])
    _(?P<due>open|roll|take|name|over|play(?P<dice>[1-6]{{1,4}}))
        (?:-(?P<why>{"|".join(_WHY_BY_TAG)}))? (?P<ladder>-ladder)?
        (?:-rolls(?P<rolls>[0-9]{{2}}))?
        (?:-resign(?P<resigner>[mo])(?P<offer>[0-9]{{1,2}}))?
        (?:-won(?P<winner>[mon])(?P<points>{_POINTS})-(?P<ending>{"|".join(_ENDINGS)}))?
    _(?P<cube>[0-9]{{1,7}})(?P<owner>[mo])?
    _(?P<length>[0-9]{{1,4}})-(?P<mine>{_POINTS})-(?P<theirs>{_POINTS})(?P<crawford>c)?""",
    re.VERBOSE,
)


def nardi_id(moment: Moment) -> str:
    """The moment as one word, such as `N1_long_1O11o12_w0_play65_1_0-0-0_9bf4`."""
    expect(moment, Moment, "the argument", "a Moment, such as game.moment", PositionError)
    mine, theirs = (_points(moment.score[player]) for player in (moment.player, 1 - moment.player))
    fields = [
        VERSION,
        _write_rules(moment.rules, moment.rules.id),
        _shorten(write_letters(moment.position, moment.rules)),
        f"{'wb'[moment.colour]}{moment.player}",
        _write_decision(moment),
        f"{moment.cube.value}{_side_letter(moment, moment.cube.owner)}",
        f"{moment.match_length}-{mine}-{theirs}{'c' * moment.crawford}",
    ]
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


def _shorten(cells: str) -> str:
    """From the bar downwards, as position text runs, with each run of empty cells counted."""
    return re.sub(f"{EMPTY}+", lambda run: str(len(run[0])), cells[::-1])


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
    ids = [own_id] if own_id in variant_ids() else variant_ids()
    game = min(ids, key=lambda known: len(rules.differences(built_in(known))))
    fields = [game]
    for key, value in rules.differences(built_in(game)).items():
        word = _shorten(side_letters(rules.start)) if key == "start" else str(value).lower()
        fields.append(f"{key.replace('_', '-')}-{word}")
    return "_".join(fields)


def _read_rules(game: str, fields: str) -> Rules:
    options: dict[str, object] = {}
    for field in fields.split("_")[1:]:
        key, _, word = field.rpartition("-")
        options[key.replace("-", "_")] = (
            read_side_letters(_lengthen(word)) if key == "start" else word
        )
    return built_in(game).replace(**options) if options else built_in(game)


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
        position=read_letters(_lengthen(found["board"]), rules),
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
