"""What a match knows of the competition that arranged it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from provoco.base.rules.players import as_name
from provoco.base.rules.posts import Subject
from provoco_engine.game import Variant
from provoco_engine.text import Text, Words


@dataclass(frozen=True)
class Competition(ABC):
    """Each kind of competition is a subclass."""

    topic: ClassVar[str]
    """The topic of its posts in the outbox."""
    table: ClassVar[str]
    is_unfinished: ClassVar[str]
    """An SQL condition that is true of an unfinished competition's row in `table`."""
    column: ClassVar[str]
    """The column of `matches` that holds the competition's id."""
    emblem: ClassVar[str]
    cancelling_forfeits: ClassVar[bool] = False

    id: int
    name: str = ""
    """Empty if it has none, or if the match has moved away from those who may know it."""

    @property
    def subject(self) -> Subject:
        return Subject(self.topic, self.id)

    def title(self, variant: Variant) -> Words:
        return as_name(self.name) or self.plain_title(variant)

    @abstractmethod
    def plain_title(self, variant: Variant) -> Text:
        """A title with nothing in it that a user wrote."""

    @abstractmethod
    def cost_of_cancelling(self, opponent: Words) -> Text: ...

    def rated_or_not(self, rated: bool) -> Text | None:
        """Words for "rated" or "unrated" in a game's terms, or None for the usual ones."""
        return None
