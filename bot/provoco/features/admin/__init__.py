"""A moderator's commands."""
