"""A game, from its challenge to its result."""
