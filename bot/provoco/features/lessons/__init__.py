"""A minute's lesson in each game."""
