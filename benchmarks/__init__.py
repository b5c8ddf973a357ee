"""Speed and strength, measured beside a peer in the same run. `python -m benchmarks` runs all."""
