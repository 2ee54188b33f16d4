"""`provoco demo`: the real bot on a simulated server, in the browser."""
