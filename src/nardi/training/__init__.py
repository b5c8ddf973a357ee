"""Making players and measuring them: self-play, and duels with paired dice."""
