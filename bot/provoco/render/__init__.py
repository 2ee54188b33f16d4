"""Pictures: a position in, PNG or GIF bytes out. Knows marks, and no game by name."""
