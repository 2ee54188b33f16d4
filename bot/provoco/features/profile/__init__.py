"""The leaderboard, and each player's record."""
