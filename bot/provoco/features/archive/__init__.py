"""Finished games: listing, exporting and importing them."""
