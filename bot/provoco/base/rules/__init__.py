"""Values and decisions. Nothing here does I/O, and the time is always passed in."""
