"""Other programs' ways in: batched NumPy, PettingZoo, and GNU Backgammon's external player."""
