"""The rules as compiled functions, on small records that the caller supplies."""
