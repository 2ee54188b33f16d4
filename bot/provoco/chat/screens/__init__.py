"""Messages as data, and their layout in Discord."""
