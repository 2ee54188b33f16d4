"""What every kind of competition shares."""
