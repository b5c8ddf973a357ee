"""The web app: a server for play, review and the library, and the pages that it serves."""
