"""The tables of the database. A change here needs a new file in migrations/versions."""

import time
from typing import Any

import sqlalchemy as sa

Row = sa.Row[*tuple[Any, ...]]

metadata = sa.MetaData()

# Times are milliseconds since 1970. An `owner` is the hash of a token.

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("charter", sa.JSON, nullable=False),
    sa.Column("created", sa.BigInteger, nullable=False),
    sa.Column("filed", sa.Boolean, nullable=False),
    # These follow from the log. They let tables be listed without replaying it.
    sa.Column("status", sa.String(16)),
    sa.Column("variant", sa.String(80)),
    sa.Column("opponent", sa.String(16)),
    sa.Column("winner", sa.Integer),
    sa.Column("summary", sa.JSON),
    sa.Index("tables_by_status", "status", "filed"),
)

# The primary key is what lets only one of two racing commands through, even across processes.
entries = sa.Table(
    "entries",
    metadata,
    sa.Column("table_id", sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("key", sa.String(64)),
    sa.Column("at", sa.BigInteger, nullable=False),
    sa.Column("events", sa.JSON, nullable=False),
)

seats = sa.Table(
    "seats",
    metadata,
    sa.Column("owner", sa.String(64), primary_key=True),
    sa.Column("table_id", sa.ForeignKey("tables.id"), primary_key=True),
)

profiles = sa.Table(
    "profiles",
    metadata,
    sa.Column("owner", sa.String(64), primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
)

uptime = sa.Table(
    "uptime",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("last_beat", sa.BigInteger, nullable=False),
    sa.Column("downtime", sa.BigInteger, nullable=False),
)

libraries = sa.Table(
    "libraries",
    metadata,
    sa.Column("owner", sa.String(64), primary_key=True),
    sa.Column("aliases", sa.JSON, nullable=False),
)

matches = sa.Table(
    "matches",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("owner", sa.ForeignKey("libraries.owner"), nullable=False),
    sa.Column("fingerprint", sa.String(64), nullable=False),
    sa.Column("added", sa.BigInteger, nullable=False),
    sa.Column("me", sa.Integer),
    sa.Column("summary", sa.JSON, nullable=False),
    sa.Column("record", sa.Text, nullable=False),
    sa.Column("table_id", sa.String(32)),
    sa.UniqueConstraint("owner", "fingerprint", name="matches_once_each"),
)

reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("match_id", sa.ForeignKey("matches.id", ondelete="CASCADE"), nullable=False),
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

cards = sa.Table(
    "cards",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("match_id", sa.ForeignKey("matches.id", ondelete="CASCADE"), nullable=False),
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
    sa.Index("cards_by_match", "match_id", "player", "due"),
)

# The next three follow from the newest finished analysis of each match, and can be rebuilt.
indexed_matches = sa.Table(
    "indexed_matches",
    metadata,
    sa.Column("match_id", sa.ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("has_ideas", sa.Boolean, nullable=False),
    sa.Column("variant", sa.String(80), nullable=False),
    sa.Column("date", sa.String(10), nullable=False),
    sa.Column("name_0", sa.Text, nullable=False),
    sa.Column("name_1", sa.Text, nullable=False),
)

# `board`, `away` and `opponent_away` are seen by the player who decides.
decisions = sa.Table(
    "decisions",
    metadata,
    sa.Column("match_id", sa.ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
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
    # It holds every column that a search tests, so a search reads only the rows that it shows.
    sa.Index(
        "decisions_to_search",
        *("match_id", "listed", "player", "loss", "kind", "position_kind", "idea"),
        *("away", "opponent_away", "crawford", "board", "number"),
    ),
)

tallies = sa.Table(
    "tallies",
    metadata,
    sa.Column("match_id", sa.ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("player", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("topic", sa.String(16), primary_key=True),
    sa.Column("name", sa.String(32), primary_key=True),
    sa.Column("decisions", sa.Integer, nullable=False),
    sa.Column("mistakes", sa.Integer, nullable=False),
    sa.Column("loss", sa.Float, nullable=False),
    sqlite_with_rowid=False,
)

saved_positions = sa.Table(
    "saved_positions",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("owner", sa.ForeignKey("libraries.owner"), nullable=False),
    sa.Column("position", sa.Text, nullable=False),
    sa.Column("match_id", sa.ForeignKey("matches.id", ondelete="SET NULL")),
    sa.Column("added", sa.BigInteger, nullable=False),
    sa.Column("tags", sa.JSON, nullable=False),
    sa.Column("comment", sa.Text, nullable=False),
    sa.UniqueConstraint("owner", "position", name="positions_once_each"),
    sa.Index("saved_positions_by_match", "match_id"),
)

collections = sa.Table(
    "collections",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("owner", sa.ForeignKey("libraries.owner"), nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("link", sa.String(32)),
    sa.UniqueConstraint("link", name="collections_by_link"),
    sa.Index("collections_by_owner", "owner"),
)

collected = sa.Table(
    "collected",
    metadata,
    sa.Column(
        "collection_id", sa.ForeignKey("collections.id", ondelete="CASCADE"), primary_key=True
    ),
    sa.Column(
        "saved_id", sa.ForeignKey("saved_positions.id", ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("place", sa.Integer, nullable=False),
    sa.Index("collected_by_position", "saved_id"),
)

# One row. Every change to the club's tables first raises its version, and so they take turns.
club = sa.Table(
    "club",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("version", sa.BigInteger, nullable=False),
)

# A guest, whose name an organiser typed, has no owner. A removed player has no name either.
players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("owner", sa.String(64)),
    sa.Column("name", sa.Text),
    sa.Column("name_key", sa.Text),
    sa.UniqueConstraint("owner", name="players_once_each"),
    sa.Index("players_by_name", "name_key"),
)

tournaments = sa.Table(
    "tournaments",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("creator", sa.String(64), nullable=False),
    sa.Column("created", sa.BigInteger, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("facts", sa.Text, nullable=False),
    # These follow from the facts, as do a tournament's members and results.
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("variant", sa.String(80), nullable=False),
    sa.Column("system", sa.String(16), nullable=False),
    sa.Column("status", sa.String(16), nullable=False),
    sa.Column("listed", sa.Boolean, nullable=False),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Index("tournaments_by_creator", "creator"),
)

# `who` is an owner for the roles `organiser` and `device`, and a player's id for `player`.
members = sa.Table(
    "members",
    metadata,
    sa.Column("tournament_id", sa.ForeignKey("tournaments.id"), primary_key=True),
    sa.Column("role", sa.String(16), primary_key=True),
    sa.Column("who", sa.String(64), primary_key=True),
    sa.Index("members_by_who", "who"),
)

results = sa.Table(
    "results",
    metadata,
    sa.Column("id", sa.String(48), primary_key=True),
    sa.Column("first", sa.ForeignKey("players.id"), nullable=False),
    sa.Column("second", sa.ForeignKey("players.id"), nullable=False),
    sa.Column("winner", sa.Integer),
    sa.Column("length", sa.Integer, nullable=False),
    sa.Column("variant", sa.String(80), nullable=False),
    sa.Column("at", sa.BigInteger, nullable=False),
    sa.Column("tournament_id", sa.ForeignKey("tournaments.id")),
    sa.Column("table_id", sa.String(32)),
    sa.Index("results_by_variant", "variant", "at"),
    sa.Index("results_by_first", "first"),
    sa.Index("results_by_second", "second"),
)

# A tournament's table, or the challenge of a `host` who chose to list it.
club_tables = sa.Table(
    "club_tables",
    metadata,
    sa.Column("table_id", sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("tournament_id", sa.ForeignKey("tournaments.id")),
    sa.Column("host", sa.String(64)),
    sa.Index("club_tables_by_tournament", "tournament_id"),
    sa.Index("club_tables_by_host", "host"),
)

# `match_id` and `number` name the decision whose verdict a rollout replaces. It outlives the match.
rollouts = sa.Table(
    "rollouts",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("owner", sa.String(64), nullable=False),
    sa.Column("position", sa.Text, nullable=False),
    sa.Column("added", sa.BigInteger, nullable=False),
    sa.Column("status", sa.String(16), nullable=False),
    sa.Column("leased_until", sa.BigInteger, nullable=False),
    sa.Column("games", sa.Integer, nullable=False),
    sa.Column("played", sa.Integer, nullable=False),
    sa.Column("state", sa.JSON, nullable=False),
    sa.Column("match_id", sa.String(32)),
    sa.Column("number", sa.Integer),
    sa.Index("rollouts_by_owner", "owner"),
    sa.Index("rollouts_by_status", "status"),
)


def wall_time() -> int:
    return time.time_ns() // 1_000_000
