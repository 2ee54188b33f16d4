"""Ladders: join once, and always have a game."""
