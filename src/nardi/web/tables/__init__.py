"""Live play. A table is its settings and a log of events; all else is replayed from those."""
