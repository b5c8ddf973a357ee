"""The models of requests and responses, and how each is filled in."""
