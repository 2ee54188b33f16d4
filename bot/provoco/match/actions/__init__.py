"""Each loads a match, decides, and saves, in one transaction."""
