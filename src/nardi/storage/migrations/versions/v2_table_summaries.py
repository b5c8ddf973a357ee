"""Summaries of tables, players' names, and what ties a library's match to its table."""

import json

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    # The server fills these in for older tables, by replaying their logs.
    op.add_column("tables", sa.Column("status", sa.String(16)))
    op.add_column("tables", sa.Column("variant", sa.String(80)))
    op.add_column("tables", sa.Column("opponent", sa.String(16)))
    op.add_column("tables", sa.Column("winner", sa.Integer))
    op.add_column("tables", sa.Column("summary", sa.JSON))
    op.create_index("tables_by_status", "tables", ["status", "filed"])
    op.create_table(
        "profiles",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.add_column("matches", sa.Column("table_id", sa.String(32)))
    _add_totals_to_outlines()


def _add_totals_to_outlines() -> None:
    """A rating over many matches needs each one's decisions and loss, not only its PR."""
    reviews = sa.table(
        "reviews", sa.column("id"), sa.column("outline", sa.JSON), sa.column("analysis")
    )
    connection = op.get_bind()
    analysed = sa.select(reviews.c.id, reviews.c.outline).where(reviews.c.analysis.is_not(None))
    for review_id, outline in connection.execute(analysed).all():
        this = reviews.c.id == review_id
        text = connection.execute(sa.select(reviews.c.analysis).where(this)).scalar_one()
        players = json.loads(text)["players"]
        totals = {key: [player[key] for player in players] for key in ("decisions", "loss")}
        connection.execute(reviews.update().where(this).values(outline=outline | totals))
