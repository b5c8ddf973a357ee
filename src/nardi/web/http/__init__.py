"""What every request passes: guards, rate limits, tokens and error responses."""
