"""The database: its schema, its migrations, and connections to it."""
