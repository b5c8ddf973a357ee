"""Compiled code for what the server does at every roll."""
