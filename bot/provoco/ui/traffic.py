"""What the bot remembers of recent interactions."""

import time
from collections import Counter, OrderedDict, deque

import discord

from provoco_engine.errors import Refusal


class FloodGate:
    """Refuses a person's interactions past a limit."""

    LIMIT, SECONDS = 60, 10

    def __init__(self) -> None:
        self._recent: deque[tuple[float, int]] = deque()
        self._counts: Counter[int] = Counter()

    def admit(self, user_id: int) -> None:
        now = time.monotonic()
        while self._recent and self._recent[0][0] <= now - self.SECONDS:
            _, earlier = self._recent.popleft()
            self._counts[earlier] -= 1
            if not self._counts[earlier]:
                del self._counts[earlier]
        if self._counts[user_id] >= self.LIMIT:
            limit = f"{self.LIMIT} actions in {self.SECONDS} seconds"
            raise Refusal(f"That's past the limit of {limit}. Wait a moment, then try again.")
        self._recent.append((now, user_id))
        self._counts[user_id] += 1


class LatestClicks:
    """The newest click on each private panel, by the interaction that made the panel."""

    REMEMBERED = 5000

    def __init__(self) -> None:
        self._latest: OrderedDict[int, int] = OrderedDict()

    def note(self, interaction: discord.Interaction) -> None:
        self._latest[_panel_of(interaction)] = interaction.id
        if len(self._latest) > self.REMEMBERED:
            self._latest.popitem(last=False)

    def is_outdated(self, interaction: discord.Interaction) -> bool:
        return self._latest.get(_panel_of(interaction), interaction.id) != interaction.id


def _panel_of(interaction: discord.Interaction) -> int:
    message = interaction.message
    origin = message.interaction_metadata if message and message.flags.ephemeral else None
    return origin.id if origin else interaction.id
