"""Onlookers guess the next move."""
