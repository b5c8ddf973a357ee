"""The cube, the result of a game, and the score of a match."""
