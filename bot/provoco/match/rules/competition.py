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
    """Of its posts."""
    table: ClassVar[str]
    is_unfinished: ClassVar[str]
    """A condition on a row of that table."""
    column: ClassVar[str]
    """The one in `matches` that holds its id."""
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
        """With nothing in it that a user wrote."""

    @abstractmethod
    def cost_of_cancelling(self, opponent: Words) -> Text: ...

    def rated_or_not(self, rated: bool) -> Text | None:
        """In place of the usual words, among a game's terms."""
        return None
