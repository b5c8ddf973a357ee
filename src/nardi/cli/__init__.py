"""The `nardi` command. Slow imports are made inside each command, so that --help is fast."""
