"""The schema of the first release."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    _create_play()
    _create_library()


def _create_play() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("charter", sa.JSON, nullable=False),
        sa.Column("created", sa.BigInteger, nullable=False),
        sa.Column("filed", sa.Boolean, nullable=False),
    )
    op.create_table(
        "entries",
        sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("key", sa.String(64)),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("events", sa.JSON, nullable=False),
    )
    op.create_table(
        "seats",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
    )
    op.create_table(
        "uptime",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("last_beat", sa.BigInteger, nullable=False),
        sa.Column("downtime", sa.BigInteger, nullable=False),
    )


def _create_library() -> None:
    op.create_table(
        "libraries",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("aliases", sa.JSON, nullable=False),
    )
    op.create_table(
        "matches",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("owner", sa.String(64), sa.ForeignKey("libraries.owner"), nullable=False),
        sa.Column("fingerprint", sa.String(64), nullable=False),
        sa.Column("added", sa.BigInteger, nullable=False),
        sa.Column("me", sa.Integer),
        sa.Column("summary", sa.JSON, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
        sa.UniqueConstraint("owner", "fingerprint", name="matches_once_each"),
    )
    op.create_table(
        "reviews",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column(
            "match_id",
            sa.String(32),
            sa.ForeignKey("matches.id", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("level", sa.String(32), nullable=False),
        sa.Column("engine", sa.String(128)),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("asked", sa.BigInteger, nullable=False),
        sa.Column("leased_until", sa.BigInteger, nullable=False),
        sa.Column("progress", sa.Float, nullable=False),
        sa.Column("outline", sa.JSON, nullable=False),
        sa.Column("analysis", sa.Text),
        sa.Column("page", sa.LargeBinary),
        sa.Index("reviews_by_match", "match_id"),
        sa.Index("reviews_by_status", "status"),
    )
    op.create_table(
        "cards",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column(
            "match_id",
            sa.String(32),
            sa.ForeignKey("matches.id", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("variant", sa.String(80), nullable=False),
        sa.Column("player", sa.Integer, nullable=False),
        sa.Column("position", sa.Text, nullable=False),
        sa.Column("played", sa.Text, nullable=False),
        sa.Column("level", sa.String(32), nullable=False),
        sa.Column("phase", sa.String(32), nullable=False),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("loss", sa.Float, nullable=False),
        sa.Column("streak", sa.Integer, nullable=False),
        sa.Column("due", sa.BigInteger, nullable=False),
        sa.Index("cards_by_match", "match_id"),
    )
