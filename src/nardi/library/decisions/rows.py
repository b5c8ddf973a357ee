"""The rows that stand for a match's analysis: one for each decision, and their sums."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import sqlalchemy as sa

from nardi.analysis.position_kinds import position_kind
from nardi.formats.ids.board_letters import write_letters
from nardi.formats.ids.nardi_id import read_nardi_id
from nardi.library.names import comparable
from nardi.library.stored_analysis import StoredAnalysis, StoredMove
from nardi.storage.schema import decisions, indexed_matches, matches, tallies

VERSION = 2
"""Raise it when the rows of an analysis change, as for a new kind. Servers then rebuild them."""

Topic = Literal["kind", "position_kind", "idea"]
"""The columns of a decision by which losses are summed."""

TOTAL = ""
"""The name of the tally over all of a player's decisions, in the topics `kind` and `idea`."""

_Values = dict[str, Any]


@dataclass(frozen=True)
class Rows:
    """Making them is too slow to do inside a transaction."""

    decisions: list[_Values] = field(default_factory=list)
    tallies: list[_Values] = field(default_factory=list)
    has_ideas: bool = False

    @classmethod
    def of(cls, analysis: StoredAnalysis) -> "Rows":
        """Raises PositionError if a decision's ID is damaged."""
        moves = list(analysis.moves())
        rows = [_decision(number, move) for number, move in enumerate(moves)]
        counted = [row for row, move in zip(rows, moves, strict=True) if move.counted]
        return cls(rows, list(_tallies(counted, analysis.has_ideas)), analysis.has_ideas)


def replace(connection: sa.Connection, match_id: str, rows: Rows) -> None:
    # The lock keeps two processes from writing one match's rows at once.
    locked = sa.select(matches.c.summary).filter_by(id=match_id).with_for_update(key_share=True)
    if (summary := connection.scalar(locked)) is None:
        return
    remove(connection, match_id)
    first, second = map(comparable, summary["players"])
    about = {"variant": summary["variant"], "date": summary["date"], "has_ideas": rows.has_ideas}
    connection.execute(
        indexed_matches.insert(),
        {"match_id": match_id, "version": VERSION, "name_0": first, "name_1": second, **about},
    )
    for table, values in ((decisions, rows.decisions), (tallies, rows.tallies)):
        if values:
            connection.execute(table.insert(), [{"match_id": match_id, **row} for row in values])


def remove(connection: sa.Connection, match_id: str) -> None:
    for table in (indexed_matches, decisions, tallies):
        connection.execute(table.delete().filter_by(match_id=match_id))


def _decision(number: int, move: StoredMove) -> _Values:
    moment = read_nardi_id(move.id)
    position = moment.position if move.player == moment.player else moment.position.swapped()
    away, opponent_away = (
        math.ceil(moment.match_length - moment.score[player]) if moment.match_length else 0
        for player in (move.player, 1 - move.player)
    )
    return {
        "number": number,
        "player": move.player,
        "listed": move.counted or move.label is not None,
        "loss": move.loss,
        "kind": move.kind,
        "position_kind": position_kind(moment).value,
        "idea": move.ideas[0] if move.ideas else None,
        "away": away,
        "opponent_away": opponent_away,
        "crawford": moment.crawford,
        "board": write_letters(position, moment.rules),
        "label": move.label,
        "position": move.id,
        "played": move.played.text,
        "best": move.choices[0].text,
    }


def _tallies(counted: list[_Values], has_ideas: bool) -> Iterator[_Values]:
    groups: defaultdict[tuple[int, Topic, str], list[_Values]] = defaultdict(list)
    for row in counted:
        player = row["player"]
        groups[player, "kind", TOTAL].append(row)
        groups[player, "kind", row["kind"]].append(row)
        groups[player, "position_kind", row["position_kind"]].append(row)
        if has_ideas:
            groups[player, "idea", TOTAL].append(row)
        if has_ideas and row["idea"]:
            groups[player, "idea", row["idea"]].append(row)
    for (player, topic, name), rows in groups.items():
        yield {
            "player": player,
            "topic": topic,
            "name": name,
            # Only mistakes have an idea, so its loss is spread over all the player's decisions.
            "decisions": len(groups[player, topic, TOTAL] if topic == "idea" else rows),
            "mistakes": sum(row["label"] is not None for row in rows),
            "loss": sum(row["loss"] for row in rows),
        }
