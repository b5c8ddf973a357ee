"""Tournaments, challenges and ratings on the server: who may do what, and what each is shown."""
