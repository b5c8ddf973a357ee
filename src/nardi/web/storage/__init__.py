"""What the server keeps, in SQLite or PostgreSQL through one code path."""
