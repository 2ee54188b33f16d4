"""Changes to people and servers."""
