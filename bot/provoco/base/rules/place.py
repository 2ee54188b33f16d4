"""Where something lives on Discord."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto


class ChannelProblem(StrEnum):
    """Why a channel was lost."""

    DELETED = "deleted"
    LOCKED = "locked"
    SHUT_OUT = "shut out"
    THREAD_CAP = "thread cap"  # The server has all the active threads that Discord allows.


@dataclass(frozen=True, slots=True)
class Place:
    """The server and channels of a game or a competition."""

    guild_id: int
    card_channel_id: int
    """The channel with its card, or with its competition's."""
    parent_id: int
    """The channel whose permissions say who may watch. The boards are in it, or in its thread."""
    private: bool = False
    """The card is in a private thread."""
    card_id: int | None = None
    channel_id: int | None = None
    """The channel with the boards. None until its thread has been opened."""
    problem: ChannelProblem | None = None

    @property
    def has_thread(self) -> bool:
        """Whether the boards have a channel of their own, apart from the card's."""
        return self.channel_id not in (None, self.card_channel_id)

    @property
    def room_id(self) -> int:
        """The id of the private thread, or else the channel, that decides who may watch."""
        return self.card_channel_id if self.private else self.parent_id


class NoChannel(Exception):
    """A channel turns out to be lost."""

    def __init__(self, problem: ChannelProblem) -> None:
        super().__init__(problem)
        self.problem = problem


class Presence(Enum):
    """What Discord says of a player who is about to be given a game."""

    HERE = auto()
    SHUT_OUT = auto()  # They, or the bot, can't write where it would be played.
    LEFT = auto()  # the server
