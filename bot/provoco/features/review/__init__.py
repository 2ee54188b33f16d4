"""The computer's opinion of a finished game."""
