"""Our own match record, .nardi."""
