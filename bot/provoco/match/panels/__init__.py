"""The private panels in which a player moves, looks through a game or tries a line."""
