"""What a server's moderators have chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from provoco.base.rules.players import AUTO
from provoco.base.rules.times import DAY
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

DEFAULT_CLOCK = "relaxed"
MODERATORS_ONLY = -1  # a role that nobody has
MOST_CHANNELS = 25
ERASED_AFTER = 30 * DAY  # from the bot's removal


class WrongChannel(Refusal):
    def __init__(self, allowed: Sequence[int]) -> None:
        super().__init__(Text("This channel doesn't host games. Try one of these:"))
        self.allowed = allowed


@dataclass(frozen=True, slots=True)
class ServerSettings:
    threads: bool = True
    clock: str = DEFAULT_CLOCK
    channels: Sequence[int] = ()
    """The channels that may host games. With none listed, all may."""
    organisers: int | None = None
    """The role that may start competitions, besides moderators. With none, anyone may."""
    language: str = AUTO
    """The language of public posts."""
    home: int | None = None
    """The forum or text channel in which games open. With none, they open beside their cards."""

    def hosts_games(self, channel_id: int) -> bool:
        return not self.channels or channel_id in (*self.channels, self.home)

    def require_hosts_games(self, channel_id: int) -> None:
        if not self.hosts_games(channel_id):
            raise WrongChannel(self.channels)

    def allowing(self, channel_id: int, allowed: bool) -> "ServerSettings":
        others = [each for each in self.channels if each != channel_id]
        if allowed and len(others) >= MOST_CHANNELS:
            raise Refusal(
                Text(
                    "You can list {limit} channels at most. Remove one first.", limit=MOST_CHANNELS
                )
            )
        if not allowed and not others:
            raise Refusal(
                Text("That would leave no channel listed. Allow the ones that you want first.")
            )
        return replace(self, channels=[*others, channel_id] if allowed else others)
