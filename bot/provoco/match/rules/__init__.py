"""Pure decisions: each takes a match and the time, and gives a change."""
