"""What the search's scores mean."""

ODDS = 200
"""An evaluation gives this times the log of the odds of winning."""
DECIDED = 20_000
"""An evaluation's score if the side to move can win at once. A finished game gets one more."""
WIN = 1_000_000
"""Less the steps that it takes. Only the rules give such a score, never an evaluation."""
MAX_PLY = 200
PROVEN = WIN - 2 * MAX_PLY
