"""Reviews as text, HTML, CSV, an Anki deck, and comments on the match."""
