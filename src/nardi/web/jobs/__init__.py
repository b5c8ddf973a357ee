"""Slow work, kept off the event loop: engine moves, hints and analyses."""
