"""Turns stored events into messages."""
