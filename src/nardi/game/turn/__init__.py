"""Where a turn stands: the decision that is due, and its form for the kernels."""
