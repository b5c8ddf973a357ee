"""The database: its schema, its migrations, and connections to it."""

DATABASE_VARIABLE = "NARDI_DATABASE"
"""The environment variable that stands in for `--database`."""
