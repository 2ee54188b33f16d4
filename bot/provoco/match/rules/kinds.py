"""The kinds of match. Each holds what only it has, and answers for what only it does."""

from dataclasses import dataclass
from typing import ClassVar

from provoco.match.rules.competition import Competition
from provoco_engine.text import Text, Words


@dataclass(frozen=True)
class MatchKind:
    """Each field of a subclass is stored in the column of `matches` that has its name."""

    name: ClassVar[str]
    """The name under which this kind is stored."""
    is_watched: ClassVar[bool] = False
    """Whether it is played in a channel, on the timer. Otherwise it is private to its owner."""
    has_clocks: ClassVar[bool] = False
    """Each side has time of its own, and is reminded as that runs short."""
    everyone_plays: ClassVar[bool] = False
    """Its players are all who can see it, on the challenger's side."""
    gives_help: ClassVar[bool] = False
    """It has hints, and takebacks need no consent."""
    why_silence_ended_it: ClassVar[Text] = Text("nobody moved for 90 days")

    @property
    def has_commentary(self) -> bool:
        return False

    @property
    def own_terms(self) -> Text | None:
        """Terms for the card and first board, in place of the clock and the rating."""
        return None

    def own_list_entry(self, game: Words, next_move: int) -> Text | None:
        """This kind's own line in a list of games under way, if it has one."""
        return None

    def where_to_find(self, game: Words) -> Text:
        """Directions to a game that has no thread yet."""
        return Text("{game} is getting its thread. You'll find it in /games.", game=game)

    def why_onlookers_cannot_move(self, number: int) -> Text:
        return Text(
            "You're not playing in game #{number}. Start your own with /challenge.", number=number
        )

    def why_too_late(self, number: int) -> Text:
        return Text(
            "Time ran out in game #{number}. Wait a minute or two for the result.", number=number
        )


@dataclass(frozen=True)
class BetweenPeople(MatchKind):
    name = "people"
    is_watched = has_clocks = True

    rated: bool = False
    past_rated_limit: bool = False
    """It would be rated, had its players not started too many rated games that day."""
    old_silence_rule: bool = False
    """It began when silence closed every untimed game with no result, and keeps that rule."""
    rematch_of: int | None = None
    competition: Competition | None = None
    commentary: bool | None = True
    """None if it began before boards had any, so that nobody chose."""
    auto_handicap: bool = False
    """The players' ratings settle its handicap, which may be none."""

    @property
    def has_commentary(self) -> bool:
        return bool(self.commentary)


@dataclass(frozen=True)
class AgainstComputer(MatchKind):
    level: int


class Practice(AgainstComputer):
    name = "practice"
    gives_help = True


@dataclass(frozen=True)
class Imported(MatchKind):
    """It came from a record, and nobody sits in it."""

    name = "imported"

    importer_id: int
