"""The host, its clock, and the work that it does in the background."""
