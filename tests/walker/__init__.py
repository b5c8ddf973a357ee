"""Plays whole tables in a real browser, by whatever the screen offers: `make walk`."""
