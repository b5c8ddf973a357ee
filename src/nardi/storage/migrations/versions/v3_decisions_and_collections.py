"""Every analysed decision as a row; saved positions and their collections."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    _create_decisions()
    _create_collections()
    op.drop_index("cards_by_match", "cards")
    op.create_index("cards_by_match", "cards", ["match_id", "player", "due"])


def _part_of(table: str, name: str) -> sa.Column[Any]:
    key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.String(32), key, primary_key=True)


def _create_decisions() -> None:
    """A starting server fills these from the stored analyses: see `nardi.library.indexing`."""
    op.create_table(
        "indexed_matches",
        _part_of("matches", "match_id"),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("has_ideas", sa.Boolean, nullable=False),
        sa.Column("variant", sa.String(80), nullable=False),
        sa.Column("date", sa.String(10), nullable=False),
        sa.Column("name_0", sa.Text, nullable=False),
        sa.Column("name_1", sa.Text, nullable=False),
    )
    op.create_table(
        "decisions",
        _part_of("matches", "match_id"),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("player", sa.Integer, nullable=False),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Column("loss", sa.Float, nullable=False),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("position_kind", sa.String(32), nullable=False),
        sa.Column("idea", sa.String(32)),
        sa.Column("away", sa.Integer, nullable=False),
        sa.Column("opponent_away", sa.Integer, nullable=False),
        sa.Column("crawford", sa.Boolean, nullable=False),
        sa.Column("board", sa.String(26), nullable=False),
        sa.Column("label", sa.String(16)),
        sa.Column("position", sa.Text, nullable=False),
        sa.Column("played", sa.Text, nullable=False),
        sa.Column("best", sa.Text, nullable=False),
        sa.Index(
            "decisions_to_search",
            *("match_id", "listed", "player", "loss", "kind", "position_kind", "idea"),
            *("away", "opponent_away", "crawford", "board", "number"),
        ),
    )
    op.create_table(
        "tallies",
        _part_of("matches", "match_id"),
        sa.Column("player", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("topic", sa.String(16), primary_key=True),
        sa.Column("name", sa.String(32), primary_key=True),
        sa.Column("decisions", sa.Integer, nullable=False),
        sa.Column("mistakes", sa.Integer, nullable=False),
        sa.Column("loss", sa.Float, nullable=False),
        sqlite_with_rowid=False,
    )


def _create_collections() -> None:
    op.create_table(
        "saved_positions",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("owner", sa.String(64), sa.ForeignKey("libraries.owner"), nullable=False),
        sa.Column("position", sa.Text, nullable=False),
        sa.Column("match_id", sa.String(32), sa.ForeignKey("matches.id", ondelete="SET NULL")),
        sa.Column("added", sa.BigInteger, nullable=False),
        sa.Column("tags", sa.JSON, nullable=False),
        sa.Column("comment", sa.Text, nullable=False),
        sa.UniqueConstraint("owner", "position", name="positions_once_each"),
        sa.Index("saved_positions_by_match", "match_id"),
    )
    op.create_table(
        "collections",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("owner", sa.String(64), sa.ForeignKey("libraries.owner"), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("link", sa.String(32)),
        sa.UniqueConstraint("link", name="collections_by_link"),
        sa.Index("collections_by_owner", "owner"),
    )
    op.create_table(
        "collected",
        _part_of("collections", "collection_id"),
        _part_of("saved_positions", "saved_id"),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Index("collected_by_position", "saved_id"),
    )
