"""Looking ahead to compare plays and cube actions."""
