"""What tournaments and ladders have in common."""

from enum import Enum, auto

from provoco.core.events import Topic
from provoco.core.match import Competition
from provoco.core.players import as_name
from provoco_engine.game import Variant
from provoco_engine.text import Text, Words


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
