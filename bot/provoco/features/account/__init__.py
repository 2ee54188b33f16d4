"""A person's settings, blocks and erasure."""
