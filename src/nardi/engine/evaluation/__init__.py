"""Static evaluation: networks, their files, and which one plays which rules."""
