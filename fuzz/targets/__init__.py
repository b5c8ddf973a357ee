"""One module for each target. It has `read(data: bytes)`, and `SEEDS`, a list of valid inputs."""
