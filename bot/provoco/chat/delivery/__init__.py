"""Turns the posts in the outbox into messages."""
