"""Jellyfish .mat text, which most sites and programs export."""
