"""A club in the database: its players, tournaments, rated results and listed tables."""
