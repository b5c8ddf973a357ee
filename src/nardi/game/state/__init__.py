"""A `Moment` of a game, the actions, and what each action does."""
