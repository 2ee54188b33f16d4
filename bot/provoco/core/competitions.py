"""What tournaments and ladders have in common."""

from dataclasses import dataclass
from enum import Enum, auto

from provoco.core.events import Subject, Topic
from provoco.core.players import as_name
from provoco_engine.game import Variant
from provoco_engine.text import Text, Words


@dataclass(frozen=True, slots=True)
class Competition:
    """The tournament or ladder that arranged a match."""

    topic: Topic
    id: int
    name: str = ""
    """Empty if it has none, or if the match has moved away from those who may know it."""

    @property
    def subject(self) -> Subject:
        return Subject(self.topic, self.id)


class Presence(Enum):
    """What Discord says of a player who is about to be given a game."""

    HERE = auto()
    SHUT_OUT = auto()  # They, or the bot, can't write where it would be played.
    LEFT = auto()  # the server


def plain_title(topic: Topic, variant: Variant) -> Text:
    """With nothing in it that a user wrote."""
    if topic is Topic.LADDER:
        return Text("{game} ladder", game=variant.title)
    return Text("{game} tournament", game=variant.title)


def title_of(competition: Competition, variant: Variant) -> Words:
    return as_name(competition.name) or plain_title(competition.topic, variant)
