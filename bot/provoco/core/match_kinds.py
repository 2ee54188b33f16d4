"""The kinds of match. Each holds what only it has, and shared code asks for a trait."""

from dataclasses import dataclass
from typing import ClassVar

from provoco.core.competitions import Competition


class Traits:
    name: ClassVar[str]
    """As it is stored."""
    is_watched: ClassVar[bool] = False
    """It is played in a channel, where a timer keeps it going. Any other is its owner's alone."""
    has_clocks: ClassVar[bool] = False
    """Each side has time of its own, and is reminded as that runs short."""
    takes_guesses: ClassVar[bool] = False
    takes_votes: ClassVar[bool] = False
    """Whoever can see it is on the challenger's side."""
    gives_help: ClassVar[bool] = False
    """It has hints, and takebacks need no consent."""


@dataclass(frozen=True)
class BetweenPeople(Traits):
    name = "people"
    is_watched = has_clocks = takes_guesses = True

    rated: bool = False
    past_rated_limit: bool = False
    """It would be rated, had its players not started too many rated games that day."""
    old_silence_rule: bool = False
    """It began when silence closed every untimed game with no result, and keeps that rule."""
    rematch_of: int | None = None
    competition: Competition | None = None
    commentary: bool | None = True
    """None if it began before boards had any, so that nobody chose."""


@dataclass(frozen=True)
class Practice(Traits):
    name = "practice"
    gives_help = True

    level: int


@dataclass(frozen=True)
class CrowdGame(Traits):
    name = "crowd"
    is_watched = takes_votes = True

    level: int
    voting_hours: int
    """How long each vote stays open."""
    starter_id: int | None
    level_is_fixed: bool = False
    """Its starter named the level, so the games that follow keep it."""
    commentary: bool | None = True


@dataclass(frozen=True)
class Imported(Traits):
    """It came from a record, and nobody sits in it."""

    name = "imported"

    importer_id: int


MatchKind = BetweenPeople | Practice | CrowdGame | Imported
