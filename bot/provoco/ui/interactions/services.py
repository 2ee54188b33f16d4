"""What the client lends to every request."""

from dataclasses import dataclass, field
from typing import Protocol, cast

import discord

from provoco.host.host import Host
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.delivery.outbox_worker import OutboxWorker
from provoco.ui.interactions.flood_gate import RateLimiter
from provoco.ui.interactions.latest_clicks import LatestClicks
from provoco.ui.interactions.overload import Overload


@dataclass(frozen=True)
class Services:
    host: Host
    api: DiscordApi
    outbox: OutboxWorker
    overload: Overload
    limiter: RateLimiter = field(default_factory=RateLimiter)
    clicks: LatestClicks = field(default_factory=LatestClicks)


class HasServices(Protocol):
    services: Services


def services_of(interaction: discord.Interaction) -> Services:
    return cast(HasServices, interaction.client).services
