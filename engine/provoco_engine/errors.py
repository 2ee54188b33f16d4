"""Errors whose messages are written for the player."""

from provoco_engine.text import Text
from provoco_engine.values import Mark


class Refusal(ValueError):
    """Says what was wrong and what to try. `str` gives that in English."""

    def __init__(self, message: Text) -> None:
        super().__init__(str(message))
        self.text = message


class BadOption(Refusal):
    """There is no such game, or it has no such option."""


class UnreadableMove(Refusal):
    """The text is not move notation."""


class BadRecord(Refusal):
    """The text is not the record of a legal game."""


class IllegalMove(Refusal):
    """The move was understood, and the rules forbid it. `marks` show why."""

    def __init__(self, message: Text, *marks: Mark) -> None:
        super().__init__(message)
        self.marks = marks
