"""GNU Backgammon's .sgf."""
