"""Why one choice is better than another, in a coach's words.

Sentences name the plays and never say "you", so that they fit either player's errors.
"""
