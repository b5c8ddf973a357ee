"""Reading GNU Backgammon's .sgf. Its White is our player 0, whoever moves first."""

import re
from collections.abc import Iterator
from functools import partial

import webencodings

from nardi.errors import FileError, quoted
from nardi.formats.cube_limit import without_cube
from nardi.formats.matches.free_moves import on_roll
from nardi.formats.matches.scoresheet import raccoon
from nardi.formats.matches.sgf.syntax import Node, main_lines
from nardi.formats.matches.transcript import (
    COMMENT,
    RATINGS,
    Comment,
    Edit,
    Entry,
    Event,
    Move,
    Transcript,
    Wins,
    WrittenGame,
    add_note,
    at_line,
    errors_at,
    seated,
    second_match,
)
from nardi.formats.matches.variations import variation_rules
from nardi.game.dice import parse_dice
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.scoring.cube import Cube
from nardi.game.sides import OFF
from nardi.game.state.actions import Beaver, Double, Pass, Take
from nardi.game.state.moment import Moment

COLOURS = "WB"
LETTERS = ("zabcdefghijklmnopqrstuvwxy", "zxwvutsrqponmlkjihgfedcbay")
"""Each player's points from OFF to BAR."""
METADATA = {"site": "PC", "event": "EV", "round": "RO", "date": "DT", COMMENT: "GC"}
METADATA |= zip(RATINGS, ("WR", "BR"), strict=True)
VARIATIONS = {"Nackgammon": "nackgammon", "Hypergammon3": "hypergammon"}

LOOKS_LIKE = re.compile(r"\A\s*+(?:```\w*+\s*+)?\(\s*+;|^[ \t]*+\(;(?:FF|GM)\[", re.MULTILINE)
_CUBE_ACTIONS: dict[str, Event] = {"double": Double(), "take": Take(), "drop": Pass()}
_RULE_WORDS = ("Crawford", "CrawfordGame", "Jacoby", "NoCube")
_OWNERS = {"w": 0, "b": 1}


def declared_encoding(data: bytes) -> str | None:
    """What `CA[]` says. Programs write UTF-8 there whatever follows, so that counts as unsaid."""
    found = re.match(rb"\s*+\(\s*+;.{0,4000}?(?<![A-Z])CA\s*+\[([^\]]{1,40})\]", data, re.DOTALL)
    name = found[1].decode("ascii", "replace").strip() if found else ""
    if name and not webencodings.lookup(name):
        raise FileError(f"CA[] names the unknown encoding {quoted(name)}: give one with --encoding")
    return None if name.lower().startswith("utf") else name or None


def read_sgf(text: str) -> Transcript:
    # Lines before the first game, such as those of an e-mail, are passed over.
    start = found.start() if (found := LOOKS_LIKE.search(text)) else 0
    trees = list(main_lines("\n" * text.count("\n", 0, start) + text[start:]))
    if not trees or any(tree[0].value("GM") != "6" for tree in trees):
        raise FileError("this SGF file is not of backgammon, which has GM[6]")
    root = trees[0][0]
    metadata = {key: text for key, tag in METADATA.items() if (text := root.value(tag).strip())}
    with errors_at(at_line(root.line)):
        rules, length = _rules(root, metadata), _match_info(root).get("length", 0)
    for later, *_ in trees[1:]:
        info = _match_info(later)
        begins = all(info.get(key) == 0 for key in ("game", "ws", "bs"))
        if info.get("length", length) != length or (length and begins):
            raise second_match(at_line(later.line))
    games = [seated(_read_game(tree), _names(tree[0]), _names(root), metadata) for tree in trees]
    return Transcript(rules, length, _names(root), games, metadata)


def _names(root: Node) -> tuple[str, str]:
    return root.value("PW"), root.value("PB")


def _rules(root: Node, metadata: dict[str, str]) -> Rules:
    words = [word for word in root.value("RU").split(":") if word]
    games = [word for word in words if "gammon" in word.lower()]
    for word in sorted(set(words) - {*games, *_RULE_WORDS})[:5]:
        add_note(metadata, f"The rule {quoted(word)} is not known, and is not followed.")
    is_money = not _match_info(root).get("length")
    rules = variation_rules(games[0] if games else "backgammon").replace(
        crawford=is_money or "Crawford" in words, jacoby="Jacoby" in words
    )
    return without_cube(rules) if "NoCube" in words else rules


def _match_info(root: Node) -> dict[str, int]:
    pairs = (re.fullmatch(r"(\w+):([0-9]{1,9})", value) for value in root.values("MI"))
    return {pair[1].lower(): int(pair[2]) for pair in pairs if pair}


def _read_game(nodes: list[Node]) -> WrittenGame:
    root, info = nodes[0], _match_info(nodes[0])
    score = (info.get("ws", 0), info.get("bs", 0)) if info else None
    entries: list[Entry] = []
    for node in nodes:
        with errors_at(place := at_line(node.line)):
            entries += (Entry(place, *event) for event in _events(node, node is nodes[-1]))
    game = WrittenGame(at_line(root.line), score, None, list(_with_beavers(entries)))
    if result := re.match(r"([WB])\+([0-9]{1,7})", root.value("RE")):
        game.entries.append(Entry(game.place, COLOURS.index(result[1]), Wins(int(result[2]))))
    if score and info.get("length"):
        game.crawford = "CrawfordGame" in root.value("RU")
    return game


def _events(node: Node, is_last: bool) -> Iterator[tuple[int | None, Event]]:
    on_turn = _OWNERS.get(node.value("PL").lower())
    if node.properties.keys() & {"AE", "AW", "AB", "CV", "CP"}:
        yield None, Edit(partial(_edited, node, on_turn))
    # Dice that are set are written again with their play, if there is one.
    if is_last and node.value("DI"):
        yield on_turn, Move(parse_dice(node.value("DI")), None)
    for player, colour in enumerate(COLOURS):
        if colour in node.properties:
            yield player, _read_move(player, node.value(colour).strip())
    if comment := node.value("C").strip():
        yield None, Comment(comment)


def _read_move(player: int, text: str) -> Event:
    if text in _CUBE_ACTIONS:
        return _CUBE_ACTIONS[text]
    if not re.fullmatch(r"[1-6]{2}(?:[a-z]{2}){0,4}", text):
        raise FileError(f"cannot read the move {quoted(text)}")
    points = [LETTERS[player].index(letter) for letter in text[2:]]
    hops = (f"{source}/{target}" for source, target in zip(points[::2], points[1::2], strict=True))
    return Move(parse_dice(text[:2]), " ".join(hops))


def _with_beavers(entries: list[Entry]) -> Iterator[Entry]:
    """A beaver is written as a double that answers a double, and is followed by a take."""
    doubles = 0
    for entry in entries:
        if isinstance(entry.event, Comment):
            yield entry
            continue
        if isinstance(entry.event, Double) and doubles:
            yield entry._replace(event=Beaver() if doubles == 1 else Edit(raccoon))
        elif not (isinstance(entry.event, Take) and doubles > 1):
            yield entry
        doubles = doubles + 1 if isinstance(entry.event, Double) else 0


def _edited(node: Node, on_turn: int | None, moment: Moment) -> Moment:
    value, owner = node.value("CV"), node.value("CP")
    cube = Cube(
        int(value) if re.fullmatch("[0-9]{1,9}", value) else moment.cube.value,
        _OWNERS.get(owner) if owner else moment.cube.owner,
    )
    if not node.properties.keys() & {"AE", "AW", "AB"}:
        return moment.replace(cube=cube)
    player = moment.player if on_turn is None else on_turn
    position = Position.from_counts(_side(node, player), _side(node, 1 - player), moment.rules)
    return on_roll(moment, player).replace(position=position, cube=cube)


def _side(node: Node, player: int) -> tuple[int, ...]:
    """GNU Backgammon clears the board and then lists every checker."""
    checkers = node.values("A" + COLOURS[player])
    return (0, *(checkers.count(letter) for letter in LETTERS[player][OFF + 1 :]))
