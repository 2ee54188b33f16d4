"""Delivers the posts about a match."""
