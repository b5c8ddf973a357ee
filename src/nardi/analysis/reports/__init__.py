"""Reviews as text, HTML and CSV."""
