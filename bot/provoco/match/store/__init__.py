"""The tables of matches, their moves and their ratings."""
