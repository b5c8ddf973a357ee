"""Players, tournaments, rated results, and the tables that are listed or belong to a tournament."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    club = op.create_table(
        "club",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("version", sa.BigInteger, nullable=False),
    )
    op.bulk_insert(club, [{"id": 1, "version": 0}])
    op.create_table(
        "players",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("owner", sa.String(64)),
        sa.Column("name", sa.Text),
        sa.Column("name_key", sa.Text),
        sa.UniqueConstraint("owner", name="players_once_each"),
        sa.Index("players_by_name", "name_key"),
    )
    op.create_table(
        "tournaments",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("creator", sa.String(64), nullable=False),
        sa.Column("created", sa.BigInteger, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("facts", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("variant", sa.String(80), nullable=False),
        sa.Column("system", sa.String(16), nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Index("tournaments_by_creator", "creator"),
    )
    op.create_table(
        "members",
        sa.Column(
            "tournament_id", sa.String(32), sa.ForeignKey("tournaments.id"), primary_key=True
        ),
        sa.Column("role", sa.String(16), primary_key=True),
        sa.Column("who", sa.String(64), primary_key=True),
        sa.Index("members_by_who", "who"),
    )
    op.create_table(
        "results",
        sa.Column("id", sa.String(48), primary_key=True),
        sa.Column("first", sa.String(32), sa.ForeignKey("players.id"), nullable=False),
        sa.Column("second", sa.String(32), sa.ForeignKey("players.id"), nullable=False),
        sa.Column("winner", sa.Integer),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("variant", sa.String(80), nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("tournament_id", sa.String(32), sa.ForeignKey("tournaments.id")),
        sa.Column("table_id", sa.String(32)),
        sa.Index("results_by_variant", "variant", "at"),
        sa.Index("results_by_first", "first"),
        sa.Index("results_by_second", "second"),
    )
    op.create_table(
        "club_tables",
        sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("tournament_id", sa.String(32), sa.ForeignKey("tournaments.id")),
        sa.Column("host", sa.String(64)),
        sa.Index("club_tables_by_tournament", "tournament_id"),
        sa.Index("club_tables_by_host", "host"),
    )
