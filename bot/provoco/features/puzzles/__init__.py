"""Puzzles at one's own level, and a server's daily puzzle."""
