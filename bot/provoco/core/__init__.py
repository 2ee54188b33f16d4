"""The rules of hosting, as pure functions: no I/O, and the time is always passed in."""
