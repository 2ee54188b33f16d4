"""Where a newcomer starts."""
