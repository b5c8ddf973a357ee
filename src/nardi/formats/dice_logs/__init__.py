"""Recorded throws of real dice: lists, spreadsheets and tallies."""
